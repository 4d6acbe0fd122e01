// Parameters, their values, and the boxes that fill a ground.
#include "scene/registry.h"
#include "support/support.h"

static const char TANK[] =
    "{\"diorama\": 1, \"seed\": 7, // a comment\n"
    " \"ground\": {\"kind\": \"hex\", \"size\": [8, 5, 16], \"terrain\": \"empty\", \"fill\": [\n"
    "   {\"from\": [0, 0, 0], \"to\": [7, 4, 15], \"block\": \"stone\"},\n"
    "   {\"from\": [2, 2, 1], \"to\": [4, 2, 15], \"block\": \"air\"},\n"
    "   {\"from\": [4, 2, 12], \"to\": [2, 2, 1], \"block\": \"water\"}]},\n"
    " \"water\": {\"model\": \"blocks\", \"gauges\": [[3, 2, 1]]}}\n";

TEST(boxes_fill_in_order_with_both_corners) {
    Scene *scene = open_scene(write_text("tank.json", TANK), PLAIN);
    assert_int_equal(figure(scene, "/blocks/count"), 8 * 5 * 16 - 3 * 15);
    assert_int_equal(figure(scene, "/water/volume"), 3 * 12);
    assert_int_equal(figure(scene, "/water/gauges/0"), 13);
    assert_int_equal(scene_settings(scene)->seed, 7);
    scene_destroy(scene);
}

TEST(bad_values_are_refused_with_the_cause) {
    assert_contains(refusal_of("dungeno", ""), "did you mean 'dungeon'");
    assert_contains(refusal_of("missing.map", ""), "No such file");
    assert_contains(refusal_of(write_text("map.xyz", "#.#"), ""), "--format");
    assert_contains(refusal_of("dungeon", "dungeon.size=8,9"), "from 9 to 4096");
    assert_contains(refusal_of("dungeon", "dungeon.level=2"), "no storey 2");
    assert_contains(refusal_of("life", "dungeon.size=9,9"), "does not apply");
    assert_contains(refusal_of("water-blocks", "ground.size=4096,4096,4096"), "limit");
    assert_contains(refusal_of("water-blocks", "ground.fill=0,0,0,999,0,0,stone"), "outside");
    assert_contains(refusal_of("water-blocks", "ground.fill=0,0,0,1,1,1,cheese"), "stone");
    assert_contains(refusal_of("water-blocks", "water.gauges=1,2,999"), "outside");
}

TEST(every_value_reads_back_as_it_is_printed) {
    Scene *scene =
        open_scene(write_text("tank.json", TANK), "route.from=1,2 route.to=3,2,1 view.time=7.25");
    Settings settings = settings_copy(scene_settings(scene));
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            char before[256];
            char after[256];
            Error error;
            param_format(param, group_settings(group, &settings), before, sizeof before);
            assert_true(settings_set(&settings, param->name, before, &error));
            param_format(param, group_settings(group, &settings), after, sizeof after);
            assert_string_equal(before, after);
        }
    }
    settings_free(&settings);
    scene_destroy(scene);
}

RUN_TESTS(CASE(boxes_fill_in_order_with_both_corners), CASE(bad_values_are_refused_with_the_cause),
          CASE(every_value_reads_back_as_it_is_printed))
