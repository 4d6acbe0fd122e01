// Water under the brushes, and between the models.
#include "support/commands.h"
#include "support/saves.h"
#include "support/timelines.h"

static const char BASIN[] = "ground.terrain=empty ground.size=20,8,12 water.gauges=2,4,1;17,4,1 "
                            "ground.fill=0,0,0,19,7,0,stone;0,0,1,7,7,4,water;8,0,1,8,7,8,stone";

static double volume_of(Scene *scene) {
    return figure(scene, "/water/volume");
}

TEST(switching_the_model_keeps_the_water_to_the_nearest_block) {
    Scene *scene = open_scene("dam-break", PLAIN);
    const double start = volume_of(scene);
    advance(scene, 100);
    set(scene, "water.model", "blocks");
    assert_true(volume_of(scene) == start);
    advance(scene, 20);
    set(scene, "water.model", "flow");
    dab(scene, "pour", (Point){3, 3, 10}, 0);
    advance(scene, 20);
    assert_true(volume_of(scene) == start + 0.5);
    set(scene, "water.model", "blocks");
    assert_near(volume_of(scene), start + 0.5, 0.5);
    assert_true(volume_of(scene) ==
                start + figure(scene, "/water/added") - figure(scene, "/water/removed"));
    scene_destroy(scene);
}

TEST(rain_and_pouring_stop_at_the_worlds_top_so_no_switch_loses_them) {
    for (int ticks = 0; ticks <= 3000; ticks += 3000) {
        Scene *scene = open_scene("dam-break", "%s water.rain=10", BASIN);
        for (int i = 0; i < 100; i++) {
            dab(scene, "pour", (Point){3, 3, 11}, 2);
        }
        advance(scene, ticks + 5);
        assert_true(figure(scene, "/water/gauges/0") < 12.1);
        const double volume = volume_of(scene);
        set(scene, "water.model", "blocks");
        assert_near(volume_of(scene), volume,
                    ticks ? 6 : 0.5); // once it is full, only waves are lost
        scene_destroy(scene);
    }
}

TEST(a_full_sealed_cave_cannot_be_built_in) {
    for (int is_flow = 0; is_flow < 2; is_flow++) {
        Scene *scene = open_scene("u-bend",
                                  "ground.size=7,7,9 water.gauges=3,3,8 "
                                  "ground.fill=0,0,0,6,6,5,stone;1,1,1,5,5,2,water water.model=%s",
                                  is_flow ? "flow" : "blocks");
        const double solids = figure(scene, "/blocks/count");
        dab(scene, "build", (Point){3.5, 3.5, 2.5}, 2);
        assert_int_equal(figure(scene, "/blocks/count"), solids);
        assert_near(figure(scene, "/water/gauges/0"), 6, 0);
        scene_destroy(scene);
    }
}

TEST(a_dam_holds_until_it_is_dug_through) {
    for (int i = 0; i < 4; i++) {
        Scene *scene = open_scene("dam-break", "%s ground.kind=%s water.model=%s", BASIN,
                                  i % 2 ? "hex" : "cube", i / 2 ? "flow" : "blocks");
        advance(scene, 60);
        assert_near(figure(scene, "/water/gauges/0"), 5, 0);
        assert_near(figure(scene, "/water/gauges/1"), 1, 0);
        for (int z = 1; z <= 8; z++) {
            dab(scene, "dig", (Point){8.5, 3.9, z + 0.5}, z > 1);
        }
        advance(scene, 2400);
        assert_near(figure(scene, "/water/gauges/0"), 2.6, 0.7);
        assert_near(figure(scene, "/water/gauges/1"), figure(scene, "/water/gauges/0"),
                    i / 2 ? 0.02 : 1);
        assert_true(volume_of(scene) == 8 * 8 * 4);
        scene_destroy(scene);
    }
}

