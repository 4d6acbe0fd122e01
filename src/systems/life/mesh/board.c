// What Life stands on, and the density that is painted there from afar.
#include "grid/row_mask.h"
#include "mesh/shapes.h"
#include "systems/life/mesh/cubes.h"

enum { DENSITY_MAX_TEXELS = 1024, BLOCK_BITS = 3 };

constexpr double BOARD_TOP = -0.03125; // a patch of shading lies over it, at 0

// A power of two that lets a vertex reach across the board.
static double board_scale(Point size) {
    return exp2(ceil(log2(fmax(fmax(size.x, fmax(size.y, size.z)) / 250, 1))));
}

Mesh *mesh_life_board(MeshBuilder *builder, const LifeView *view) {
    const LifeArea area = view->board;
    const Box bounds = life_plan_bounds(view, area);
    const Point size = point_sub(bounds.high, bounds.low);
    if (life_has_board(view)) {
        const double scale = board_scale(size);
        shape_box((Brush){builder, LIFE_BOARD_EDGE, .top_material = view->is_hex ? 0 : LIFE_BOARD},
                  (Point){0, 0, -1.25},
                  (Point){size.x / scale, size.y / scale, view->is_model ? 0 : BOARD_TOP});
        return builder_finish(
            builder, (MeshPlace){SURFACE_SMOOTH, bounds.low, {scale, scale, 1}, false, "board"});
    }
    // The outlines of four sides make a whole cube, slightly smaller than a live one, which hides
    // it.
    const Brush brush = {builder, LIFE_CAGE, .skip = SKIP_TOP | SKIP_BOTTOM};
    const Point inset = point_scale(UNIT_CELL, 1.0 / 32);
    for (int64_t y = 0; view->is_caged && y < area.end[1] - area.low[1]; y++) {
        for (int64_t x = 0; x < area.end[0] - area.low[0]; x++) {
            const Point corner = life_cell_point(view, x, y);
            shape_box(brush, point_add(corner, inset),
                      point_sub(point_add(corner, UNIT_CELL), inset));
        }
    }
    return builder_finish(builder,
                          (MeshPlace){SURFACE_LINES, bounds.low, UNIT_CELL, false, "board"});
}

// Cells counted into squares of the plan, 2^shift a side.
typedef struct Tally {
    const LifeView *view;
    int shift;
    int64_t first[2];
    int32_t width, height;
    uint32_t *counts;
} Tally;

// Each byte becomes the number of its bits that are set.
static uint64_t count_by_bytes(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
}

// Counts in blocks of 8 by 8 where the squares are at least that large, and else cell by cell.
static void count_tile(const Tally *tally, LifeTileView tile) {
    const int side = tally->shift >= BLOCK_BITS ? 1 << BLOCK_BITS : 1;
    for (int y = 0; y < LIFE_TILE; y += side) {
        uint64_t counts = side == 1 ? life_tile_cells(tile, y) : 0;
        for (int row = 0; side > 1 && row < side; row++) {
            counts += count_by_bytes(tile.now[life_row(y + row)]);
        }
        const int64_t top = tile.area.low[1] + y;
        const int64_t left = tile.area.low[0] - (tally->view->is_hex ? top >> 1 : 0);
        const int64_t v =
            ((tally->view->is_hex ? (int64_t)floor((double)top * HEX_ROW_PITCH) : top) >>
             tally->shift) -
            tally->first[1];
        while (counts && v >= 0 && v < tally->height) {
            const int x = lowest_bit(counts) & -side;
            const uint64_t count = counts >> x & row_mask_first(side);
            const int64_t u = ((left + x) >> tally->shift) - tally->first[0];
            if (u >= 0 && u < tally->width) {
                tally->counts[v * tally->width + u] += (uint32_t)count;
            }
            counts ^= count << x;
        }
    }
}

static void paint(MeshMap *map, const Tally *tally) {
    Palette palette;
    life_palette_init(&palette);
    const float *dead = palette.materials[LIFE_BOARD].colour;
    const float *alive = palette.materials[LIFE_FIRST_AGE + 5].colour;
    uint8_t shades[256][4] = {{}};
    for (int i = 0; i < 256; i++) { // a lone glider must still show
        const float share = i ? 0.15F + 0.85F * sqrtf((float)i / 255) : 0;
        float colour[3];
        for (int channel = 0; channel < 3; channel++) {
            colour[channel] = dead[channel] + (alive[channel] - dead[channel]) * share;
        }
        texel_set_colour(shades[i], colour);
    }
    for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++) {
        const uint64_t share = (uint64_t)tally->counts[i] * 254 >> tally->shift >> tally->shift;
        memcpy(map->texels[i], shades[MIN(share, 254) + (tally->counts[i] > 0)], 4);
    }
}

Mesh *mesh_life_density(MeshBuilder *builder, const LifeView *view, const LifeTileView *tiles,
                        size_t count, double cells_per_texel) {
    const LifeArea area = view->board;
    const Box bounds = life_plan_bounds(view, area);
    const Point size = point_sub(bounds.high, bounds.low);
    const double scale = board_scale(size);
    shape_plate((Brush){builder, .material = LIFE_BOARD}, (Point){0, 0, BOARD_TOP / 2},
                point_scale(size, 1 / scale), FACING_TOP);
    Mesh *mesh =
        builder_finish(builder, (MeshPlace){SURFACE_PAINTED, bounds.low, {scale, scale, 1}, true});
    if (!mesh) {
        return nullptr;
    }
    const int shift =
        (int)ceil(log2(fmax(fmax(size.x, size.y) / DENSITY_MAX_TEXELS, fmax(cells_per_texel, 1))));
    Tally tally = {view, shift, {area.low[0] >> shift, area.low[1] >> shift}, 0, 0, nullptr};
    tally.width = (int32_t)(((area.end[0] - 1) >> shift) - tally.first[0] + 1);
    tally.height = (int32_t)(((area.end[1] - 1) >> shift) - tally.first[1] + 1);
    tally.counts = NEW_ARRAY(uint32_t, (size_t)tally.width *(size_t)tally.height);
    for (size_t i = 0; i < count; i++) {
        count_tile(&tally, tiles[i]);
    }
    paint(
        mesh_add_map(mesh, (MeshMap){nullptr, tally.width, tally.height,
                                     (float)(tally.first[0] * (INT64_C(1) << shift) - area.low[0]),
                                     (float)(tally.first[1] * (INT64_C(1) << shift) - area.low[1]),
                                     exp2f((float)shift)}),
        &tally);
    free(tally.counts);
    return mesh;
}
