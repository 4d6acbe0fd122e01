// How walkers find their way: round walls, water and one another, and as the ground changes.
#include "sim/terrain/materials.h"
#include "support/commands.h"
#include "support/trolls.h"

TEST(feelers_are_held_up_in_a_pocket_that_a_navigating_walker_leaves) {
    static const char POCKET[] = "##############\n"
                                 "#............#\n"
                                 "#.#########..#\n"
                                 "#.#.......#..#\n"
                                 "#.#.#####.#..#\n"
                                 "#.#.....#.#..#\n"
                                 "#.#######.#..#\n"
                                 "#.........#..#\n"
                                 "##############\n";
    int escapes[BRAIN_BOTH] = {};
    for (int run = 0; run < 20; run++) {
        char options[64];
        snprintf(options, sizeof options, "walkers.brain=%s seed=%d", BRAIN_NAMES[run % 2], run);
        Scene *scene = map_of(POCKET, options);
        const Walker *walker = send_troll(scene, 0, (Cell){7, 5, 0}, 0, 12.5, 5.5);
        for (int second = 0; second < 120 && walker->body.span.x < 11; second++) {
            advance(scene, 30);
        }
        escapes[run % 2] += walker->body.span.x >= 11;
        scene_destroy(scene);
    }
    assert_int_equal(escapes[BRAIN_NAVIGATE], 10);
    assert_int_equal(escapes[BRAIN_FEELERS], 0);
}

TEST(a_route_is_smoothed) {
    Scene *scene = field("navigate", "");
    const Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 40.5, 34.5);
    advance(scene, 1);
    assert_int_equal(arrlen(walker->route), 1);
    scene_destroy(scene);
}

TEST(it_plans_again_when_a_door_shuts_or_a_block_is_dug) {
    Scene *scene = map_of("#########\n#...+...#\n#.#####.#\n#.......#\n#########\n", "");
    const Point door = {4.5, 1.5, 0};
    use_door(scene, door);
    const Walker *walker = send_troll(scene, 0, (Cell){2, 1, 0}, 0, 7.5, 1.5);
    advance(scene, 1);
    assert_near(walker_way_left(walkers_of(scene), walker), 5, 0.1);
    use_door(scene, door);
    advance(scene, 1);
    assert_near(walker_way_left(walkers_of(scene), walker), 11, 0.1);
    ticks_until_idle(scene, walker);
    assert_int_equal(walker->body.span.x, 7);
    scene_destroy(scene);

    scene = field("navigate", ";32,24,1,32,36,2,stone");
    walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 34.5, 30.5);
    advance(scene, 1);
    assert_true(walker_way_left(walkers_of(scene), walker) > 14);
    set_block(scene, (Cell){32, 30, 2}, BLOCK_AIR);
    advance(scene, 1);
    assert_near(walker_way_left(walkers_of(scene), walker), 4, 0.1);
    advance(scene, 70);
    assert_near(walker->body.position[2], 2, 0);
    scene_destroy(scene);
}

TEST(it_falls_off_a_ledge_and_rises_with_a_block_built_under_it) {
    Scene *scene = field("feelers", ";28,28,1,30,32,4,stone");
    const Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 40, 30.5);
    advance(scene, 25);
    assert_true(walker->body.position[2] > 1 && walker->body.position[2] < 5);
    advance(scene, 25);
    assert_near(walker->body.position[2], 1, 0);
    set_block(scene, (Cell){32, 30, 1}, BLOCK_STONE);
    assert_near(walker->body.position[2], 2, 0);
    scene_destroy(scene);
}

TEST(a_span_split_under_a_body_moves_it_once) {
    Scene *scene = field("feelers", ";30,30,3,30,30,3,stone;30,30,6,30,30,6,stone");
    Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 40, 30.5);
    walker->body = body_standing_in(scene->ground->spans, (Cell){30, 30, 0});
    start_walk(scene, (Point){30.5, 30.5, 1});
    set_block(scene, (Cell){30, 30, 0}, BLOCK_AIR);
    set_block(scene, (Cell){30, 30, 1}, BLOCK_STONE);
    assert_true(walker->body.position[2] < 3 && scene->person->position[2] < 3);
    scene_destroy(scene);
}

