// The person on foot.
#include "grid/route.h"
#include "sim/terrain/materials.h"
#include "support/commands.h"
#include "support/dungeons.h"
#include "systems/person/panel.h"

static Scene *on_foot(Scene *scene) {
    start_walk(scene, AT_THE_START);
    assert_non_null(scene->person);
    return scene;
}

// The caller frees it.
static PersonPanel *panel_of(Scene *scene) {
    Status status;
    scene_inspect(scene, nullptr, &status); // as before any description, to settle what is shown
    return PERSON_SYSTEM.describe(scene_state(scene, &PERSON_SYSTEM));
}

static MapMark mark_east_by(const PersonPanel *panel, int cells) {
    return panel->cells[MINIMAP_REACH * panel->extent.width + MINIMAP_REACH + cells].mark;
}

TEST(one_slides_along_a_wall_and_no_stride_passes_it) {
    Scene *scene = on_foot(open_scene(
        write_text("m.txt", "+-+-+-+-+\n|@      |\n+-+-+-+-+\n|       |\n+-+-+-+-+\n"), PLAIN));
    walk(scene, 2, 2, 20);
    assert_near(scene->person->position[0], 2.5, 0.01);
    assert_near(scene->person->position[1], 1 - BODY_RADIUS, 0.01);
    walk(scene, 300, 1000, 1);
    assert_true(cell_equal(scene->person->span, (Cell){3, 0, 0}));
    scene_destroy(scene);
}

// Each step of a random stagger must be one that the plan allows.
TEST(no_walk_ever_crosses_a_wall_or_leaves_its_span) {
    static const char *const SCENES[][2] = {{"dungeon", "dungeon.levels=2 dungeon.size=20,20"},
                                            {"maze", "dungeon.loops=1"},
                                            {"caves", "dungeon.levels=2"},
                                            {"water-blocks", "water.spring_rate=0"}};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Scene *scene =
            on_foot(open_scene(SCENES[seed % 4][0], "seed=%d %s", (int)seed, SCENES[seed % 4][1]));
        SpanMap *spans = scene->ground->spans;
        RouteFinder *finder = route_finder_create(spans, PERSON_GAIT);
        Random random = {seed};
        for (int i = 0; i < 400; i++) {
            const Cell before = scene->person->span;
            const double angle = random_below(&random, 628) / 100.0;
            const double length = random_below(&random, 200) / 100.0;
            walk(scene, length * cos(angle), length * sin(angle), 1);
            const Body *body = scene->person;
            const Cell under =
                lattice_cell_at(spans_lattice(spans), body->position[0], body->position[1]);
            assert_true(under.x == body->span.x && under.y == body->span.y);
            assert_true(body->position[2] * SPAN_UNIT >= spans_get(spans, body->span)->floor);
            if (scene->ground->has_rooms) {
                assert_in_range(route_find(finder, before, body->span, nullptr) + 1, 1,
                                2 * length + 3);
            }
        }
        route_finder_destroy(finder);
        scene_destroy(scene);
    }
}

static void follow_route(Scene *scene, Cell goal) {
    RouteFinder *finder = route_finder_create(scene->ground->spans, ROUTE_GAIT);
    Cell *path = nullptr;
    assert_true(route_find(finder, scene->person->span,
                           dungeon_ground_span(dungeon_ground(scene), goal), &path) >= 0);
    for (ptrdiff_t i = 0; i < arrlen(path); i++) {
        for (int step = 0; step < 16; step++) { // a little to one side, to get round a column
            const Point way = {path[i].x + 0.52 - scene->person->position[0],
                               path[i].y + 0.49 - scene->person->position[1], 0};
            const double share = fmin(0.2 / fmax(point_length(way), 1e-9), 1);
            walk(scene, way.x * share, way.y * share, 1);
        }
    }
    arrfree(path);
    route_finder_destroy(finder);
}

TEST(one_can_walk_from_the_entrance_down_the_stairs_to_the_exit) {
    static const char *const STYLES[] = {"dungeon", "maze", "caves"};
    for (int seed = 0; seed < 6; seed++) {
        Scene *scene = on_foot(open_scene(
            STYLES[seed % 3], "seed=%d dungeon.size=24,20 dungeon.levels=3 dungeon.locks=0", seed));
        const Dungeon *dungeon = dungeon_of(scene);
        follow_route(scene, dungeon->exit);
        assert_true(cell_equal(cell_under(scene, scene->person), dungeon->exit));
        follow_route(scene, dungeon->entrance);
        assert_true(cell_equal(cell_under(scene, scene->person), dungeon->entrance));
        scene_destroy(scene);
    }
}

TEST(a_locked_door_needs_its_key_and_the_minimap_fills_in) {
    Scene *scene = open_scene(write_text("m.txt", "#########\n#..@....#\n#########\n"), PLAIN);
    dungeon_set_edge(dungeon_of(scene), (Cell){4, 1, 0}, SIDE_RIGHT,
                     DOOR_LOCKED | 2 << EDGE_KEY_SHIFT);
    dungeon_cell(dungeon_of(scene), (Cell){1, 1, 0})->feature = FEATURE_KEY + 1;
    walk(on_foot(scene), 4, 0, 40);
    assert_int_equal(scene->person->span.x, 4);
    PersonPanel *panel = panel_of(scene);
    const uint32_t blue = KEY_COLOURS[1].srgb;
    assert_contains(panel->message, "needs the blue key");
    for (int side = 0; side < SQUARE_SIDES; side++) {
        assert_int_equal(mark_east_by(panel, 0).doors[side], side == SIDE_RIGHT ? blue : 0);
    }
    assert_int_equal(mark_east_by(panel, -3).floor, blue);
    assert_int_equal(mark_east_by(panel, 1).floor, 0);
    free(panel);
    walk(scene, -4, 0, 40);
    walk(scene, 4, 0, 40);
    panel = panel_of(scene);
    assert_string_equal(panel->keys, "blue");
    assert_int_equal(scene->person->span.x, 5);
    assert_int_equal(mark_east_by(panel, 2).floor, MAP_FLOOR);
    free(panel);
    scene_destroy(scene);
}

