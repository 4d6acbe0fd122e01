// Whatever is done to a running scene, it can be saved, and the save opens as that scene.
#include "base/random.h"
#include "format/codec/scene_file.h"
#include "runner/save.h"
#include "runner/timeline.h"
#include "scene/system.h"
#include "sim/terrain/materials.h"
#include "support.h"

static const char *const SCENES[][2] = {
    {"dungeon", "dungeon.size=20,16 dungeon.levels=2 walkers.count=3"},
    {"flood", "dungeon.size=20,16"},
    {"caves", "dungeon.size=20,20 walkers.count=0"},
    {"water-blocks", "ground.size=20,20,12 walkers.count=3 walkers.brain=both"},
    {"water", "ground.kind=cube ground.size=36,20,12 water.head_start=1 water.gauges=3,3,11"},
    {"life", "life.size=20,20"},
    {"life-acorn", ""},
    {"life-3d", "life3d.size=12 life3d.soup=6"},
    {"puyo", "puyo.head_start=2"},
};

// The ends of its range are as likely as all that lies between.
static double any_number(const Param *param, Random *random) {
    const int32_t choice = random_below(random, 4);
    const double usual = fmin(param->min + random_below(random, 240) / 8.0, param->max);
    const double number = choice == 0 ? param->min : choice == 1 ? param->max : usual;
    return param->type == PARAM_INT ? floor(number) : number;
}

static Command any_change(const Settings *settings, Random *random) {
    Assignment *all = settings_list(settings);
    const Param *param;
    do {
        param = settings_param(all[random_below(random, (int32_t)arrlen(all))].key);
    } while (param->effect == PARAM_REBUILDS);
    assignments_free(&all);
    char value[96] = "";
    if (param->type == PARAM_BOOL) {
        text_append(value, sizeof value, "%d", random_below(random, 2));
    } else if (param->type == PARAM_CHOICE) {
        int32_t count = 0;
        while (param->choices[count]) {
            count++;
        }
        text_append(value, sizeof value, "%s", param->choices[random_below(random, MAX(count, 1))]);
    } else if (strcmp(param->initial, "auto") == 0 && random_chance(random, 0.25F)) {
        text_append(value, sizeof value, "auto");
    } else {
        const int count = param_count(param) - (param->last_is_optional && random_below(random, 2));
        for (int i = 0; i < count; i++) {
            text_append(value, sizeof value, "%s%.17g", i ? "," : "", any_number(param, random));
        }
    }
    return command_to_set(param->name, value);
}

static Command any_command(const Settings *settings, Random *random) {
    const CommandKind kind = (CommandKind)random_below(random, COMMAND_RELEASE + 10);
    if (kind == COMMAND_SET || kind > COMMAND_RELEASE) {
        return any_change(settings, random);
    }
    Command command = {kind, .seconds = 0.5};
    command.point.x = random_below(random, 240) / 10.0 - 2;
    command.point.y = random_below(random, 240) / 10.0 - 2;
    command.point.z = random_below(random, 120) / 10.0;
    command.cell =
        (Cell){(int32_t)command.point.x, (int32_t)command.point.y, (int32_t)command.point.z};
    command.material = (uint8_t)random_between(random, BLOCK_STONE, BLOCK_GLASS);
    command.action = (PuyoAction)random_between(random, ACTION_LEFT, ACTION_NEW_GAME);
    command.tool = random_below(random, BRUSH_COUNT);
    command.radius = random_below(random, 4);
    command.pattern = START_FIRST_CLASSIC;
    command.begins_edit = kind == COMMAND_BRUSH;
    return command;
}

// The caller frees it.
static char *report_of(Scene *scene) {
    json_object *report = json_object_new_object();
    scene_report(scene, report);
    scene_report_details(scene, report);
    char *text = strdup(json_object_to_json_string(report));
    json_object_put(report);
    return text;
}

static void assert_same(Scene *scene, Scene *opened) {
    assert_int_equal(scene_hash(scene), scene_hash(opened));
    char *reports[] = {report_of(scene), report_of(opened)};
    assert_string_equal(reports[0], reports[1]);
    free(reports[0]);
    free(reports[1]);
}

static void assert_reopens(Scene *scene) {
    uint8_t *bytes = NULL;
    Error error;
    Assignment *before = settings_list(scene_settings(scene));
    scene_file_write(before, settings_param, NULL, sink_to_array(&bytes));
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

TEST(any_run_of_changes_and_commands_saves_and_reopens) {
    const char *wanted = getenv("DIORAMA_RUNS");
    const uint64_t runs = wanted ? strtoull(wanted, NULL, 10) : 300;
    for (uint64_t seed = 0; seed < runs; seed++) {
        Random random = {seed};
        const char *const *source = SCENES[seed % COUNT_OF(SCENES)];
        Scene *scene = open_scene(source[0], "%s", source[1]);
        Timeline *timeline = timeline_create(scene, SIZE_MAX);
        for (int32_t left = random_between(&random, 1, 40); left > 0; left--) {
            const Command command = any_command(scene_settings(scene), &random);
            timeline_submit(timeline, &command);
            Error error;
            const int64_t tick = scene_tick_count(scene) + random_between(&random, -2, 5);
            assert_true(timeline_seek(timeline, tick, NULL, &error));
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

static const char *write_save(const Scene *scene) {
    uint8_t *bytes = NULL;
    Error error;
    assert_true(save_write(scene, sink_to_array(&bytes), &error));
    write_bytes("kept.dio", bytes, arrlenu(bytes));
    arrfree(bytes);
    return "kept.dio";
}

TEST(a_save_with_a_setting_that_does_not_fit_opens_and_says_so) {
    Scene *scene = open_scene("u-bend", PLAIN);
    scene->settings.route = (RouteSettings){true, {999, 1, NAN}, {NAN, NAN, NAN}};
    Scene *opened = open_scene(write_save(scene), PLAIN);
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
        Scene *opened = open_scene(write_save(scene), "%s=%s", CHANGES[i][0], CHANGES[i][1]);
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
