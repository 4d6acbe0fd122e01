// The light that is baked into a dungeon's meshes.
#include "support/promises.h"
#include "systems/dungeon/state.h"

static uint8_t red_light_at(const Mesh *mesh, double x, double y) {
    const MeshMap *map = &mesh->map;
    return map->texels[(int)((y - map->top) / map->texel_size) * map->width +
                       (int)((x - map->left) / map->texel_size)][0];
}

TEST(torchlight_stops_at_thin_walls_and_shut_doors) {
    Error error;
    Dungeon *dungeon = dungeon_create(4, 1, 1, &error);
    for (int32_t x = 0; x < 4; x++) {
        map_set_ground(dungeon, (Cell){x, 0, 0}, GROUND_FLOOR);
    }
    dungeon_enclose(dungeon);
    dungeon_wear(dungeon, bundled_theme(0));
    dungeon_cell(dungeon, (Cell){1, 0, 0})->marks = LINK_UP;
    Workbench *bench = NEW(Workbench);
    static const Edge EDGES[] = {EDGE_WALL, DOOR_PLAIN, DOOR_PLAIN | EDGE_OPENED, DOOR_PORTCULLIS};
    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        dungeon_set_edge(dungeon, (Cell){1, 0, 0}, SIDE_RIGHT, EDGES[i]);
        const TileMeshes tile =
            mesh_dungeon_tile(bench, &(DungeonView){.dungeon = dungeon}, (Tile){});
        assert_true(red_light_at(tile.meshes[0], 1.9, 0.5) > 100);
        assert_int_equal(red_light_at(tile.meshes[0], 2.1, 0.5) > 0, i >= 2);
        for (int k = 0; k < TILE_MESHES; k++) {
            mesh_release(tile.meshes[k]);
        }
    }
    builder_free(&bench->builder);
    free(bench);
    dungeon_destroy(dungeon);
}

RUN_TESTS(CASE(torchlight_stops_at_thin_walls_and_shut_doors))
