#include "mesh/blocks.h"

#include "grid/row_mask.h"

static_assert((int)TILE_SIDE == (int)CHUNK_SIZE, "a tile of level 0 is a chunk");

// The chunks of a tile, from `first` up to and not including the result.
static Cell tile_chunks(const BlockStore *store, Tile tile, Cell *first) {
    const int32_t count = 1 << tile.level;
    *first = chunk_of(tile_origin(tile));
    return cell_min((Cell){first->x + count, first->y + count, first->z + count},
                    store->chunk_counts);
}

uint64_t block_tile_revision(const BlockStore *store, Tile tile, bool solids_only) {
    Cell first;
    const Cell end = tile_chunks(store, tile, &first);
    uint64_t latest = 0;
    for (int32_t z = first.z; z < end.z; z++) {
        for (int32_t y = first.y; y < end.y; y++) {
            for (int32_t x = first.x; x < end.x; x++) {
                const Chunk *chunk = &store->chunks[store_chunk_index(store, (Cell){x, y, z})];
                const uint64_t revision = solids_only ? chunk->solid_revision : chunk->any_revision;
                latest = MAX(latest, revision);
            }
        }
    }
    return latest;
}

// Copies `count` blocks from `start` on, all of one chunk.
static void copy_row(uint8_t *out, const BlockStore *store, Cell start, int32_t count) {
    const Chunk *chunk = &store->chunks[store_chunk_index(store, chunk_of(start))];
    const uint8_t *materials = chunk->materials;
    if (materials) {
        memcpy(out, materials + index_in_chunk(start), (size_t)count);
    } else {
        memset(out, chunk->uniform, (size_t)count);
    }
}

static void gather_exactly(BlockBox *box, const BlockView *view, Cell origin) {
    const BlockStore *store = view->store;
    for (int32_t z = 0; z < box->size.z + 2; z++) {
        for (int32_t y = 0; y < box->size.y + 2; y++) {
            const Cell start = {origin.x, origin.y + y - 1, origin.z + z - 1};
            uint8_t *row = box->rows[box_row(y, z)];
            if (cell_within(start, store->size) && start.z < view->cut) {
                row[0] = store_material(store, (Cell){start.x - 1, start.y, start.z});
                copy_row(row + 1, store, start, box->size.x);
                row[box->size.x + 1] =
                    store_material(store, (Cell){start.x + box->size.x, start.y, start.z});
            }
        }
    }
}

static void shrink_row(uint8_t *out, const uint8_t *blocks, int32_t count, int32_t level,
                       int32_t start_x) {
    const int32_t group = MIN(1 << level, CHUNK_SIZE);
    uint64_t filled = row_mask_in_range(blocks, CHUNK_SIZE, 1, UINT8_MAX) & row_mask_first(count);
    while (filled) {
        const int x = lowest_bit(filled);
        out[(start_x + x) >> level] = blocks[x];
        filled &= ~(row_mask_first(group) << (x & -group));
    }
}

// The border stays air, so that the tile has sides of its own and no gap opens toward a neighbour
// of another level.
static void gather_coarsely(BlockBox *box, const BlockView *view, Tile tile) {
    const BlockStore *store = view->store;
    const Cell origin = tile_origin(tile);
    const int32_t side = tile_side(tile);
    const Cell end = cell_min(
        (Cell){origin.x + side, origin.y + side, MIN(origin.z + side, view->cut)}, store->size);
    for (int32_t z = origin.z; z < end.z; z++) {
        for (int32_t y = origin.y; y < end.y; y++) {
            uint8_t *out = box->rows[box_row(1 + ((y - origin.y) >> tile.level),
                                             1 + ((z - origin.z) >> tile.level))];
            for (int32_t x = origin.x; x < end.x; x += CHUNK_SIZE) {
                uint8_t blocks[CHUNK_SIZE];
                copy_row(blocks, store, (Cell){x, y, z}, CHUNK_SIZE);
                shrink_row(out + 1, blocks, MIN(end.x - x, CHUNK_SIZE), tile.level, x - origin.x);
            }
        }
    }
}

static bool is_all_air(const BlockStore *store, Tile tile) {
    Cell first;
    const Cell end = tile_chunks(store, tile, &first);
    for (int32_t z = first.z; z < end.z; z++) {
        for (int32_t y = first.y; y < end.y; y++) {
            for (int32_t x = first.x; x < end.x; x++) {
                const Chunk *chunk = &store->chunks[store_chunk_index(store, (Cell){x, y, z})];
                if (chunk->materials || chunk->uniform != BLOCK_AIR) {
                    return false;
                }
            }
        }
    }
    return true;
}

