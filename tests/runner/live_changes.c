// Whatever is done to a running scene, it can be saved, and the save opens as that scene.
#include "format/codec/scene_file.h"
#include "runner/save.h"
#include "support/commands.h"
#include "support/saves.h"
#include "support/small_scenes.h"
#include "support/timelines.h"
#include "systems/route/state.h"

static void assert_reopens(Scene *scene) {
    uint8_t *bytes = nullptr;
    Error error;
    Assignment *before = settings_list(scene_settings(scene));
    scene_file_write(before, settings_param, nullptr, sink_to_array(&bytes));
    scene_destroy(open_scene(write_bytes("live.json", bytes, arrlenu(bytes)), PLAIN));
    arrclear(bytes);
    assert_true(save_write(scene, sink_to_array(&bytes), &error));
    Scene *opened = open_scene(write_bytes("live.dio", bytes, arrlenu(bytes)), PLAIN);
    Assignment *after = settings_list(scene_settings(opened));
    for (ptrdiff_t i = 0; i < arrlen(before); i++) {
        if (strcmp(before[i].value, after[i].value) != 0) {
            fail_msg("%s was %s, and is %s", before[i].key, before[i].value, after[i].value);
        }
    }
    assert_same(scene, opened);
    advance(scene, 4);
    advance(opened, 4);
    assert_same(scene, opened);
    assignments_free(&before);
    assignments_free(&after);
    arrfree(bytes);
    scene_destroy(opened);
}

static void meddle(Timeline *timeline, Random *random) {
    if (random_chance(random, 0.1F)) {
        travel(timeline, random_below(random, 2) ? TRAVEL_UNDO : TRAVEL_REDO);
    }
}

TEST(any_run_of_changes_and_commands_saves_and_reopens) {
    const char *wanted = getenv("DIORAMA_RUNS");
    const uint64_t runs = wanted ? strtoull(wanted, nullptr, 10) : 300;
    for (uint64_t seed = 0; seed < runs; seed++) {
        Random random = {seed};
        Scene *scene = open_small_scene(seed);
        Timeline *timeline = timeline_create(scene, SIZE_MAX);
        for (int32_t left = random_between(&random, 1, 40); left > 0; left--) {
            const Command command = any_command(scene, &random);
            timeline_submit(timeline, &command);
            meddle(timeline, &random);
            Error error;
            const int64_t tick = scene_tick_count(scene) + random_between(&random, -2, 5);
            assert_true(timeline_seek(timeline, tick, nullptr, &error));
        }
        assert_reopens(scene);
        timeline_destroy(timeline);
        scene_destroy(scene);
    }
}

TEST(a_change_that_does_not_fit_the_ground_is_refused_by_name) {
    static const char *const CASES[][3] = {{"dungeon.level", "2", "no storey 2"},
                                           {"route.to", "999,1", "outside"},
                                           {"walkers.lure", "1,999", "outside"},
                                           {"water.model", "blocks", "not made of blocks"}};
    Scene *scene = open_scene("maze", PLAIN);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        set(scene, CASES[i][0], CASES[i][1]);
        assert_contains(scene_take_notice(scene).text, CASES[i][2]);
        char *value = settings_text(scene_settings(scene), CASES[i][0]);
        assert_string_equal(value, settings_param(CASES[i][0])->initial);
        free(value);
    }
    scene_destroy(scene);
}

TEST(a_save_with_a_setting_that_does_not_fit_opens_and_says_so) {
    Scene *scene = open_scene("u-bend", PLAIN);
    *route_options(scene_settings(scene)) = (RouteOptions){true, {999, 1, NAN}, {NAN, NAN, NAN}};
    Scene *opened = open_scene(write_save(scene, "kept.dio"), PLAIN);
    assert_int_equal(scene_hash(opened), scene_hash(scene));
    assert_contains(scene_take_notice(opened).text, "route.from: 999,1 is outside");
    scene_destroy(scene);
    scene_destroy(opened);
}

TEST(a_rule_given_with_a_save_acts_as_it_would_in_the_window) {
    static const char *const CHANGES[][2] = {{"water.model", "blocks"}, {"water.edges", "open"}};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        Scene *scene = open_scene("u-bend", "ground.size=9,9,9 ground.fill=0,0,0,8,8,2,water "
                                            "water.gauges=");
        advance(scene, 200);
        assert_int_equal(figure(scene, "/water/moving"), 0);
        const uint64_t at_rest = scene_hash(scene);
        Scene *opened =
            open_scene(write_save(scene, "kept.dio"), "%s=%s", CHANGES[i][0], CHANGES[i][1]);
        set(scene, CHANGES[i][0], CHANGES[i][1]);
        assert_int_not_equal(scene_hash(scene), at_rest);
        advance(scene, 5);
        advance(opened, 5);
        assert_same(scene, opened);
        scene_destroy(scene);
        scene_destroy(opened);
    }
}

RUN_TESTS(CASE(any_run_of_changes_and_commands_saves_and_reopens),
          CASE(a_change_that_does_not_fit_the_ground_is_refused_by_name),
          CASE(a_save_with_a_setting_that_does_not_fit_opens_and_says_so),
          CASE(a_rule_given_with_a_save_acts_as_it_would_in_the_window))
