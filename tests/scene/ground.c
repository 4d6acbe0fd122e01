// When a dungeon changes its shape, all that stands on it or is worked out from it follows.
#include "support/commands.h"
#include "support/dungeons.h"
#include "support/trolls.h"
#include "systems/route/state.h"

// A ring, and a vault behind a secret door for the players' copy to lack.
static const char RING[] = "###########\n"
                           "#<.....>%.#\n"
                           "#.#####.###\n"
                           "#.......###\n"
                           "###########\n";
static const Cell MIDDLE = {4, 1, 0};
static const Cell BEYOND = {5, 1, 0};

static Scene *open_ring(const char *options) {
    return open_scene(write_text("ring.txt", RING),
                      "map.legend=%%=secret route.show=on dungeon.heat_map=on %s", options);
}

// A wall belongs to the columns on both of its sides.
static void announce(Scene *scene, Cell cell) {
    dungeon_mark_changed(dungeon_of(scene), cell);
    scene_ground_changed(scene, cell.x, cell.y, GROUND_RESHAPED);
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Cell next = cell_beside(cell, side);
        scene_ground_changed(scene, next.x, next.y, GROUND_RESHAPED);
    }
}

static void turn_to_rock(Scene *scene, Cell cell) {
    DungeonCell *here = dungeon_cell(dungeon_of(scene), cell);
    *here = (DungeonCell){GROUND_ROCK};
    dungeon_set_edge(dungeon_of(scene), cell, SIDE_DOWN, 0);
    dungeon_enclose(dungeon_of(scene));
    announce(scene, cell);
}

static void add_wall(Scene *scene, Cell cell) {
    dungeon_set_edge(dungeon_of(scene), cell, SIDE_RIGHT, EDGE_WALL);
    announce(scene, cell);
}

static void assert_stands_beside(const Scene *scene, const Body *body, Cell rock) {
    assert_true(dungeon_is_floor(dungeon_of(scene), cell_under(scene, body)));
    assert_near(hypot(body->position[0] - rock.x - 0.5, body->position[1] - rock.y - 0.5), 1, 1e-9);
}

TEST(whoever_stood_where_rock_now_is_moves_to_the_nearest_floor) {
    Scene *scene = open_ring("walkers.count=2");
    const Walker *caught = send_troll(scene, 0, MIDDLE, 0, 7.5, 1.5);
    const Walker *clear = send_troll(scene, 1, (Cell){1, 1, 0}, 0, 7.5, 1.5);
    start_walk(scene, (Point){4.5, 1.5, 0});
    assert_true(cell_equal(cell_under(scene, scene->person), MIDDLE));
    turn_to_rock(scene, MIDDLE);
    assert_stands_beside(scene, &caught->body, MIDDLE);
    assert_stands_beside(scene, scene->person, MIDDLE);
    assert_near(clear->body.position[0], 1.5, 0);
    stop_walk(scene);
    ticks_until_idle(scene, clear);
    assert_int_equal(clear->body.span.x, 7); // by the other way round
    scene_destroy(scene);
}

TEST(a_new_wall_stops_the_person) {
    Scene *scene = open_ring("");
    start_walk(scene, (Point){4.5, 1.5, 0});
    add_wall(scene, MIDDLE);
    walk(scene, 2, 0, 20);
    assert_near(scene->person->position[0], 5 - BODY_RADIUS, 0.01);
    scene_destroy(scene);
}

typedef struct Seen {
    uint64_t signature; // of the picture
    uint8_t heat;       // beyond the middle
    bool is_middle_open;
} Seen;

static Seen look_at(Scene *scene) {
    Stage stage = stage_of(scene);
    const DungeonGround *ground = dungeon_ground(scene);
    const Seen seen = {stage.signature,
                       ground->storeys[0].heat[dungeon_index_in_level(ground->shown, BEYOND)],
                       dungeon_leads_on(ground->shown, BEYOND, SIDE_LEFT)};
    stage_free(&stage);
    return seen;
}

static void check_change(void (*change)(Scene *, Cell), bool for_players, int floor_lost) {
    Scene *scene = open_ring(for_players ? "dungeon.player_view=on" : "");
    Route *route = scene_state(scene, &ROUTE_SYSTEM);
    const Seen before = look_at(scene);
    const double floor_cells = figure(scene, "/dungeon/floor_cells");
    assert_int_equal(dungeon_ground(scene)->shown != dungeon_of(scene), for_players);
    assert_true(before.is_middle_open);
    assert_int_equal(figure(scene, "/dungeon/loops"), 1);
    assert_near(figure(scene, "/dungeon/main_route"), 6, 1e-6);
    assert_near(figure(scene, "/route/length"), 6, 1e-6);
    assert_near(route_way_shown(route)->length, 6, 1e-6);

    change(scene, MIDDLE);
    const Seen after = look_at(scene);
    assert_false(after.is_middle_open);
    assert_int_not_equal(after.signature, before.signature);
    assert_true(after.heat > before.heat);
    assert_int_equal(figure(scene, "/dungeon/floor_cells"), floor_cells - floor_lost);
    assert_int_equal(figure(scene, "/dungeon/loops"), 0);
    assert_near(figure(scene, "/dungeon/main_route"), 10, 1e-6);
    assert_near(figure(scene, "/route/length"), 10, 1e-6);
    assert_near(route_way_shown(route)->length, 10, 1e-6);
    scene_destroy(scene);
}

TEST(the_census_the_route_the_heat_map_and_the_players_copy_follow) {
    for (int for_players = 0; for_players < 2; for_players++) {
        check_change(turn_to_rock, for_players, 1);
        check_change(add_wall, for_players, 0);
    }
}

TEST(they_follow_back_when_an_earlier_state_is_restored) {
    Scene *scene = open_ring("dungeon.player_view=on");
    Scene *untouched = open_ring("dungeon.player_view=on");
    Packed packed = scene_pack(scene, PACK_QUICKLY);
    turn_to_rock(scene, MIDDLE);
    assert_false(look_at(scene).is_middle_open);
    assert_near(figure(scene, "/route/length"), 10, 1e-6);
    scene_restore(scene, packed);
    assert_same(scene, untouched);
    assert_true(look_at(scene).is_middle_open);
    assert_int_equal(look_at(scene).heat, look_at(untouched).heat);
    arrfree(packed.data);
    scene_destroy(scene);
    scene_destroy(untouched);
}

RUN_TESTS(CASE(whoever_stood_where_rock_now_is_moves_to_the_nearest_floor),
          CASE(a_new_wall_stops_the_person),
          CASE(the_census_the_route_the_heat_map_and_the_players_copy_follow),
          CASE(they_follow_back_when_an_earlier_state_is_restored))
