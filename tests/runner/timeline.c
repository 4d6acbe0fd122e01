// Rewind and undo, case by case.
#include "runner/source.h"
#include "support/commands.h"
#include "support/timelines.h"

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
    const Command draw = edit_at("life", "draw", (Point){0}, 4);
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

RUN_TESTS(CASE(going_back_and_forward_gives_the_same_hashes_in_every_scene),
          CASE(an_edit_in_the_past_and_an_undo_start_a_new_course),
          CASE(a_new_course_sets_later_edits_aside_for_undo),
          CASE(the_timeline_keeps_to_its_memory_and_stays_true))