TEST(building_and_digging_at_random_lose_no_water) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        Scene *scene = open_scene("dam-break", "ground.kind=%s water.model=%s",
                                  seed % 2 ? "hex" : "cube", seed / 2 ? "flow" : "blocks");
        const double start = volume_of(scene);
        const double solids = figure(scene, "/blocks/count");
        Random random = {seed};
        for (int i = 0; i < 150; i++) {
            Point point = {random_below(&random, 30), 0, 0};
            point.y = random_below(&random, 20);
            point.z = random_below(&random, 12);
            dab(scene, i % 2 ? "dig" : "build", point, random_below(&random, 4));
            advance(scene, i % 3);
            assert_true(volume_of(scene) == start);
        }
        assert_true(figure(scene, "/blocks/count") != solids);
        scene_destroy(scene);
    }
}

TEST(pouring_removing_springs_drains_and_rain_are_booked) {
    for (int is_flow = 0; is_flow < 2; is_flow++) {
        Scene *scene = open_scene("dam-break", "%s ground.kind=cube water.model=%s", BASIN,
                                  is_flow ? "flow" : "blocks");
        dab(scene, "pour", (Point){14, 4, 1.2}, 1);
        assert_near(figure(scene, "/water/added"), is_flow ? 2.5 : 5, 0);
        dab(scene, "remove", (Point){14, 4, 1.2}, 3);
        assert_near(volume_of(scene), 256, 0);
        dab(scene, "spring", (Point){14, 4, 1.2}, 0);
        dab(scene, "drain", (Point){3, 3, 5.2}, 0);
        set(scene, "water.rain", "2");
        advance(scene, 900);
        // A spring block that is under water stops.
        assert_near(figure(scene, "/water/added"), 20 * 8 + (is_flow ? 2.5 + 900 * 0.25 : 40),
                    is_flow ? 0.5 : 30);
        assert_true(figure(scene, "/water/removed") > 150);
        assert_true(volume_of(scene) ==
                    256 + figure(scene, "/water/added") - figure(scene, "/water/removed"));
        scene_destroy(scene);
    }
}

TEST(undo_and_redo_restore_whole_states) {
    Scene *scene = open_scene("water", "water.head_start=3");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    uint64_t hashes[3];
    for (int i = 0; i < 2; i++) {
        hashes[i] = scene_hash(scene);
        give(timeline, edit_at("water", i ? "dig" : "build", (Point){16, 30, 8}, 3));
        seek(timeline, scene_tick_count(scene) + 5);
    }
    hashes[2] = scene_hash(scene);
    static const int VISITS[] = {1, 0, 0, 1, 2, 2};
    for (int i = 0; i < 6; i++) {
        travel(timeline, i < 3 ? TRAVEL_UNDO : TRAVEL_REDO);
        assert_int_equal(scene_hash(scene), hashes[VISITS[i]]);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_rule_changed_just_after_a_pour_acts_the_same_in_a_restored_scene) {
    Scene *scene = open_scene("dam-break",
                              "ground.size=40,40,8 ground.fill=0,0,0,39,39,0,stone water.gauges=");
    dab(scene, "pour", (Point){15, 15, 2}, 1);
    Scene *opened = saved_and_opened(scene);
    set(scene, "water.edges", "open");
    set(opened, "water.edges", "open");
    assert_same(scene, opened);
    scene_destroy(scene);
    scene_destroy(opened);
}

RUN_TESTS(CASE(switching_the_model_keeps_the_water_to_the_nearest_block),
          CASE(rain_and_pouring_stop_at_the_worlds_top_so_no_switch_loses_them),
          CASE(a_full_sealed_cave_cannot_be_built_in), CASE(a_dam_holds_until_it_is_dug_through),
          CASE(building_and_digging_at_random_lose_no_water),
          CASE(pouring_removing_springs_drains_and_rain_are_booked),
          CASE(undo_and_redo_restore_whole_states),
          CASE(a_rule_changed_just_after_a_pour_acts_the_same_in_a_restored_scene))
