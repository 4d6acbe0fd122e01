// Terrains that are generated.
#include "support/support.h"

TEST(every_terrain_is_made_at_any_size_and_differs_by_seed) {
    static const char *const TERRAINS[] = {"hills", "island", "canyon", "caves", "valley", "river"};
    static const char *const SIZES[] = {"1,1,1", "3,70,5", "90,2,2", "40,33,70"};
    for (size_t i = 0; i < COUNT_OF(TERRAINS) * COUNT_OF(SIZES); i++) {
        double counts[2];
        for (int seed = 0; seed < 2; seed++) {
            Scene *scene =
                open_scene("water", "water.head_start=1 ground.terrain=%s ground.size=%s seed=%d",
                           TERRAINS[i / 4], SIZES[i % 4], seed);
            counts[seed] = figure(scene, "/blocks/count");
            scene_destroy(scene);
        }
        assert_true(i % 4 < 3 || counts[0] != counts[1]);
    }
}

RUN_TESTS(CASE(every_terrain_is_made_at_any_size_and_differs_by_seed))
