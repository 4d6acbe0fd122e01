// Rewind and undo, case by case.
#include "runner/history.h"
#include "runner/source.h"
#include "support/commands.h"
#include "support/dungeons.h"
#include "support/timelines.h"
#include "systems/walker/state.h"

TEST(going_back_and_forward_gives_the_same_hashes_in_every_scene) {
    enum { TICKS = 40 };
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene = open_scene(bundled.name, PLAIN);
        Timeline *timeline = timeline_create(scene, SIZE_MAX);
        uint64_t hashes[TICKS + 1];
        Error error;
        for (size_t tick = 0; tick <= TICKS; tick++) {
            if (tick % 5 == 1) {
                give(timeline, usual_command(scene, tick / 5));
            }
            hashes[tick] = scene_hash(scene);
            assert_true(tick == TICKS || timeline_tick(timeline, &error));
        }
        Random random = {index};
        for (int i = 0; i < 6; i++) {
            const int32_t tick = random_below(&random, TICKS);
            seek(timeline, tick);
            assert_int_equal(scene_hash(scene), hashes[tick]);
            give(timeline, command_to_set("dungeon.grid", "on"));
            assert_true(timeline_tick(timeline, &error));
            assert_int_equal(scene_hash(scene), hashes[tick + 1]);
        }
        seek(timeline, TICKS);
        assert_int_equal(scene_hash(scene), hashes[TICKS]);
        timeline_destroy(timeline);
        scene_destroy(scene);
    }
}

