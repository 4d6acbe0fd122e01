// The walkers' rule, number by number, and what must hold of them on any ground.
#include <string.h>

#include "base/turns.h"
#include "support.h"
#include "systems/walker/state.h"

#define FIELD_OF                                                                                   \
    "ground.kind=cube ground.terrain=empty ground.size=61,61,8 ground.fill=0,0,0,60,60,0,stone"

static Walkers *walkers_of(Scene *scene) {
    const Slot *slot = scene->slots;
    while (slot->system != &WALKER_SYSTEM) {
        slot++;
    }
    return ((SceneWalkers *)slot->state)->walkers;
}

// `more` goes on with the list of boxes to fill, or after a space with other keys.
static Scene *field(const char *brain, const char *more) {
    return open_scene(write_text("blank.json", "{\"diorama\": 1}"),
                      "walkers.count=1 walkers.brain=%s " FIELD_OF "%s", brain, more);
}

static Scene *map_of(const char *map, const char *options) {
    return open_scene(write_text("map.txt", map), "walkers.count=1 %s", options);
}

// Stands one in a cell, which is then its home, and sends it toward a point.
static Walker *send(Scene *scene, int index, Cell cell, double heading, double x, double y) {
    Walker *walker = &walkers_of(scene)->all[index];
    cell.z = spans_at(scene->ground.spans, cell.x, cell.y).count - 1;
    walker->body = body_standing_in(scene->ground.spans, cell);
    memcpy(walker->home, walker->body.position, sizeof walker->home);
    memcpy(walker->destination, (double[]){x, y, walker->home[2]}, sizeof walker->destination);
    walker->heading = heading;
    walker->state = WALKER_WALKING;
    walker->plan = walker->brain == BRAIN_NAVIGATE ? PLAN_AGAIN : PLAN_NONE;
    return walker;
}

static int ticks_until_idle(Scene *scene, const Walker *walker) {
    int ticks = 0;
    for (; walker->state != WALKER_IDLE && ticks < 3000; ticks++) {
        advance(scene, 1);
    }
    return ticks;
}

TEST(angles_agree_with_the_library) {
    for (int i = -1000; i <= 1000; i++) {
        const double turns = i / 1000.0;
        assert_true(fabs(turns_sine(turns) - sin(2 * M_PI * turns)) < 1e-6);
        assert_true(fabs(turns_cosine(turns) - cos(2 * M_PI * turns)) < 1e-6);
        assert_true(
            fabs(remainder(turns_of(3 * cos(2 * M_PI * turns), 3 * sin(2 * M_PI * turns)) - turns,
                           1)) < 1e-6);
    }
}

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
        const Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 34.5, 30.5);
        assert_int_equal(ticks_until_idle(scene, walker), 105);
        assert_near(figure(scene, "/walkers/positions/0/0"), 34, 1e-4);
        assert_near(figure(scene, "/walkers/positions/0/2"), 1, 0);
        assert_int_equal(figure(scene, "/walkers/arrivals"), 1);
        scene_destroy(scene);
    }
    Scene *scene = field("feelers", "");
    assert_int_equal(ticks_until_idle(scene, send(scene, 0, (Cell){30, 30, 0}, 0, 34.49, 30.5)),
                     105);
    scene_destroy(scene);
}

TEST(it_turns_by_twice_the_time_step_of_the_angle_left) {
    Scene *scene = field("feelers", "");
    const Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 30.5, 50.5);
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
        Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 50, 30.5);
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
    Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 50, 30.5);
    assert_int_equal(ticks_until_idle(scene, walker), 1);
    advance(scene, 90);
    send(scene, 0, (Cell){30, 30, 0}, 0, 50, 30.5);
    assert_int_equal(ticks_until_idle(scene, walker), 151);
    assert_near(walker->body.position[0], 32 - BODY_RADIUS, 1e-4);
    scene_destroy(scene);
}

TEST(destinations_fill_the_range_around_home_and_stay_in_it) {
    Scene *scene =
        field("both", " walkers.count=400 walkers.speed=8 walkers.turn=20 walkers.wait=0.2");
    double farthest[BRAIN_BOTH] = {0};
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
    int escapes[BRAIN_BOTH] = {0};
    for (int run = 0; run < 20; run++) {
        char options[64];
        snprintf(options, sizeof options, "walkers.brain=%s seed=%d", BRAIN_NAMES[run % 2], run);
        Scene *scene = map_of(POCKET, options);
        const Walker *walker = send(scene, 0, (Cell){7, 5, 0}, 0, 12.5, 5.5);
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
    const Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 40.5, 34.5);
    advance(scene, 1);
    assert_int_equal(arrlen(walker->route), 1);
    scene_destroy(scene);
}

