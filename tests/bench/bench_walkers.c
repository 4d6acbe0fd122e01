// Walkers in a 512² dungeon, with its doors and without, against the clock that they simulate.
#include <stdio.h>

#include "scene/registry.h"
#include "systems/dungeon/state.h"
#include "systems/walker/state.h"
#include "timing.h"

enum { TICKS = 60 * TICKS_PER_SECOND };

static double seconds_for(Brain brain, int32_t count, bool has_doors) {
    Settings settings;
    settings_init(&settings);
    settings.world = registry_world_number(DUNGEON_NAME);
    DungeonSettings *layout = &dungeon_options(&settings)->layout;
    layout->size[0] = layout->size[1] = 512;
    layout->doors *= has_doors;
    walker_options(&settings)->rules.brain = (int32_t)brain;
    walker_options(&settings)->rules.count = count;
    Error error;
    Scene *scene = scene_create(&settings, nullptr, &error);
    const double start = clock_seconds();
    const bool is_done = scene && scene_advance(scene, TICKS, nullptr, &error);
    const double seconds = clock_seconds() - start;
    scene_destroy(scene);
    settings_free(&settings);
    return is_done ? seconds : NAN;
}

int main(void) {
    for (int i = 0; i < 4; i++) {
        const Brain brain = (Brain)(i / 2);
        printf("%s, %s doors:", BRAIN_NAMES[brain], i % 2 ? "without" : "with");
        double last = 0;
        for (int32_t count = 1000; count <= WALKERS_MAX; count *= 10) {
            const double seconds = seconds_for(brain, count, i % 2 == 0);
            printf("  %d at %.1fx real time", count, (double)TICKS / TICKS_PER_SECOND / seconds);
            if (last > 0) {
                printf(" (%.1f times the cost)", seconds / last);
            }
            last = seconds;
        }
        printf("\n");
    }
    return 0;
}