TEST(they_keep_out_of_deep_water_and_leave_it_when_it_rises) {
    static const char *const MODELS[] = {"blocks", "flow"};
    for (int run = 0; run < 4; run++) {
        Scene *scene =
            field(BRAIN_NAMES[run % 2], ";0,0,1,60,60,1,stone;28,28,1,32,32,1,air walkers.range=6");
        Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 30.5, 30.5);
        for (int32_t i = 0; i < 25; i++) {
            set_block(scene, (Cell){28 + i % 5, 28 + i / 5, 1}, BLOCK_WATER);
        }
        set(scene, "water.model", MODELS[run / 2]);
        advance(scene, 150);
        for (int tick = 0; tick < 3000; tick++) {
            advance(scene, 1);
            assert_near(walker->body.position[2], 2, 0);
        }
        scene_destroy(scene);
    }
}

TEST(navigating_walkers_step_around_one_another) {
    Scene *scene = field("navigate", " walkers.count=2");
    const double *a = send_troll(scene, 0, (Cell){25, 30, 0}, 0, 35.5, 30.5)->body.position;
    const double *b = send_troll(scene, 1, (Cell){35, 30, 0}, 0.5, 25.5, 30.5)->body.position;
    for (int tick = 0; tick < 330; tick++) {
        advance(scene, 1);
        assert_true(hypot(a[0] - b[0], a[1] - b[1]) > 0.6);
    }
    assert_int_equal(figure(scene, "/walkers/arrivals"), 2);
    scene_destroy(scene);
}

TEST(a_body_passes_through_a_gap_of_one_hexagons_side) {
    Scene *scene =
        field("navigate", " ground.kind=hex ground.fill=0,0,0,60,60,3,stone;0,30,1,60,30,3,air");
    Walker *walker = send_troll(scene, 0, (Cell){10, 30, 0}, 0, 16.5, 30.5 * HEX_ROW_PITCH);
    ticks_until_idle(scene, walker);
    assert_int_equal(figure(scene, "/walkers/arrivals"), 1);
    scene_destroy(scene);
}

TEST(a_crowd_round_a_lure_keeps_its_distance) {
    enum { COUNT = 9 };
    Scene *scene = field("navigate", " walkers.count=9 walkers.lure=30,30 walkers.sight=64");
    advance(scene, 1800);
    const Walker *all = walkers_of(scene)->all;
    for (int i = 0; i < COUNT * COUNT; i++) {
        const double *a = all[i / COUNT].body.position;
        const double *b = all[i % COUNT].body.position;
        assert_true(hypot(a[0] - 30.5, a[1] - 30.5) < 2.5 &&
                    (a == b || hypot(a[0] - b[0], a[1] - b[1]) > 0.45));
    }
    scene_destroy(scene);
}

TEST(searches_take_turns_within_the_budget) {
    Scene *scene = field("navigate", " walkers.count=200 walkers.search_budget=500");
    int waiting = 200;
    for (int tick = 0; tick < 85 && waiting > 0; tick++) {
        advance(scene, 1);
        const int before = waiting;
        waiting = 0;
        for (int i = 0; i < 200; i++) {
            waiting += walkers_of(scene)->all[i].plan != PLAN_NONE;
        }
        assert_in_range(before - waiting, 0, 20);
    }
    assert_int_equal(waiting, 0);
    scene_destroy(scene);
}

RUN_TESTS(CASE(feelers_are_held_up_in_a_pocket_that_a_navigating_walker_leaves),
          CASE(a_route_is_smoothed), CASE(it_plans_again_when_a_door_shuts_or_a_block_is_dug),
          CASE(it_falls_off_a_ledge_and_rises_with_a_block_built_under_it),
          CASE(a_span_split_under_a_body_moves_it_once),
          CASE(they_keep_out_of_deep_water_and_leave_it_when_it_rises),
          CASE(navigating_walkers_step_around_one_another),
          CASE(a_body_passes_through_a_gap_of_one_hexagons_side),
          CASE(a_crowd_round_a_lure_keeps_its_distance),
          CASE(searches_take_turns_within_the_budget))