TEST(it_plans_again_when_a_door_shuts_or_a_block_is_dug) {
    Scene *scene = map_of("#########\n#...+...#\n#.#####.#\n#.......#\n#########\n", "");
    const Command door = {COMMAND_USE_DOOR, .point = {4.5, 1.5, 0}};
    scene_submit(scene, &door);
    const Walker *walker = send(scene, 0, (Cell){2, 1, 0}, 0, 7.5, 1.5);
    advance(scene, 1);
    assert_near(walker_way_left(walkers_of(scene), walker), 5, 0.1);
    scene_submit(scene, &door);
    advance(scene, 1);
    assert_near(walker_way_left(walkers_of(scene), walker), 11, 0.1);
    ticks_until_idle(scene, walker);
    assert_int_equal(walker->body.span.x, 7);
    scene_destroy(scene);

    scene = field("navigate", ";32,24,1,32,36,2,stone");
    walker = send(scene, 0, (Cell){30, 30, 0}, 0, 34.5, 30.5);
    advance(scene, 1);
    assert_true(walker_way_left(walkers_of(scene), walker) > 14);
    scene_submit(scene, &(Command){COMMAND_SET_BLOCK, .cell = {32, 30, 2}, .material = BLOCK_AIR});
    advance(scene, 1);
    assert_near(walker_way_left(walkers_of(scene), walker), 4, 0.1);
    advance(scene, 70);
    assert_near(walker->body.position[2], 2, 0);
    scene_destroy(scene);
}

TEST(it_falls_off_a_ledge_and_rises_with_a_block_built_under_it) {
    Scene *scene = field("feelers", ";28,28,1,30,32,4,stone");
    const Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 40, 30.5);
    advance(scene, 25);
    assert_true(walker->body.position[2] > 1 && walker->body.position[2] < 5);
    advance(scene, 25);
    assert_near(walker->body.position[2], 1, 0);
    scene_submit(scene,
                 &(Command){COMMAND_SET_BLOCK, .cell = {32, 30, 1}, .material = BLOCK_STONE});
    assert_near(walker->body.position[2], 2, 0);
    scene_destroy(scene);
}

TEST(a_span_split_under_a_body_moves_it_once) {
    Scene *scene = field("feelers", ";30,30,3,30,30,3,stone;30,30,6,30,30,6,stone");
    Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 40, 30.5);
    walker->body = body_standing_in(scene->ground.spans, (Cell){30, 30, 0});
    scene_submit(scene, &(Command){COMMAND_START_WALK, .point = {30.5, 30.5, 1}});
    scene_submit(scene, &(Command){COMMAND_SET_BLOCK, .cell = {30, 30, 0}, .material = BLOCK_AIR});
    scene_submit(scene,
                 &(Command){COMMAND_SET_BLOCK, .cell = {30, 30, 1}, .material = BLOCK_STONE});
    assert_true(walker->body.position[2] < 3 && scene->person->position[2] < 3);
    scene_destroy(scene);
}