static Status status_of(Scene *scene) {
    Status status;
    scene_inspect(scene, nullptr, &status);
    return status;
}

static void check_told(Scene *scene, const char *message, const char *room) {
    PersonPanel *panel = panel_of(scene);
    assert_contains(panel->message, message);
    assert_string_equal(panel->room, room);
    free(panel);
}

TEST(traps_spring_chests_open_and_the_goal_sums_the_walk_up) {
    Scene *scene = on_foot(open_scene(
        write_text(
            "w.dungeon",
            "{\"diorama_dungeon\": 1, \"levels\": [{\"cells\": [\"........\", \"#####.\"]}],"
            "\"entrance\": [0, 0, 1], \"exit\": [5, 1, 1], \"features\": [{\"at\": [2, 0, 1], "
            "\"kind\": \"trap\"}, {\"at\": [5, 1, 1], \"kind\": \"way down\"}], \"rooms\": "
            "[{\"name\": "
            "\"Vault\", \"cells\": [[6, 0, 1]]}], \"props\": [{\"kind\": \"treasure_chest\", "
            "\"at\": [7, 0, 1], \"solid\": true}]}"),
        PLAIN));
    walk(scene, 1.7, 0, 17);
    check_told(scene, "A trap!", "");
    assert_true(scene->person->position[0] < 1.3);
    walk(scene, 6, 0, 50); // it springs only once
    check_told(scene, "Inside you find", "Vault");
    assert_int_equal(scene->person->span.x, 6);
    walk(scene, -1.17, 0, 10);
    assert_string_equal(status_of(scene).walk.summary, "");
    walk(scene, 0, 1, 10);
    assert_contains(status_of(scene).walk.summary,
                    "Rooms entered: 1 of 1\nChests opened: 1 of 1\nTraps sprung: 1 of 1");
    stop_walk(scene);
    walk(on_foot(scene), 0, 0.1, 2);
    assert_string_equal(status_of(scene).walk.summary, "");
    scene_destroy(scene);
}

TEST(the_whole_map_holds_just_what_has_been_seen) {
    char row[128] = "@";
    memset(row + 1, '.', 99);
    Scene *scene = on_foot(open_scene(write_text("m.txt", row), "map.dialect=roguelike"));
    walk(scene, 40, 0, 200);
    scene_submit(scene, &(Command){.verb = VERB_TOGGLE_MAP});
    PersonPanel *panel = panel_of(scene);
    assert_true(panel->is_whole_map && panel->extent.first.x == 0 && panel->extent.height == 1);
    assert_in_range(panel->extent.width, 40 + MINIMAP_REACH, 42 + MINIMAP_REACH);
    free(panel);
    scene_destroy(scene);
}

TEST(leaving_the_walk_shows_the_storey_that_one_was_on) {
    Scene *scene =
        on_foot(open_scene("dungeon", "dungeon.levels=2 dungeon.locks=0 dungeon.props=0"));
    follow_route(scene, dungeon_of(scene)->exit);
    stop_walk(scene);
    assert_int_equal(dungeon_options(scene_settings(scene))->display.level, 2);
    scene_destroy(scene);
}

TEST(a_troll_keeps_out_of_ones_face) {
    Scene *scene = on_foot(
        open_scene(write_text("m.txt", "@...........\n"), "map.dialect=roguelike walkers.count=1"));
    advance(scene, 600);
    walk(scene, 0.8, 0, 8);
    advance(scene, 30);
    assert_true(figure(scene, "/walkers/positions/0/0") - scene->person->position[0] > 0.7);
    scene_destroy(scene);
}

TEST(one_climbs_a_block_not_two_and_is_lifted_by_building) {
    Scene *scene = open_scene("water-blocks",
                              "ground.kind=cube ground.terrain=empty ground.size=6,1,8 "
                              "ground.fill=0,0,0,5,0,0,stone;2,0,1,5,0,1,stone;4,0,2,5,0,3,stone");
    start_walk(scene, (Point){0.5, 0.5, 1});
    walk(scene, 6, 0, 30);
    assert_int_equal(scene->person->span.x, 3);
    assert_near(scene->person->position[2], 2, 0);
    set_block(scene, (Cell){3, 0, 2}, BLOCK_STONE);
    assert_near(scene->person->position[2], 3, 0);
    walk(scene, -4, 0, 40);
    assert_near(scene->person->position[2], 1, 0);
    scene_destroy(scene);
}

RUN_TESTS(CASE(one_slides_along_a_wall_and_no_stride_passes_it),
          CASE(no_walk_ever_crosses_a_wall_or_leaves_its_span),
          CASE(one_can_walk_from_the_entrance_down_the_stairs_to_the_exit),
          CASE(a_locked_door_needs_its_key_and_the_minimap_fills_in),
          CASE(traps_spring_chests_open_and_the_goal_sums_the_walk_up),
          CASE(the_whole_map_holds_just_what_has_been_seen),
          CASE(leaving_the_walk_shows_the_storey_that_one_was_on),
          CASE(a_troll_keeps_out_of_ones_face),
          CASE(one_climbs_a_block_not_two_and_is_lifted_by_building))
