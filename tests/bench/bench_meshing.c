// Meshing from raw bytes to finished vertices on one thread, beside stb_voxel_render.
#include <stb_perlin.h>
#include <stdio.h>

#include "mesh/tile.h"
#include "peer_stb_voxel.h"
#include "timing.h"

enum { RUNS = 301, PEER_BUFFER = 64 << 20 };

// Grass over soil over stone.
static uint8_t hills(int x, int y, int z) {
    const int height =
        (int)(30 + 22 * stb_perlin_fbm_noise3((float)x / 40, (float)y / 40, 0.5F, 2, 0.5F, 3));
    return z > height ? 0 : z == height ? 1 : z > height - 3 ? 2 : 3;
}

static uint8_t caves(int x, int y, int z) {
    return stb_perlin_noise3((float)x / 9.3F, (float)y / 9.3F, (float)z / 9.3F, 0, 0, 0) > 0
               ? (uint8_t)(1 + z / 8 % 3)
               : 0;
}

static int64_t exposed_faces(const BlockBox *box, Lattice lattice) {
    int64_t count = 0;
    const Cell size = box->size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        for (int side = -2; box->rows[box_row(cell.y + 1, cell.z + 1)][cell.x + 1] &&
                            side < lattice_sides(lattice);
             side++) {
            const Cell next =
                side < 0 ? cell_raised(cell, 2 * side + 3) : lattice_neighbour(lattice, cell, side);
            count += !box->rows[box_row(next.y + 1, next.z + 1)][next.x + 1];
        }
    }
    return count;
}

static uint32_t mesh_ours(Workbench *bench, Lattice lattice) {
    box_mask_select(&bench->drawn, &bench->box, 1, UINT8_MAX);
    (lattice == LATTICE_HEX ? mesh_hex_faces : mesh_cube_faces)(
        &bench->builder, &(FaceJob){&bench->box, &bench->drawn, &bench->drawn, .flat = false});
    Mesh *mesh = builder_finish(&bench->builder, (MeshPlace){.cell = UNIT_CELL});
    const uint32_t quads = mesh_quad_count(mesh);
    mesh_release(mesh);
    return quads;
}

static void compare(const char *name, uint8_t (*shape)(int, int, int), int side) {
    Workbench *bench = NEW(Workbench);
    BlockBox *lighting = NEW(BlockBox);
    void *buffer = memory_resize(nullptr, PEER_BUFFER);
    bench->box.size = (Cell){side, side, side};
    for (int i = 0; i < BOX_ROWS * BOX_SIDE; i++) {
        const uint8_t block =
            shape(i % BOX_SIDE, i / BOX_SIDE % BOX_SIDE, i / BOX_ROWS + (BOX_MAX_INNER - side) / 2);
        bench->box.rows[i / BOX_SIDE][i % BOX_SIDE] = block;
        lighting->rows[i / BOX_SIDE][i % BOX_SIDE] = block ? 0 : 255;
    }
    double times[3][RUNS];
    int64_t quads[3];
    for (int run = 0; run < RUNS; run++) {
        for (int who = 0; who < 3; who++) {
            const double start = clock_seconds();
            quads[who] =
                who == 2 ? peer_stb_voxel_mesh(&bench->box, lighting->rows[0], buffer, PEER_BUFFER)
                         : (int)mesh_ours(bench, (Lattice)who);
            times[who][run] = 1e6 * (clock_seconds() - start);
        }
    }
    const double cubes = median_of(times[0], RUNS);
    const double hexes = median_of(times[1], RUNS);
    const double peer = median_of(times[2], RUNS);
    printf("%s %d^3: cubes %.0f us (%ld quads), stb_voxel_render %.0f us (%ld quads), %.1fx; a "
           "face: cubes %.1f ns, hexes %.1f ns\n",
           name, side, cubes, (long)quads[0], peer, (long)quads[2], peer / cubes,
           1000 * cubes / (double)exposed_faces(&bench->box, LATTICE_SQUARE),
           1000 * hexes / (double)exposed_faces(&bench->box, LATTICE_HEX));
    builder_free(&bench->builder);
    free(buffer);
    free(lighting);
    free(bench);
}

int main(void) {
    compare("hills", hills, BOX_MAX_INNER);
    compare("hills", hills, TILE_SIDE);
    compare("caves", caves, BOX_MAX_INNER);
    return 0;
}
