// Water in whole scenes: on every ground, under the brushes, and between the models.
#include <math.h>
#include <png.h>

#include "runner/history.h"
#include "runner/timeline.h"
#include "support.h"

static const char BASIN[] = "ground.terrain=empty ground.size=20,8,12 water.gauges=2,4,1;17,4,1 "
                            "ground.fill=0,0,0,19,7,0,stone;0,0,1,7,7,4,water;8,0,1,8,7,8,stone";

static void dab(Scene *scene, int32_t tool, Point point, double radius) {
    scene_submit(scene, &(Command){COMMAND_BRUSH, .material = BLOCK_STONE, .point = point,
                                   .tool = tool, .radius = radius});
}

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
    dab(scene, BRUSH_POUR, (Point){3, 3, 10}, 0);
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
            dab(scene, BRUSH_POUR, (Point){3, 3, 11}, 2);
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
        dab(scene, BRUSH_BUILD, (Point){3.5, 3.5, 2.5}, 2);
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
            dab(scene, BRUSH_DIG, (Point){8.5, 3.9, z + 0.5}, z > 1);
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
            dab(scene, i % 2 ? BRUSH_DIG : BRUSH_BUILD, point, random_below(&random, 4));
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
        dab(scene, BRUSH_POUR, (Point){14, 4, 1.2}, 1);
        assert_near(figure(scene, "/water/added"), is_flow ? 2.5 : 5, 0);
        dab(scene, BRUSH_REMOVE, (Point){14, 4, 1.2}, 3);
        assert_near(volume_of(scene), 256, 0);
        dab(scene, BRUSH_SPRING, (Point){14, 4, 1.2}, 0);
        dab(scene, BRUSH_DRAIN, (Point){3, 3, 5.2}, 0);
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
    History history = {0};
    uint64_t hashes[3];
    for (int i = 0; i < 2; i++) {
        hashes[i] = scene_hash(scene);
        history_remember(&history, scene);
        dab(scene, i ? BRUSH_DIG : BRUSH_BUILD, (Point){16, 30, 8}, 3);
        advance(scene, 5);
    }
    hashes[2] = scene_hash(scene);
    static const int VISITS[] = {1, 0, 0, 1, 2, 2};
    for (int i = 0; i < 6; i++) {
        history_travel(&history, scene, i >= 3);
        assert_int_equal(scene_hash(scene), hashes[VISITS[i]]);
    }
    history_free(&history);
    scene_destroy(scene);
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
    scene_submit(scene, &(Command){COMMAND_USE_DOOR, .point = {4.9, 1.5, floor + 0.5}});
    advance(scene, 1800);
    assert_true(start > 1);
    assert_near(figure(scene, "/water/gauges/0"), floor + start / 13, 0.01);
    assert_near(figure(scene, "/water/gauges/1"), floor, 0);
    assert_true(volume_of(scene) == start);
    scene_destroy(scene);
}

TEST(a_flood_pours_down_the_stairs) {
    static const char PLAN[] =
        "dungeon.levels=2 dungeon.size=24,18 dungeon.doors=0 dungeon.locks=0 water.cistern=1";
    Scene *dry = open_scene("dungeon", "%s", PLAN);
    const Cell exit = scene_dungeon(dry)->exit;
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

static const char *write_png(png_uint_32 format, const void *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 3, .height = 1, .format = format};
    uint8_t file[1024];
    size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL));
    return write_bytes("map.png", file, size);
}

TEST(a_heightmap_has_8_or_16_bits_of_grey) {
    const struct {
        png_uint_32 format;
        const void *pixels;
        int middle;
    } MAPS[] = {
        {PNG_FORMAT_GRAY, (uint8_t[]){0, 51, 255}, 201},
        {PNG_FORMAT_RGBA, (uint8_t[]){0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255}, 201},
        {PNG_FORMAT_LINEAR_Y, (uint16_t[]){0, 13238, 65535}, 203}}; // between two 8-bit greys
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        Scene *scene = open_scene(write_png(MAPS[i].format, MAPS[i].pixels),
                                  "ground.height=1000 water.gauges=0,0,999;1,0,999;2,0,999");
        assert_int_equal(figure(scene, "/water/gauges/0"), 1);
        assert_int_equal(figure(scene, "/water/gauges/1"), MAPS[i].middle);
        assert_int_equal(figure(scene, "/water/gauges/2"), 1000);
        scene_destroy(scene);
    }
    assert_contains(
        refusal_of(write_png(PNG_FORMAT_RGB, (uint8_t[]){0, 0, 0, 200, 9, 9, 0, 0, 0}), ""),
        "pixel 1,0 is coloured");
    assert_contains(refusal_of(write_text("cut.png", "\x89PNG\r\n\x1A\n"), ""), "cut off");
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
    assert_false(timeline_seek(timeline, 2000, NULL, &error));
    assert_int_equal(scene_hash(scene), hash);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(water_that_would_flow_past_the_limit_stays_as_blocks) {
    Scene *scene = open_shelves("water.model=blocks");
    scene_submit(scene,
                 &(Command){COMMAND_SET_BLOCK, .cell = {70, 1, 41}, .material = BLOCK_WATER});
    const uint64_t hash = scene_hash(scene);
    set(scene, "water.model", "flow");
    assert_contains(scene_take_notice(scene).text, "past its limit");
    assert_int_equal(scene_hash(scene), hash);
    scene_destroy(scene);
}

static ptrdiff_t count_pieces(Scene *scene) {
    Stage stage = scene_draw(scene, &(Viewpoint){{.distance = 30}, {12, NAN}, 320, 200}, NULL);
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
    scene_inspect(many, NULL, &status);
    assert_int_equal(status.plot.series_count, PLOT_MAX_SERIES);
    assert_contains(status.plot.title, "Levels at 24 of 30");
    scene_destroy(none);
    scene_destroy(many);
}

RUN_TESTS(CASE(a_tick_past_the_limit_leaves_the_state_as_it_was),
          CASE(water_that_would_flow_past_the_limit_stays_as_blocks),
          CASE(every_gauge_is_drawn_and_the_plot_says_if_it_has_fewer),
          CASE(rain_and_pouring_stop_at_the_worlds_top_so_no_switch_loses_them),
          CASE(a_full_sealed_cave_cannot_be_built_in),
          CASE(switching_the_model_keeps_the_water_to_the_nearest_block),
          CASE(a_dam_holds_until_it_is_dug_through),
          CASE(building_and_digging_at_random_lose_no_water),
          CASE(pouring_removing_springs_drains_and_rain_are_booked),
          CASE(undo_and_redo_restore_whole_states), CASE(walls_and_a_shut_door_hold_a_flood),
          CASE(a_flood_pours_down_the_stairs), CASE(the_river_is_flowing_out_when_the_scene_opens),
          CASE(every_terrain_is_made_at_any_size_and_differs_by_seed),
          CASE(a_heightmap_has_8_or_16_bits_of_grey), CASE(what_flow_cannot_do_is_refused))
