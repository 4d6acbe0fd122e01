// What a game master's map has, and where a walk starts.
#include <stdio.h>

#include "support/dungeons.h"
#include "systems/dungeon/mesh/parts.h"
#include "systems/dungeon/state.h"

#define HALL(middle)                                                                               \
    "#########\n#.......#\n#.......#\n#<.." middle "...+>\n#.......#\n#.......#\n#########\n"

// From the middle of the hall to that of the only number's disc.
static double number_offset(const char *map) {
    Scene *scene = open_scene(write_text("hall.txt", map), PLAIN);
    Workbench *bench = NEW(Workbench);
    const DungeonView view = {.dungeon = dungeon_of(scene), .has_numbers = true};
    const TileMeshes tile = mesh_dungeon_tile(bench, &view, (Tile){});
    Box disc = BOX_EMPTY;
    for (int k = 0; k < TILE_MESHES; k++) {
        const Mesh *mesh = tile.meshes[k];
        for (size_t i = 0; mesh && i < mesh_quad_count(mesh); i++) {
            const Vertex *corner = &mesh->quads[i].corners[0];
            const Point at = point_scale((Point){corner->position[0], corner->position[1], 0},
                                         1.0 / VERTEX_STEPS);
            disc = corner->material == MARK_PAPER ? box_union(disc, (Box){at, at}) : disc;
        }
        mesh_release(tile.meshes[k]);
    }
    builder_free(&bench->builder);
    free(bench);
    scene_destroy(scene);
    return point_length(
        point_sub(point_scale(point_add(disc.low, disc.high), 0.5), (Point){4.5, 3.5, 0}));
}

TEST(a_rooms_number_steps_aside_for_a_trap) {
    assert_near(number_offset(HALL(".")), 0, 0.2);
    assert_near(number_offset(HALL("^")), 1, 0.2);
}

TEST(a_walk_starts_toward_the_door_ahead_unless_it_is_secret) {
    static const struct {
        const char *map;
        double yaw;
    } CASES[] = {{HALL("."), 270},
                 {"#####\n##>##\n##+##\n#...#\n#...#\n#.<.#\n#####\n", 0},
                 {"#####\n##>##\n##S##\n#...#\n#...#\n#.<.#\n#####\n", NAN}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = open_scene(write_text("hall.txt", CASES[i].map), PLAIN);
        const double yaw = scene->ground->calls->entrance_yaw(scene->ground->state);
        assert_true(isnan(CASES[i].yaw) ? isnan(yaw) : yaw == CASES[i].yaw);
        scene_destroy(scene);
    }
}

TEST(no_troll_starts_by_the_entrance) {
    for (int seed = 1; seed <= 20; seed++) {
        Scene *scene = open_scene("dungeon", "seed=%d", seed);
        const Cell entrance = dungeon_of(scene)->entrance;
        for (int troll = 0; troll < figure(scene, "/walkers/count"); troll++) {
            char x[48];
            char y[48];
            snprintf(x, sizeof x, "/walkers/positions/%d/0", troll);
            snprintf(y, sizeof y, "/walkers/positions/%d/1", troll);
            assert_true(hypot(figure(scene, x) - entrance.x, figure(scene, y) - entrance.y) > 4);
        }
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(a_rooms_number_steps_aside_for_a_trap),
          CASE(a_walk_starts_toward_the_door_ahead_unless_it_is_secret),
          CASE(no_troll_starts_by_the_entrance))
