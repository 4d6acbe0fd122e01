// The walkers' rule, number by number.
#include "support/commands.h"
#include "support/trolls.h"

TEST(a_walker_starts_idle_and_walks_after_three_seconds) {
    for (int brain = 0; brain < BRAIN_BOTH; brain++) {
        Scene *scene = field(BRAIN_NAMES[brain], " walkers.ray_length=0");
        const Walker *walker = walkers_of(scene)->all;
        advance(scene, 89);
        assert_int_equal(walker->state, WALKER_IDLE);
        advance(scene, 1);
        assert_int_equal(walker->state, WALKER_WALKING);
        assert_memory_equal(walker->body.position, walker->home, sizeof walker->home);
        scene_destroy(scene);
    }
}

TEST(it_moves_a_cell_a_second_and_arrives_within_half_a_cell) {
    for (int brain = 0; brain < BRAIN_BOTH; brain++) {
        Scene *scene = field(BRAIN_NAMES[brain], " walkers.arrival=0.50001");
        const Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 34.5, 30.5);
        assert_int_equal(ticks_until_idle(scene, walker), 105);
        assert_near(figure(scene, "/walkers/positions/0/0"), 34, 1e-4);
        assert_near(figure(scene, "/walkers/positions/0/2"), 1, 0);
        assert_int_equal(figure(scene, "/walkers/arrivals"), 1);
        scene_destroy(scene);
    }
    Scene *scene = field("feelers", "");
    assert_int_equal(
        ticks_until_idle(scene, send_troll(scene, 0, (Cell){30, 30, 0}, 0, 34.49, 30.5)), 105);
    scene_destroy(scene);
}

TEST(it_turns_by_twice_the_time_step_of_the_angle_left) {
    Scene *scene = field("feelers", "");
    const Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 30.5, 50.5);
    advance(scene, 1);
    assert_near(walker->heading, 0.25 * 2 / 30, 1e-6);
    assert_near(walker->body.position[1], 30.5 + sin(2 * M_PI * walker->heading) / 30, 1e-5);
    scene_destroy(scene);
}

TEST(each_ray_is_two_cells_long_and_stops_it) {
    // From 30.5,30.5 toward +x: a block that only one ray reaches, and one just out of its reach.
    static const struct {
        const char *block;
        double x, y;
        int ray;
    } CASES[] = {
        {";32,30,1,32,30,1,stone", 30.01, 30.5, 0}, {";33,30,1,33,30,1,stone", 30.99, 30.5, -1},
        {";31,32,1,31,32,1,stone", 30.2, 30.6, 1},  {";31,32,1,31,32,1,stone", 30.2, 30.57, -1},
        {";31,28,1,31,28,1,stone", 30.2, 30.4, 2},  {";31,28,1,31,28,1,stone", 30.2, 30.43, -1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = field("feelers", CASES[i].block);
        Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 50, 30.5);
        walker->body.position[0] = CASES[i].x;
        walker->body.position[1] = CASES[i].y;
        for (int ray = 0; ray < FEELER_COUNT; ray++) {
            assert_int_equal(walker_feeler(walkers_of(scene), walker, ray).hits,
                             ray == CASES[i].ray);
        }
        advance(scene, 1);
        assert_int_equal(walker->state, CASES[i].ray < 0 ? WALKER_WALKING : WALKER_IDLE);
        assert_int_equal(figure(scene, "/walkers/arrivals"), 0);
        scene_destroy(scene);
    }
}

TEST(after_a_hit_the_rays_are_ignored_for_five_seconds_of_walking) {
    Scene *scene = field("feelers", ";32,0,1,32,60,3,stone");
    Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 50, 30.5);
    assert_int_equal(ticks_until_idle(scene, walker), 1);
    advance(scene, 90);
    send_troll(scene, 0, (Cell){30, 30, 0}, 0, 50, 30.5);
    assert_int_equal(ticks_until_idle(scene, walker), 151);
    assert_near(walker->body.position[0], 32 - BODY_RADIUS, 1e-4);
    scene_destroy(scene);
}

