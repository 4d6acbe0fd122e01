// Water in whole scenes: on every ground, and at its limits.
#include "runner/timeline.h"
#include "sim/terrain/materials.h"
#include "support/commands.h"
#include "support/dungeons.h"

static const char BASIN[] = "ground.terrain=empty ground.size=20,8,12 water.gauges=2,4,1;17,4,1 "
                            "ground.fill=0,0,0,19,7,0,stone;0,0,1,7,7,4,water;8,0,1,8,7,8,stone";

static double volume_of(Scene *scene) {
    return figure(scene, "/water/volume");
}

TEST(walls_and_a_shut_door_hold_a_flood) {
    write_text("rooms.txt", "#############\n#...+...#...#\n#...#...#...#\n#############\n");
    Scene *scene =
        open_scene("rooms.txt", "ground.fill=1,1,0,3,2,0,water water.gauges=6,2,0;10,2,0");
    const double start = volume_of(scene);
    advance(scene, 1800);
    const double floor = figure(scene, "/water/gauges/1");
    assert_near(figure(scene, "/water/gauges/0"), floor, 0);
    assert_int_equal(figure(scene, "/water/moving"), 0);
    use_door(scene, (Point){4.9, 1.5, floor + 0.5});
    advance(scene, 1800);
    assert_true(start > 1);
    assert_near(figure(scene, "/water/gauges/0"), floor + start / 13, 0.01);
    assert_near(figure(scene, "/water/gauges/1"), floor, 0);
    assert_true(volume_of(scene) == start);
    scene_destroy(scene);
}

TEST(a_flood_pours_down_the_stairs) {
    static const char PLAN[] = "dungeon.style=rooms dungeon.levels=2 dungeon.size=24,18 "
                               "dungeon.doors=0 dungeon.locks=0 water.cistern=1";
    Scene *dry = open_scene("dungeon", "%s", PLAN);
    const Cell exit = dungeon_of(dry)->exit;
    assert_int_equal(exit.z, 1);
    Scene *scene = open_scene("dungeon", "%s water.gauges=%d,%d,0", PLAN, exit.x, exit.y);
    const double floor = figure(scene, "/water/gauges/0");
    advance(scene, 5400);
    assert_true(figure(scene, "/water/gauges/0") > floor + 0.3);
    scene_destroy(dry);
    scene_destroy(scene);
}

TEST(the_river_is_flowing_out_when_the_scene_opens) {
    Scene *scene = open_scene("water", PLAIN);
    advance(scene, 30);
    assert_true(figure(scene, "/water/removed") > figure(scene, "/water/added") / 2);
    scene_destroy(scene);
}

TEST(what_flow_cannot_do_is_refused) {
    assert_contains(refusal_of("water", "ground.size=4,4,1001"), "1000 blocks high");
    assert_contains(refusal_of("flood", "water.model=blocks"), "not made of blocks");
    assert_contains(refusal_of("water", "water.springs=99,0,0"), "outside the ground");
}

// Twenty shelves over one cell, so far from the spring that the water has to flow there.
static Scene *open_shelves(const char *more) {
    char shelves[512] = "";
    for (int z = 2; z <= 40; z += 2) {
        text_append(shelves, sizeof shelves, ";70,1,%d,70,1,%d,stone", z, z);
    }
    return open_scene("dam-break",
                      "ground.kind=cube ground.size=2048,2048,44 ground.fill=0,2,0,99,2,5,stone;"
                      "0,0,0,20,1,3,water;25,0,0,25,0,0,spring%s water.gauges= %s",
                      shelves, more);
}

TEST(a_tick_past_the_limit_leaves_the_state_as_it_was) {
    Scene *scene = open_shelves("");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    Error error;
    uint64_t hash = 0;
    do {
        assert_in_range(scene_tick_count(scene), 0, 1000);
        hash = scene_hash(scene);
    } while (timeline_tick(timeline, &error));
    assert_contains(error.message, "past its limit");
    assert_int_equal(scene_hash(scene), hash);
    assert_false(timeline_seek(timeline, 2000, nullptr, &error));
    assert_int_equal(scene_hash(scene), hash);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(water_that_would_flow_past_the_limit_stays_as_blocks) {
    Scene *scene = open_shelves("water.model=blocks");
    set_block(scene, (Cell){70, 1, 41}, BLOCK_WATER);
    const uint64_t hash = scene_hash(scene);
    set(scene, "water.model", "flow");
    assert_contains(scene_take_notice(scene).text, "past its limit");
    assert_int_equal(scene_hash(scene), hash);
    scene_destroy(scene);
}

static ptrdiff_t count_pieces(Scene *scene) {
    Stage stage = scene_draw(scene, &(Viewpoint){{.distance = 30}, {12, NAN}, 320, 200}, nullptr);
    const ptrdiff_t count = arrlen(stage.pieces);
    stage_free(&stage);
    return count;
}

TEST(every_gauge_is_drawn_and_the_plot_says_if_it_has_fewer) {
    char gauges[512] = "1,1,1";
    for (int i = 1; i < 30; i++) {
        text_append(gauges, sizeof gauges, ";%d,%d,1", 1 + i % 6, 1 + i / 6);
    }
    Scene *none = open_scene("dam-break", "%s water.gauges=", BASIN);
    Scene *many = open_scene("dam-break", "%s water.gauges=%s", BASIN, gauges);
    assert_int_equal(count_pieces(many) - count_pieces(none), 30);
    Status status;
    scene_inspect(many, nullptr, &status);
    assert_int_equal(status.plot.series_count, PLOT_MAX_SERIES);
    assert_contains(status.plot.title, "Levels at 24 of 30");
    scene_destroy(none);
    scene_destroy(many);
}

RUN_TESTS(CASE(walls_and_a_shut_door_hold_a_flood), CASE(a_flood_pours_down_the_stairs),
          CASE(the_river_is_flowing_out_when_the_scene_opens), CASE(what_flow_cannot_do_is_refused),
          CASE(a_tick_past_the_limit_leaves_the_state_as_it_was),
          CASE(water_that_would_flow_past_the_limit_stays_as_blocks),
          CASE(every_gauge_is_drawn_and_the_plot_says_if_it_has_fewer))