TEST(they_keep_out_of_deep_water_and_leave_it_when_it_rises) {
    static const char *const MODELS[] = {"blocks", "flow"};
    for (int run = 0; run < 4; run++) {
        Scene *scene =
            field(BRAIN_NAMES[run % 2], ";0,0,1,60,60,1,stone;28,28,1,32,32,1,air walkers.range=6");
        Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 30.5, 30.5);
        for (int32_t i = 0; i < 25; i++) {
            scene_submit(scene, &(Command){COMMAND_SET_BLOCK, .cell = {28 + i % 5, 28 + i / 5, 1},
                                           .material = BLOCK_WATER});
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
    const double *a = send(scene, 0, (Cell){25, 30, 0}, 0, 35.5, 30.5)->body.position;
    const double *b = send(scene, 1, (Cell){35, 30, 0}, 0.5, 25.5, 30.5)->body.position;
    for (int tick = 0; tick < 330; tick++) {
        advance(scene, 1);
        assert_true(hypot(a[0] - b[0], a[1] - b[1]) > 0.6);
    }
    assert_int_equal(figure(scene, "/walkers/arrivals"), 2);
    scene_destroy(scene);
}

TEST(it_chases_what_it_sees_and_then_goes_to_where_that_was) {
    for (int run = 0; run < 4; run++) {
        Scene *scene = field(BRAIN_NAMES[run % 2], "");
        const Walker *walker = send(scene, 0, (Cell){30, 30, 0}, 0, 20.5, 30.5);
        if (run / 2) {
            scene_submit(scene, &(Command){COMMAND_START_WALK, .point = {38.5, 33.5, 1}});
        } else {
            set(scene, "walkers.lure", "38,33");
        }
        advance(scene, 400);
        assert_int_equal(walker->state, WALKER_CHASING);
        assert_near(hypot(walker->body.position[0] - 38.5, walker->body.position[1] - 33.5), 1,
                    0.04);
        scene_submit(scene, &(Command){.kind = COMMAND_STOP_WALK});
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
        const Walker *walker = send(scene, 0, (Cell){1, 1, 0}, 0, 1.5, 1.5);
        advance(scene, 1);
        assert_int_equal(walker->state == WALKER_CHASING, CASES[i].sees);
        scene_destroy(scene);
    }
}

// By the dungeon's own cells, which the walkers never see.
static void check_step(const Scene *scene, const Walker *walker, Cell *last) {
    const double *at = walker->body.position;
    Cell cell = scene_dungeon_cell(scene, walker->body.span);
    assert_true(dungeon_is_floor(scene_dungeon(scene), cell));
    assert_true(fabs(at[0] - cell.x - 0.5) <= 0.5 && fabs(at[1] - cell.y - 0.5) <= 0.5);
    assert_true(at[2] >= spans_floor(scene->ground.spans, walker->body.span));
    for (int side = 0; side < SQUARE_SIDES && cell.z == last->z; side++) {
        const Edge edge = dungeon_edge(scene_dungeon(scene), *last, side);
        const bool is_barred = (edge & EDGE_WALL) || edge_is_shut(edge);
        assert_false(scene->settings.walkers.speed < 5 && is_barred &&
                     cell_equal(cell_beside(*last, side), cell));
    }
    *last = cell;
}

TEST(in_ten_minutes_none_enters_a_wall_or_walks_a_minute_without_getting_nearer) {
    enum { COUNT = 8 };
    static const char *const STYLES[] = {"rooms", "maze", "caves"};
    static const double SPEEDS[] = {1, 1, 1, 4, 100};
    int storey_changes = 0;
    for (int seed = 0; seed < 30; seed++) {
        Scene *scene = open_scene(
            "dungeon",
            "seed=%d dungeon.style=%s dungeon.size=32,26 dungeon.levels=%d dungeon.doors=%g "
            "walkers.count=%d walkers.brain=both walkers.speed=%g",
            seed, STYLES[seed % 3], 1 + seed % 2, seed % 4 * 0.15, COUNT, SPEEDS[seed % 5]);
        const Walkers *walkers = walkers_of(scene);
        Cell cells[COUNT] = {{0}};
        double least_left[COUNT] = {0};
        int fruitless[COUNT] = {0};
        for (int tick = 0; tick < 600 * TICKS_PER_SECOND; tick++) {
            advance(scene, 1);
            for (int i = 0; i < COUNT; i++) {
                const Walker *walker = &walkers->all[i];
                const int32_t storey = cells[i].z;
                cells[i].z = tick ? storey : -1;
                check_step(scene, walker, &cells[i]);
                storey_changes += tick && cells[i].z != storey;
                const double left = walker_way_left(walkers, walker);
                const bool gains = walker->state == WALKER_IDLE || walker->brain == BRAIN_FEELERS ||
                                   left < least_left[i] - 0.01;
                least_left[i] = gains ? left : least_left[i];
                fruitless[i] = gains ? 0 : fruitless[i] + 1;
                assert_true(fruitless[i] < 60 * TICKS_PER_SECOND);
            }
        }
        assert_true(walkers->arrivals[BRAIN_NAVIGATE] >= 20);
        scene_destroy(scene);
    }
    assert_true(storey_changes > 20);
}

TEST(on_hexagons_none_is_ever_under_the_ground_or_in_deep_water) {
    for (int seed = 0; seed < 6; seed++) {
        Scene *scene = open_scene("trolls", "seed=%d walkers.speed=%d", seed, 1 + seed * seed * 3);
        for (int tick = 0; tick < 1500; tick++) {
            advance(scene, 1);
            for (const Walker *walker = walkers_of(scene)->all;
                 walker < walkers_of(scene)->all + walkers_of(scene)->count; walker++) {
                Cell cell = walker->body.span;
                assert_true(hypot(walker->body.position[0] - lattice_centre_x(LATTICE_HEX, cell),
                                  walker->body.position[1] - lattice_centre_y(LATTICE_HEX, cell)) <
                            0.578);
                cell.z = (int32_t)walker->body.position[2];
                assert_int_equal(store_material(scene->ground.blocks, cell), BLOCK_AIR);
            }
        }
        assert_true(figure(scene, "/walkers/navigate_arrivals") > 0);
        scene_destroy(scene);
    }
}

TEST(a_body_passes_through_a_gap_of_one_hexagons_side) {
    Scene *scene =
        field("navigate", " ground.kind=hex ground.fill=0,0,0,60,60,3,stone;0,30,1,60,30,3,air");
    Walker *walker = send(scene, 0, (Cell){10, 30, 0}, 0, 16.5, 30.5 * HEX_ROW_PITCH);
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

TEST(the_storey_of_a_followed_troll_is_shown) {
    for (int number = 1; number <= 6; number++) {
        Scene *scene = open_scene("dungeon", "dungeon.levels=3 walkers.selected=%d", number);
        assert_int_equal(scene_shown_storey(scene),
                         scene_dungeon_cell(scene, walkers_of(scene)->all[number - 1].body.span).z +
                             1);
        assert_near(scene_first_camera(scene, 1).target.x,
                    walkers_of(scene)->all[number - 1].body.position[0], 1e-6);
        scene_destroy(scene);
    }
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

TEST(a_click_selects_a_troll_and_the_camera_follows) {
    Scene *scene = field("navigate", " walkers.count=3");
    const double *feet = walkers_of(scene)->all[2].body.position;
    scene_submit(scene,
                 &(Command){COMMAND_CLICK, .point = {feet[0] + 0.1, feet[1], feet[2] + 0.8}});
    assert_int_equal(scene_settings(scene)->walker_display.selected, 3);
    advance(scene, 200);
    assert_near(scene_first_camera(scene, 1).target.x, feet[0], 1e-6);
    scene_destroy(scene);
}

TEST(no_room_and_too_many_are_refused) {
    assert_contains(refusal_of("trolls", "ground.terrain=empty"), "no room for walkers");
    assert_contains(refusal_of("trolls", "ground.fill=0,0,0,35,35,0,stone;0,0,1,35,35,17,water"),
                    "no room for walkers");
    assert_contains(refusal_of("trolls", "walkers.count=100001"), "from 0 to 100000");
    assert_contains(refusal_of("trolls", "walkers.lure=36,2"), "outside");
    Scene *scene = open_scene(
        "trolls", "ground.terrain=empty ground.size=300,300,4 ground.fill=7,9,0,7,9,0,stone");
    assert_near(figure(scene, "/walkers/positions/29/1"), 9.5, 0);
    scene_destroy(scene);
}

TEST(either_brain_follows_a_lost_target_down_a_corridor) {
    for (int brain = 0; brain < 2; brain++) {
        Scene *scene = map_of("##############\n#............#\n##############\n",
                              brain ? "walkers.brain=feelers" : "walkers.brain=navigate");
        const Walker *walker = send(scene, 0, (Cell){1, 1, 0}, 0, 2.5, 1.5);
        set(scene, "walkers.lure", "11,1");
        advance(scene, 10);
        set(scene, "walkers.lure", "auto");
        ticks_until_idle(scene, walker);
        assert_near(walker->body.position[0], 11.5, 0.6);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(angles_agree_with_the_library),
          CASE(a_walker_starts_idle_and_walks_after_three_seconds),
          CASE(it_moves_a_cell_a_second_and_arrives_within_half_a_cell),
          CASE(it_turns_by_twice_the_time_step_of_the_angle_left),
          CASE(each_ray_is_two_cells_long_and_stops_it),
          CASE(after_a_hit_the_rays_are_ignored_for_five_seconds_of_walking),
          CASE(destinations_fill_the_range_around_home_and_stay_in_it),
          CASE(feelers_keep_their_destination_where_the_point_has_no_ground),
          CASE(feelers_are_held_up_in_a_pocket_that_a_navigating_walker_leaves),
          CASE(a_route_is_smoothed), CASE(it_plans_again_when_a_door_shuts_or_a_block_is_dug),
          CASE(it_falls_off_a_ledge_and_rises_with_a_block_built_under_it),
          CASE(a_span_split_under_a_body_moves_it_once),
          CASE(they_keep_out_of_deep_water_and_leave_it_when_it_rises),
          CASE(navigating_walkers_step_around_one_another),
          CASE(it_chases_what_it_sees_and_then_goes_to_where_that_was),
          CASE(sight_passes_no_wall_shut_door_or_diagonal_pair),
          CASE(in_ten_minutes_none_enters_a_wall_or_walks_a_minute_without_getting_nearer),
          CASE(on_hexagons_none_is_ever_under_the_ground_or_in_deep_water),
          CASE(a_body_passes_through_a_gap_of_one_hexagons_side),
          CASE(a_crowd_round_a_lure_keeps_its_distance),
          CASE(the_storey_of_a_followed_troll_is_shown),
          CASE(searches_take_turns_within_the_budget),
          CASE(a_click_selects_a_troll_and_the_camera_follows),
          CASE(no_room_and_too_many_are_refused),
          CASE(either_brain_follows_a_lost_target_down_a_corridor))