// False if there is nothing to mesh.
static bool gather(BlockBox *box, const BlockView *view, Tile tile) {
    const Cell origin = tile_origin(tile);
    const Cell size = view->store->size;
    if (origin.z >= view->cut || is_all_air(view->store, tile)) {
        return false;
    }
    box->size = cell_min((Cell){((size.x - origin.x - 1) >> tile.level) + 1,
                                ((size.y - origin.y - 1) >> tile.level) + 1,
                                ((size.z - origin.z - 1) >> tile.level) + 1},
                         (Cell){TILE_SIDE, TILE_SIDE, TILE_SIDE});
    for (int32_t z = 0; z < box->size.z + 2; z++) {
        memset(&box->rows[box_row(0, z)], BLOCK_AIR, (size_t)(box->size.y + 2) * BOX_SIDE);
    }
    if (tile.level == 0) {
        gather_exactly(box, view, origin);
    } else {
        gather_coarsely(box, view, tile);
    }
    return true;
}

static bool draws_hexagons(const BlockView *view, Tile tile) {
    return view->store->lattice == LATTICE_HEX && tile.level == 0;
}

static void add_faces(Workbench *bench, const BlockView *view, Tile tile, const FaceJob *job) {
    (draws_hexagons(view, tile) ? mesh_hex_faces : mesh_cube_faces)(&bench->builder, job);
}

uint16_t *block_surfaces(const BlockStore *store) {
    enum { SAMPLES_A_SIDE = 64 };
    const Cell size = store->size;
    uint16_t *counts = NEW_ARRAY(uint16_t, (size_t)size.z + 1);
    for (int32_t y = 0; y < size.y; y += size.y / SAMPLES_A_SIDE + 1) {
        for (int32_t x = 0; x < size.x; x += size.x / SAMPLES_A_SIDE + 1) {
            int32_t height = size.z;
            while (height > 0 && store_material(store, (Cell){x, y, height - 1}) == BLOCK_AIR) {
                height--;
            }
            counts[height]++;
        }
    }
    return counts;
}

// The height that most ground has among the `scale` that are rounded up to `rounded`.
static int32_t usual_height(const BlockView *view, int32_t rounded, int32_t scale) {
    if (rounded >= view->cut && view->cut < view->store->size.z) {
        return MIN(rounded, view->cut);
    }
    int32_t usual = MIN(rounded, view->store->size.z);
    for (int32_t height = usual - 1; height > MAX(rounded - scale, 0); height--) {
        if (view->surfaces[height] > view->surfaces[usual]) {
            usual = height;
        }
    }
    return usual;
}

// Coarsening rounds heights up, and by more at each level. Lowering each layer's top to where most
// ground really lies keeps a plain or a sea from showing a ledge where two levels meet.
static void lower_to_true_heights(MeshBuilder *builder, const BlockView *view, Tile tile) {
    const int32_t scale = 1 << tile.level;
    int32_t drops[TILE_SIDE + 2] = {};
    for (int32_t layer = 1; layer < TILE_SIDE + 2; layer++) { // the box's border is layer 0
        const int32_t rounded = tile_origin(tile).z + (layer - 1) * scale;
        drops[layer] = (rounded - usual_height(view, rounded, scale)) * VERTEX_STEPS / scale;
    }
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        for (Quad *quad = builder->groups[facing]; quad < arrend(builder->groups[facing]); quad++) {
            for (int i = 0; i < 4; i++) {
                int16_t *height = &quad->corners[i].position[2];
                *height = (int16_t)(*height - drops[*height / VERTEX_STEPS]);
            }
        }
    }
}

static Mesh *finish(Workbench *bench, const BlockView *view, Tile tile, Surface surface,
                    bool moves) {
    const Cell origin = tile_origin(tile);
    const double scale = 1 << tile.level;
    const double pitch = lattice_row_pitch(view->store->lattice);
    const Point corner = {origin.x - scale, (origin.y - scale) * pitch, origin.z - scale};
    if (tile.level > 0 && view->surfaces) {
        lower_to_true_heights(&bench->builder, view, tile);
    }
    return builder_finish(&bench->builder,
                          (MeshPlace){surface, corner, {scale, scale * pitch, scale}, moves});
}

// Takes the blocks of `removed` out of `mask`, and says whether there were any.
static bool mask_remove(BoxMask *mask, const BoxMask *removed, Cell size) {
    uint64_t any = 0;
    for (int32_t z = 0; z < size.z + 2; z++) {
        for (int row = box_row(0, z); row < box_row(size.y + 2, z); row++) {
            mask->rows[row] &= ~removed->rows[row];
            any |= removed->rows[row];
        }
    }
    return any != 0;
}

