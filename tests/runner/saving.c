// A save opens as the scene that it was made from.
#include "runner/source.h"
#include "support/commands.h"
#include "support/saves.h"
#include "systems/walker/state.h"

TEST(every_scene_goes_on_from_its_save_as_if_it_had_never_stopped) {
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene = open_scene(bundled.name, PLAIN);
        for (size_t i = 0; i < USUAL_COMMANDS; i++) {
            const Command command = usual_command(scene, i);
            scene_submit(scene, &command);
            advance(scene, 3);
        }
        Scene *opened = saved_and_opened(scene);
        advance(scene, 100);
        advance(opened, 100);
        if (scene_hash(scene) != scene_hash(opened)) {
            fail_msg("%s went another way", bundled.name);
        }
        scene_destroy(scene);
        scene_destroy(opened);
    }
}

TEST(a_save_holds_its_ground_and_not_its_folder) {
    char path[PATH_SIZE];
    Scene *scene = open_scene(realpath(write_text("hall.txt", "#######\n#@.+..#\n#######\n"), path),
                              "walkers.count=2");
    remove(path);
    use_door(scene, (Point){3.5, 1.5, 0});
    Scene *opened = saved_and_opened(scene);
    Scene *again = saved_and_opened(opened);
    assert_int_equal(scene_hash(again), scene_hash(scene));
    assert_string_equal(scene_settings(again)->file, "hall.txt");
    assert_contains(refusal_of("scene.DIO", "seed=2"), "seed would start the world again");
    scene_destroy(scene);
    scene_destroy(opened);
    scene_destroy(again);
}

TEST(a_lure_in_a_dug_hollow_stays_there) {
    Scene *scene = open_scene(write_text("blank.json", "{\"diorama\": 1}"),
                              "ground.kind=cube ground.terrain=empty ground.size=9,9,12 "
                              "ground.fill=0,0,0,8,8,8,stone walkers.count=1");
    dab(scene, "dig", (Point){4.5, 4.5, 4}, 2);
    set(scene, "walkers.lure", "4,4,4");
    Scene *opened = saved_and_opened(scene);
    assert_in_range(walker_options(scene_settings(opened))->lure[2], 1, 4);
    scene_destroy(scene);
    scene_destroy(opened);
}

// Never write these again: they stand for what users have on their disks.
TEST(the_saves_of_version_1_open_whole) {
    static const struct {
        const char *name, *figure;
        int64_t tick;
        double value;
    } SAVES[] = {
        {"1/dungeon", "/walkers/positions/2/0", 150, 5.55562},
        {"1/flooded-map", "/water/volume", 40, 5.174995},
        {"1/block-water", "/water/volume", 60, 38},
        {"1/flow", "/water/volume", 30, 41.5},
        {"1/model", "/blocks/count", 5, 140},
        {"1/life", "/life/population", 9, 41},
        {"1/life-3d", "/life/population", 4, 854},
        // The files in these are now read otherwise, or refused.
        {"1/spaced-map", "/dungeon/size/0", 20, 9},
        {"1/pattern-as-map", "/dungeon/floor_cells", 3, 6},
        {"1/short-rule", "/life/population", 2, 7},
    };
    for (size_t i = 0; i < COUNT_OF(SAVES); i++) {
        Scene *scene = open_fixture(SAVES[i].name);
        assert_int_equal(scene_tick_count(scene), SAVES[i].tick);
        assert_near(figure(scene, SAVES[i].figure), SAVES[i].value, 1e-3);
        advance(scene, 10);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(every_scene_goes_on_from_its_save_as_if_it_had_never_stopped),
          CASE(a_save_holds_its_ground_and_not_its_folder),
          CASE(a_lure_in_a_dug_hollow_stays_there), CASE(the_saves_of_version_1_open_whole))
