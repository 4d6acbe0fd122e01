// Life as a scene: known patterns, its tools and its tower.
#include "support/commands.h"
#include "support/timelines.h"
#include "systems/life/state.h"

TEST(known_patterns_do_what_they_are_known_for) {
    static const struct {
        const char *options;
        int ticks, population;
    } CASES[] = {
        {"life.start=cells life.cells=0,0;1,0;0,1;1,1", 100, 4},
        {"life.start=diehard", 129, 2},
        {"life.start=diehard", 130, 0},
        {"life.start=r-pentomino", 1103, 116},
        {"life.start=gun", 300, 36 + 50},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = open_scene("life", "%s", CASES[i].options);
        advance(scene, CASES[i].ticks);
        assert_int_equal(figure(scene, "/life/population"), CASES[i].population);
        scene_destroy(scene);
    }
}

TEST(the_acorn_stays_on_its_board) {
    Scene *scene = open_scene("life-acorn", PLAIN);
    assert_int_equal(figure(scene, "/life/population"), 7);
    assert_near(scene_settings(scene)->rate, 5, 0);
    for (int i = 0; i < 150; i++) {
        advance(scene, 1);
        assert_in_range(figure(scene, "/life/size/0"), 1, 21);
    }
    scene_destroy(scene);
}

TEST(drawing_erasing_and_stamping_can_be_undone) {
    Scene *scene = open_scene("life", "life.start=cells");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    char glider[] = "x = 3, y = 3\nbo$2bo$3o!";
    for (int32_t turns = 0; turns < 4; turns++) { // each turn flies it to the next corner
        const LifeToolOptions options = {.pattern = 1, .turns = turns};
        Command stamp = command_with("life", "stamp", &options, sizeof options);
        stamp.point = (Point){0.5, 0.5, 0};
        stamp.text = turns % 2 ? glider : nullptr;
        stamp.begins_edit = true;
        give(timeline, stamp);
        seek(timeline, 40);
        const LifeArea area = life_census(life_world(scene)->life).bounds;
        assert_int_equal(area.low[0], turns % 3 == 0 ? 9 : -11);
        assert_int_equal(area.low[1], turns < 2 ? 9 : -11);
        travel(timeline, TRAVEL_UNDO);
        assert_int_equal(figure(scene, "/life/population"), 0);
    }
    give(timeline, command_at("life", "draw", (Point){-0.5, 63.5, 0}, 1));
    give(timeline, command_at("life", "erase", (Point){-0.5, 63.5, 0}, 0));
    assert_int_equal(figure(scene, "/life/population"), 4);
    assert_int_equal(life_state_at(life_world(scene)->life, 0, 63), 1);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_tower_meshes_only_its_new_layer) {
    Scene *scene =
        open_scene("life-tower", "life.start=cells life.cells=9,9;10,9;11,9 life.tower=20");
    advance(scene, 50);
    const Viewpoint viewpoint = {scene_first_camera(scene, 1), scene_settings(scene)->look, 400,
                                 400, QUALITY_DRAFT};
    Stage before = scene_draw(scene, &viewpoint, nullptr);
    advance(scene, 1);
    Stage after = scene_draw(scene, &viewpoint, nullptr);
    assert_int_equal(arrlen(after.pieces), 20 + 1);
    assert_near(after.bounds.high.z, 20, 0);
    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0; i < arrlen(before.pieces) * arrlen(after.pieces); i++) {
        kept += before.pieces[i / arrlen(after.pieces)].mesh->id ==
                after.pieces[i % arrlen(after.pieces)].mesh->id;
    }
    assert_int_equal(kept, arrlen(after.pieces) - 1);
    stage_free(&before);
    stage_free(&after);
    scene_destroy(scene);
}

RUN_TESTS(CASE(known_patterns_do_what_they_are_known_for), CASE(the_acorn_stays_on_its_board),
          CASE(drawing_erasing_and_stamping_can_be_undone), CASE(a_tower_meshes_only_its_new_layer))