TEST(destinations_fill_the_range_around_home_and_stay_in_it) {
    Scene *scene =
        field("both", " walkers.count=400 walkers.speed=8 walkers.turn=20 walkers.wait=0.2");
    double farthest[BRAIN_BOTH] = {};
    for (int second = 0; second < 30; second++) {
        advance(scene, 30);
        for (const Walker *walker = walkers_of(scene)->all; walker < walkers_of(scene)->all + 400;
             walker++) {
            farthest[walker->brain] =
                fmax(farthest[walker->brain], hypot(walker->destination[0] - walker->home[0],
                                                    walker->destination[1] - walker->home[1]));
            assert_near(walker->destination[2], 1, 0);
        }
    }
    for (int brain = 0; brain < BRAIN_BOTH; brain++) {
        assert_true(farthest[brain] > 19.9 && farthest[brain] <= 20.0001);
    }
    scene_destroy(scene);
}

TEST(feelers_keep_their_destination_where_the_point_has_no_ground) {
    Scene *scene = map_of("###\n#.#\n###\n", "walkers.brain=feelers");
    assert_memory_equal(walkers_of(scene)->all->destination, ((double[]){1.5, 1.5, 0}),
                        sizeof(double[3]));
    advance(scene, 400);
    assert_int_equal(figure(scene, "/walkers/arrivals"), 0);
    scene_destroy(scene);
}

TEST(it_chases_what_it_sees_and_then_goes_to_where_that_was) {
    for (int run = 0; run < 4; run++) {
        Scene *scene = field(BRAIN_NAMES[run % 2], "");
        const Walker *walker = send_troll(scene, 0, (Cell){30, 30, 0}, 0, 20.5, 30.5);
        if (run / 2) {
            start_walk(scene, (Point){38.5, 33.5, 1});
        } else {
            set(scene, "walkers.lure", "38,33");
        }
        advance(scene, 400);
        assert_int_equal(walker->state, WALKER_CHASING);
        assert_near(hypot(walker->body.position[0] - 38.5, walker->body.position[1] - 33.5), 1,
                    0.04);
        stop_walk(scene);
        set(scene, "walkers.lure", "auto");
        assert_in_range(ticks_until_idle(scene, walker), 10, 30);
        assert_true(hypot(walker->body.position[0] - 38.5, walker->body.position[1] - 33.5) <= 0.5);
        scene_destroy(scene);
    }
}

TEST(sight_passes_no_wall_shut_door_or_diagonal_pair) {
    static const struct {
        const char *map, *lure;
        bool sees;
    } CASES[] = {
        {"#######\n#.....#\n#######\n", "walkers.lure=5,1", true},
        {"#######\n#..#..#\n#######\n", "walkers.lure=5,1", false},
        {"#######\n#..+..#\n#######\n", "walkers.lure=5,1", false},
        {"######\n#..###\n#..###\n###..#\n###..#\n######\n", "walkers.lure=4,4", false},
        {"################\n#..............#\n################\n", "walkers.lure=14,1", false}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = map_of(CASES[i].map, CASES[i].lure);
        const Walker *walker = send_troll(scene, 0, (Cell){1, 1, 0}, 0, 1.5, 1.5);
        advance(scene, 1);
        assert_int_equal(walker->state == WALKER_CHASING, CASES[i].sees);
        scene_destroy(scene);
    }
}

TEST(either_brain_follows_a_lost_target_down_a_corridor) {
    for (int brain = 0; brain < 2; brain++) {
        Scene *scene = map_of("##############\n#............#\n##############\n",
                              brain ? "walkers.brain=feelers" : "walkers.brain=navigate");
        const Walker *walker = send_troll(scene, 0, (Cell){1, 1, 0}, 0, 2.5, 1.5);
        set(scene, "walkers.lure", "11,1");
        advance(scene, 10);
        set(scene, "walkers.lure", "auto");
        ticks_until_idle(scene, walker);
        assert_near(walker->body.position[0], 11.5, 0.6);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(a_walker_starts_idle_and_walks_after_three_seconds),
          CASE(it_moves_a_cell_a_second_and_arrives_within_half_a_cell),
          CASE(it_turns_by_twice_the_time_step_of_the_angle_left),
          CASE(each_ray_is_two_cells_long_and_stops_it),
          CASE(after_a_hit_the_rays_are_ignored_for_five_seconds_of_walking),
          CASE(destinations_fill_the_range_around_home_and_stay_in_it),
          CASE(feelers_keep_their_destination_where_the_point_has_no_ground),
          CASE(it_chases_what_it_sees_and_then_goes_to_where_that_was),
          CASE(sight_passes_no_wall_shut_door_or_diagonal_pair),
          CASE(either_brain_follows_a_lost_target_down_a_corridor))