TEST(an_edit_in_the_past_and_an_undo_start_a_new_course) {
    Scene *scene = open_scene("life", "life.size=40,40");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    const Command draw = edit_at("life", "draw", (Point){}, 4);
    seek(timeline, 50);
    const uint64_t untouched = scene_hash(scene);
    seek(timeline, 20);
    assert_int_equal(timeline_last_tick(timeline), 50);
    timeline_submit(timeline, &draw);
    assert_int_equal(timeline_last_tick(timeline), 20);
    seek(timeline, 50);
    const uint64_t edited = scene_hash(scene);
    assert_int_not_equal(edited, untouched);
    for (int redoes = 0; redoes < 2; redoes++) {
        travel(timeline, redoes ? TRAVEL_REDO : TRAVEL_UNDO);
        seek(timeline, 3);
        seek(timeline, 50);
        assert_int_equal(scene_hash(scene), redoes ? edited : untouched);
        seek(timeline, 20);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_new_course_sets_later_edits_aside_for_undo) {
    Scene *scene = open_scene("trolls", PLAIN);
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    seek(timeline, 20);
    give(timeline, usual_command(scene, 0));
    seek(timeline, 30);
    const uint64_t edited = scene_hash(scene);
    seek(timeline, 10);
    travel(timeline, TRAVEL_UNDO);
    assert_int_equal(scene_tick_count(scene), 10);
    give(timeline, command_at("walkers", "lure", (Point){5, 5, 17}, 0));
    assert_contains(scene_take_notice(scene).text, "edits after tick 10 were dropped");
    assert_int_equal(timeline_last_tick(timeline), 10);
    travel(timeline, TRAVEL_UNDO);
    assert_int_equal(scene_hash(scene), edited);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(the_timeline_keeps_to_its_memory_and_stays_true) {
    enum { MOST = 100000, TICKS = 600 };
    Scene *scene = open_scene("life", "life.size=60,60");
    Timeline *timeline = timeline_create(scene, MOST);
    uint64_t hashes[TICKS];
    for (int64_t tick = 0; tick < TICKS; tick++) {
        seek(timeline, tick);
        give(timeline, edit_at("life", "draw", (Point){(double)(tick % 30), 0, 0}, 1));
        if (tick % 20 == 0) {
            travel(timeline, TRAVEL_UNDO);
        }
        hashes[tick] = scene_hash(scene);
        assert_true(timeline_bytes(timeline) <= MOST);
    }
    const int64_t first = timeline_first_tick(timeline);
    assert_in_range(first, 1, TICKS - 50);
    for (int64_t tick = TICKS - 1; tick > -40; tick -= 37) {
        seek(timeline, tick);
        assert_int_equal(scene_hash(scene), hashes[MAX(tick, first)]);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

// A state is kept only after a long while at work, so a stall may add one. A stroke itself never
// does.
TEST(a_stroke_adds_only_its_commands_however_large_the_world) {
    enum { STROKES = 9, DABS = 3 };
    Scene *scene = open_scene("water-blocks", "ground.terrain=hills ground.size=400,400,32");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    seek(timeline, 0);
    const size_t each = sizeof(Moment) + sizeof(Command);
    assert_true(timeline_bytes(timeline) > 100 * each);
    const double solids = figure(scene, "/blocks/count");
    int cheap_strokes = 0;
    for (int stroke = 0; stroke < STROKES; stroke++) {
        const size_t before = timeline_bytes(timeline);
        for (int i = 0; i < DABS; i++) {
            Command dig = command_at("water", "dig", (Point){9 + 3 * i, 9 + 5 * stroke, 2}, 2);
            dig.begins_edit = i == 0;
            give(timeline, dig);
        }
        cheap_strokes += timeline_bytes(timeline) - before == DABS * each;
    }
    assert_in_range(cheap_strokes, STROKES - 2, STROKES);
    assert_true(figure(scene, "/blocks/count") < solids);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_cancelled_undo_stops_on_the_way_and_can_be_gone_on_from) {
    Scene *scene = open_scene("life", "life.size=40,40");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    seek(timeline, 20);
    const uint64_t untouched = scene_hash(scene);
    give(timeline, edit_at("life", "draw", (Point){}, 4));
    const uint64_t edited = scene_hash(scene);
    Error error;
    const bool has_arrived =
        timeline_travel(timeline, TRAVEL_UNDO, &(Progress){.cancelled = true}, &error);
    assert_int_equal(has_arrived, scene_tick_count(scene) == 20);
    seek(timeline, 20);
    assert_int_equal(scene_hash(scene), untouched);
    travel(timeline, TRAVEL_REDO);
    assert_int_equal(scene_hash(scene), edited);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

// A cell with a door on its left, over or under floor of the other of two storeys.
static Cell door_over_floor(const Dungeon *dungeon, int32_t level) {
    FOR_EACH_STORED_CELL(dungeon, cell) {
        if (cell.z == level && edge_has_door(dungeon_edge(dungeon, cell, SIDE_LEFT)) &&
            dungeon_is_floor(dungeon, (Cell){cell.x, cell.y, 1 - level})) {
            return cell;
        }
    }
    fail();
    return (Cell){};
}

typedef enum Deed { DEED_CLICK, DEED_POUR, DEED_LURE, DEED_SET_LURE, DEED_COUNT } Deed;

static Command command_for(Deed deed, const Scene *scene, Cell cell) {
    const double floor = (double)dungeon_floor_height(dungeon_of(scene), cell) / SPAN_UNIT;
    const double lift = dungeon_storey_lift(dungeon_ground(scene), cell.z);
    const Point point = {cell.x + 0.2, cell.y + 0.5, floor + lift + 0.2};
    char place[32];
    snprintf(place, sizeof place, "%d,%d", cell.x, cell.y);
    const Command commands[DEED_COUNT] = {
        command_at(nullptr, VERB_CLICK, point, 0), command_at("water", "pour", point, 1),
        command_at("walkers", "lure", point, 0), command_to_set("walkers.lure", place)};
    return commands[deed];
}

// The hash does not see a lure that no troll does.
static uint64_t stamp_of(const Scene *scene) {
    const double height = walker_options(scene_settings(scene))->lure[2];
    return scene_hash(scene) + (uint64_t)fmax(100 * height + 1, 0);
}

static void check_replay(Deed deed, int32_t shown) {
    static const char *const LEVELS[] = {"0", "1", "2"};
    Scene *scene =
        open_scene("dungeon", "dungeon.levels=2 walkers.count=1 dungeon.level=%d", shown);
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    Command command =
        command_for(deed, scene, door_over_floor(dungeon_of(scene), MAX(shown - 1, 0)));
    command.begins_edit = true;
    seek(timeline, 2);
    const uint64_t before = stamp_of(scene);
    give(timeline, command);
    assert_int_not_equal(stamp_of(scene), before);
    seek(timeline, 6);
    const uint64_t after = stamp_of(scene);
    for (size_t other = 0; other < COUNT_OF(LEVELS); other++) {
        give(timeline, command_to_set("dungeon.level", LEVELS[other]));
        seek(timeline, 0);
        seek(timeline, 6);
        assert_int_equal(stamp_of(scene), after);
        travel(timeline, TRAVEL_UNDO);
        assert_int_equal(stamp_of(scene), before);
        travel(timeline, TRAVEL_REDO);
        assert_int_equal(stamp_of(scene), after);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_command_is_repeated_the_same_whichever_storey_is_shown) {
    for (Deed deed = DEED_CLICK; deed < DEED_COUNT; deed++) {
        for (int32_t shown = 0; shown <= 2; shown++) {
            check_replay(deed, shown);
        }
    }
}

TEST(the_plot_goes_back_and_forward_with_the_scene) {
    static const char *const SCENES[] = {"u-bend", "life-3d"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = open_scene(SCENES[i], PLAIN);
        Timeline *timeline = timeline_create(scene, SIZE_MAX);
        seek(timeline, 30);
        const Plot early = scene->plot;
        seek(timeline, 60);
        const int points = scene->plot.point_count;
        seek(timeline, 30);
        assert_int_equal(scene->plot.point_count, early.point_count);
        assert_memory_equal(scene->plot.times, early.times,
                            (size_t)early.point_count * sizeof(double));
        seek(timeline, 60);
        assert_int_equal(scene->plot.point_count, points);
        timeline_destroy(timeline);
        scene_destroy(scene);
    }
}

TEST(a_remark_is_made_once_and_undo_tells_of_the_rules_that_it_takes_back) {
    Scene *scene = open_scene("water", "ground.size=16,16,8");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    seek(timeline, 2);
    give(timeline, command_at("walkers", "lure", (Point){8, 8, 8}, 0));
    assert_contains(scene_take_notice(scene).text, "no trolls");
    seek(timeline, 0);
    seek(timeline, 4);
    assert_string_equal(scene_take_notice(scene).text, "");
    give(timeline, edit_at("water", "pour", (Point){8, 8, 8}, 1));
    give(timeline, command_to_set("water.rain", "0.1"));
    Error error;
    assert_true(timeline_travel(timeline, TRAVEL_UNDO, nullptr, &error));
    assert_contains(scene_take_notice(scene).text, "also took back the settings");
    timeline_destroy(timeline);
    scene_destroy(scene);
}

RUN_TESTS(CASE(the_plot_goes_back_and_forward_with_the_scene),
          CASE(a_remark_is_made_once_and_undo_tells_of_the_rules_that_it_takes_back),
          CASE(going_back_and_forward_gives_the_same_hashes_in_every_scene),
          CASE(an_edit_in_the_past_and_an_undo_start_a_new_course),
          CASE(a_new_course_sets_later_edits_aside_for_undo),
          CASE(the_timeline_keeps_to_its_memory_and_stays_true),
          CASE(a_stroke_adds_only_its_commands_however_large_the_world),
          CASE(a_cancelled_undo_stops_on_the_way_and_can_be_gone_on_from),
          CASE(a_command_is_repeated_the_same_whichever_storey_is_shown))
