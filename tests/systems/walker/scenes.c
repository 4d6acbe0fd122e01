// What must hold of trolls in whole scenes, on any ground.
#include "sim/terrain/materials.h"
#include "support/commands.h"
#include "support/dungeons.h"
#include "support/trolls.h"

// By the dungeon's own cells, which the walkers never see.
static void check_step(const Scene *scene, const Walker *walker, Cell *last) {
    const double *at = walker->body.position;
    Cell cell = cell_under(scene, &walker->body);
    assert_true(dungeon_is_floor(dungeon_of(scene), cell));
    assert_true(fabs(at[0] - cell.x - 0.5) <= 0.5 && fabs(at[1] - cell.y - 0.5) <= 0.5);
    assert_true(at[2] >= spans_floor(scene->ground->spans, walker->body.span));
    for (int side = 0; side < SQUARE_SIDES && cell.z == last->z; side++) {
        const Edge edge = dungeon_edge(dungeon_of(scene), *last, side);
        const bool is_barred = (edge & EDGE_WALL) || edge_is_shut(edge);
        assert_false(walker_options(scene_settings(scene))->rules.speed < 5 && is_barred &&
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
        Cell cells[COUNT] = {{}};
        double least_left[COUNT] = {};
        int fruitless[COUNT] = {};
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
                assert_int_equal(store_material(scene->ground->blocks->store, cell), BLOCK_AIR);
            }
        }
        assert_true(figure(scene, "/walkers/navigate_arrivals") > 0);
        scene_destroy(scene);
    }
}

TEST(the_storey_of_a_followed_troll_is_shown) {
    for (int number = 1; number <= 6; number++) {
        Scene *scene = open_scene("dungeon", "dungeon.levels=3 walkers.selected=%d", number);
        assert_int_equal(dungeon_shown_storey(dungeon_ground(scene)),
                         cell_under(scene, &walkers_of(scene)->all[number - 1].body).z + 1);
        assert_near(scene_first_camera(scene, 1).target.x,
                    walkers_of(scene)->all[number - 1].body.position[0], 1e-6);
        scene_destroy(scene);
    }
}

TEST(a_click_selects_a_troll_and_the_camera_follows) {
    Scene *scene = field("navigate", " walkers.count=3");
    const double *feet = walkers_of(scene)->all[2].body.position;
    click(scene, (Point){feet[0] + 0.1, feet[1], feet[2] + 0.8});
    assert_int_equal(walker_options(scene_settings(scene))->selected, 3);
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

RUN_TESTS(CASE(in_ten_minutes_none_enters_a_wall_or_walks_a_minute_without_getting_nearer),
          CASE(on_hexagons_none_is_ever_under_the_ground_or_in_deep_water),
          CASE(the_storey_of_a_followed_troll_is_shown),
          CASE(a_click_selects_a_troll_and_the_camera_follows),
          CASE(no_room_and_too_many_are_refused))