TileMeshes mesh_solid_blocks(Workbench *bench, const BlockView *view, Tile tile) {
    TileMeshes result = {};
    if (!gather(&bench->box, view, tile)) {
        return result;
    }
    box_mask_select(&bench->drawn, &bench->box, BLOCK_FIRST_SOLID, UINT8_MAX);
    box_mask_select(&bench->other, &bench->box, view->looks->first_glass, view->looks->last_glass);
    if (view->looks->first_glass <= view->looks->last_glass &&
        mask_remove(&bench->drawn, &bench->other, bench->box.size)) {
        box_mask_select(&bench->hiding, &bench->box, BLOCK_FIRST_SOLID, UINT8_MAX);
        add_faces(bench, view, tile,
                  &(FaceJob){&bench->box, &bench->other, &bench->hiding, .flat = true});
        result.meshes[1] = finish(bench, view, tile, SURFACE_GLASS, false);
    }
    add_faces(bench, view, tile,
              &(FaceJob){&bench->box, &bench->drawn, &bench->drawn, .flat = false});
    result.meshes[0] = finish(bench, view, tile,
                              draws_hexagons(view, tile) ? SURFACE_HEXES
                              : view->looks->is_smooth   ? SURFACE_SMOOTH
                                                         : SURFACE_TILED,
                              false);
    return result;
}

// From here on the box holds pressures where it held water.
static void swap_in_pressures(Workbench *bench, const BlockStore *store, Tile tile) {
    const Cell origin = tile_origin(tile);
    const Cell size = bench->box.size;
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t y = 0; y < size.y; y++) {
            const int row = box_row(y + 1, z + 1);
            for (uint64_t left = bench->drawn.rows[row] >> 1 & row_mask_first(size.x); left;
                 left &= left - 1) {
                const int32_t x = lowest_bit(left);
                const Cell cell = {origin.x + (x << tile.level), origin.y + (y << tile.level),
                                   origin.z + (z << tile.level)};
                bench->box.rows[row][x + 1] = store_get(store, cell).pressure;
            }
        }
    }
}

// Meshes the water that arrived one way, and takes it out of the masks.
static void add_arrivals(Workbench *bench, const BlockView *view, Tile tile,
                         const uint8_t *arrivals, uint8_t way) {
    const Cell size = bench->box.size;
    for (int32_t z = 0; z < size.z + 2; z++) {
        for (int32_t y = 0; y < size.y + 2; y++) {
            const int row = box_row(y, z);
            bench->other.rows[row] = 0;
            if (bench->drawn.rows[row] && cell_within((Cell){0, y - 1, z - 1}, size)) {
                const uint8_t *ways = arrivals + index_in_chunk((Cell){0, y - 1, z - 1});
                bench->other.rows[row] =
                    bench->drawn.rows[row] & row_mask_in_range(ways, CHUNK_SIZE, way, way) << 1;
            }
        }
    }
    if (!mask_remove(&bench->drawn, &bench->other, size)) {
        return;
    }
    mask_remove(&bench->hiding, &bench->other, size);
    const int whole = VERTEX_STEPS / SLIDE_STEPS;
    FaceJob job = {&bench->box, &bench->other, &bench->other, true, {0, 0, (int8_t)whole}};
    if (way >= ARRIVED_FROM_SIDE) {
        const Lattice lattice = view->store->lattice;
        const Cell from = lattice_neighbour(lattice, (Cell){}, way - ARRIVED_FROM_SIDE);
        job.slide[0] = (int8_t)((lattice_centre_x(lattice, from) - 0.5) * whole);
        job.slide[1] = (int8_t)(from.y * whole);
        job.slide[2] = 0;
    }
    add_faces(bench, view, tile, &job);
}

Mesh *mesh_water_blocks(Workbench *bench, const BlockView *view, Tile tile, const LogicHost *host,
                        bool by_pressure) {
    if (!gather(&bench->box, view, tile)) {
        return nullptr;
    }
    const BlockStore *store = view->store;
    box_mask_select(&bench->drawn, &bench->box, BLOCK_WATER, BLOCK_WATER);
    // Water shows through glass, so only the materials before glass hide it.
    box_mask_select(&bench->hiding, &bench->box, BLOCK_WATER, view->looks->first_glass - 1);
    if (by_pressure) {
        swap_in_pressures(bench, store, tile);
    }
    const uint8_t *arrivals = host && tile.level == 0
                                  ? logic_host_arrivals(host, store_chunk_index(store, tile.place))
                                  : nullptr;
    for (int way = ARRIVED_FROM_ABOVE;
         arrivals && way < ARRIVED_FROM_SIDE + lattice_sides(store->lattice); way++) {
        add_arrivals(bench, view, tile, arrivals, (uint8_t)way);
    }
    add_faces(bench, view, tile,
              &(FaceJob){&bench->box, &bench->drawn, &bench->hiding, .flat = true});
    return finish(bench, view, tile, SURFACE_WATER, arrivals != nullptr);
}
