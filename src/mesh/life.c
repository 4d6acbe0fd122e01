#include "mesh/life.h"

#include "grid/row_mask.h"
#include "mesh/shapes.h"

enum { CELL_LASTING = 1, CELL_BORN, CELL_DYING, CAGE, BOARD, BOARD_EDGE };
enum { DENSITY_MAX_TEXELS = 1024 };

#define BOARD_TOP (-0.03125) // a patch of shading lies over it, at 0

static const uint32_t LASTING_SRGB = 0x35C2B0;
static const uint32_t BOARD_SRGB = 0x39404E;

void life_palette_init(Palette *palette) {
    *palette = (Palette){0};
    Material *materials = palette->materials;
    materials[CELL_LASTING] = material_block(LASTING_SRGB);
    materials[CELL_BORN] = material_block(0xFFC65C);
    materials[CELL_DYING] = material_block(0xC8527A);
    for (int i = CELL_LASTING; i <= CELL_DYING; i++) {
        materials[i].glow = 0.12F;
        materials[i].joint = 0.22F;
        materials[i].bevel = 0.7F;
    }
    materials[CAGE] = material_plain(0x5C6B88);
    materials[BOARD] = material_block(BOARD_SRGB);
    materials[BOARD].joint = 0.3F;
    materials[BOARD].bevel = 0.3F;
    materials[BOARD_EDGE] = material_plain(0x2A2F3A);
}

static double spacing(const LifeView *view) {
    return view->is_caged ? 2 : 1;
}

// The corner of the cube of cell (x, y).
static Point cell_point(const LifeView *view, int64_t x, int64_t y) {
    const Point flat = {(double)x * spacing(view), (double)y * spacing(view), 0};
    return view->is_upright ? (Point){flat.x, 0, flat.y} : flat;
}

Box life_area_bounds(const LifeView *view, LifeArea area) {
    return (Box){cell_point(view, area.low[0], area.low[1]),
                 point_add(cell_point(view, area.end[0] - 1, area.end[1] - 1), UNIT_CELL)};
}

LifeArea life_tile_area(LifeTileView tile) {
    const int64_t x = (int64_t)tile.x * LIFE_TILE;
    const int64_t y = (int64_t)tile.y * LIFE_TILE;
    return (LifeArea){{x, y}, {x + LIFE_TILE, y + LIFE_TILE}};
}

static bool has_board(const LifeView *view) {
    return !view->is_upright && !view->is_caged;
}

// The cells of a tile and of the ring around it.
typedef struct Patch {
    bool alive[LIFE_TILE + 2][LIFE_TILE + 2];
} Patch;

static void fill_patch(Patch *patch, const LifeView *view, LifeTileView tile) {
    const LifeArea area = life_tile_area(tile);
    for (int y = -1; y <= LIFE_TILE; y++) {
        for (int x = -1; x <= LIFE_TILE; x++) {
            patch->alive[y + 1][x + 1] =
                (unsigned)x < LIFE_TILE && (unsigned)y < LIFE_TILE
                    ? tile.now[y] >> x & 1
                    : life_is_alive(view->life, area.low[0] + x, area.low[1] + y);
        }
    }
}

// A newborn cube's corners come from a point, and a dying one's go to it.
static void add_cube(MeshBuilder *builder, const Mesh *model, Point corner, uint8_t material,
                     unsigned skip, bool stands) {
    const int16_t at[3] = {(int16_t)(corner.x * VERTEX_STEPS), (int16_t)(corner.y * VERTEX_STEPS),
                           (int16_t)(corner.z * VERTEX_STEPS)};
    const int seed[3] = {VERTEX_STEPS / 2, VERTEX_STEPS / 2, stands ? 0 : VERTEX_STEPS / 2};
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        if (model->group_start[facing] == model->group_start[facing + 1] || skip >> facing & 1) {
            continue;
        }
        Quad *quad = builder_add(builder, (Facing)facing);
        *quad = model->quads[model->group_start[facing]];
        for (Vertex *vertex = quad->corners; vertex < quad->corners + 4; vertex++) {
            vertex->material = material;
            for (int axis = 0; axis < 3; axis++) {
                const int inward = seed[axis] - vertex->position[axis];
                const int dying = material == CELL_DYING;
                vertex->position[axis] =
                    (int16_t)(vertex->position[axis] + at[axis] + dying * inward);
                vertex->slide[axis] =
                    (int8_t)(((material == CELL_BORN) - dying) * inward / SLIDE_STEPS);
            }
        }
    }
}

// Faces between two cubes that both last are never seen.
static unsigned hidden_faces(const LifeView *view, LifeTileView tile, int x, int y) {
    if (!has_board(view)) {
        return 0;
    }
    const uint64_t row = tile.now[y] & tile.before[y];
    const uint64_t above = y > 0 ? tile.now[y - 1] & tile.before[y - 1] : 0;
    const uint64_t below = y + 1 < LIFE_TILE ? tile.now[y + 1] & tile.before[y + 1] : 0;
    const unsigned touching =
        (row >> 1 >> x & 1 ? SKIP_PLUS_X : 0U) | (row << 1 >> x & 1 ? SKIP_MINUS_X : 0U) |
        (below >> x & 1 ? SKIP_PLUS_Y : 0U) | (above >> x & 1 ? SKIP_MINUS_Y : 0U);
    return SKIP_BOTTOM | (row >> x & 1 ? touching : 0);
}

static Mesh *mesh_shading(MeshBuilder *builder, const LifeView *view, LifeTileView tile,
                          Point origin) {
    const LifeArea area = life_tile_area(tile);
    const Box board = life_area_bounds(view, view->board);
    const Box own = life_area_bounds(view, area);
    const Point low = point_sub(box_nearest(board, own.low), origin);
    const Point high = point_sub(box_nearest(board, own.high), origin);
    shape_plate((Brush){builder, .material = BOARD}, low, high, FACING_TOP);
    Mesh *mesh = builder_finish(builder, (MeshPlace){SURFACE_TORCHLIT, origin, UNIT_CELL, true});
    if (!mesh) {
        return NULL;
    }
    enum { SIDE = LIFE_TILE + 2 };
    Patch patch;
    fill_patch(&patch, view, tile);
    MeshMap *map = mesh_add_map(mesh, (MeshMap){NULL, SIDE, SIDE, -1, -1, 1});
    for (int i = 0; i < SIDE * SIDE; i++) {
        map->texels[i][3] = patch.alive[i / SIDE][i % SIDE] ? 255 : 0;
    }
    return mesh;
}

TileMeshes mesh_life_tile(MeshBuilder *builder, const LifeView *view, LifeTileView tile) {
    const LifeArea area = life_tile_area(tile);
    const MeshPlace place = {SURFACE_SMOOTH, cell_point(view, area.low[0], area.low[1]), UNIT_CELL,
                             true};
    shape_box((Brush){builder, .foot_shadow = has_board(view) ? 150 : 0}, (Point){0}, UNIT_CELL);
    Mesh *model = builder_finish(builder, place);
    for (int y = 0; y < LIFE_TILE; y++) {
        for (uint64_t left = tile.now[y] | tile.before[y]; left; left &= left - 1) {
            const int x = lowest_bit(left);
            const uint8_t material = !(tile.now[y] >> x & 1)   ? CELL_DYING
                                     : tile.before[y] >> x & 1 ? CELL_LASTING
                                                               : CELL_BORN;
            add_cube(builder, model, cell_point(view, x, y), material,
                     hidden_faces(view, tile, x, y), has_board(view));
        }
    }
    mesh_release(model);
    TileMeshes result = {{builder_finish(builder, place)}};
    if (has_board(view)) {
        result.meshes[1] = mesh_shading(builder, view, tile, place.origin);
    }
    return result;
}

// A power of two that lets a vertex reach across the board.
static double board_scale(Point size) {
    return exp2(ceil(log2(fmax(fmax(size.x, fmax(size.y, size.z)) / 250, 1))));
}

Mesh *mesh_life_board(MeshBuilder *builder, const LifeView *view) {
    const LifeArea area = view->board;
    const Box bounds = life_area_bounds(view, area);
    const Point size = point_sub(bounds.high, bounds.low);
    if (has_board(view)) {
        const double scale = board_scale(size);
        shape_box((Brush){builder, BOARD_EDGE, .top_material = BOARD}, (Point){0, 0, -1.25},
                  (Point){size.x / scale, size.y / scale, BOARD_TOP});
        return builder_finish(builder,
                              (MeshPlace){SURFACE_SMOOTH, bounds.low, {scale, scale, 1}, false});
    }
    // The outlines of four sides make a whole cube, slightly smaller than a live one, which hides
    // it.
    const Brush brush = {builder, CAGE, .skip = SKIP_TOP | SKIP_BOTTOM};
    const Point inset = point_scale(UNIT_CELL, 1.0 / 32);
    for (int64_t y = 0; view->is_caged && y < area.end[1] - area.low[1]; y++) {
        for (int64_t x = 0; x < area.end[0] - area.low[0]; x++) {
            const Point corner = cell_point(view, x, y);
            shape_box(brush, point_add(corner, inset),
                      point_sub(point_add(corner, UNIT_CELL), inset));
        }
    }
    return builder_finish(builder, (MeshPlace){SURFACE_LINES, bounds.low, UNIT_CELL, false});
}

// Counts a tile's cells into squares of 2^shift a side.
static void count_tile(float *counts, const MeshMap *map, const int64_t first[2], int shift,
                       LifeTileView tile) {
    const LifeArea area = life_tile_area(tile);
    const int group = 1 << MIN(shift, LIFE_TILE_BITS);
    for (int y = 0; y < LIFE_TILE; y++) {
        const int64_t v = ((area.low[1] + y) >> shift) - first[1];
        for (uint64_t left = v >= 0 && v < map->height ? tile.now[y] : 0; left;) {
            const int x = lowest_bit(left) & -group;
            const uint64_t cells = left & row_mask_first(group) << x;
            const int64_t u = ((area.low[0] + x) >> shift) - first[0];
            if (u >= 0 && u < map->width) {
                counts[v * map->width + u] += (float)count_bits(cells);
            }
            left ^= cells;
        }
    }
}

Mesh *mesh_life_density(MeshBuilder *builder, const LifeView *view, const LifeTileView *tiles,
                        size_t count, double cells_per_texel) {
    const LifeArea area = view->board;
    const Box bounds = life_area_bounds(view, area);
    const Point size = point_sub(bounds.high, bounds.low);
    const double scale = board_scale(size);
    shape_plate((Brush){builder, .material = BOARD}, (Point){0, 0, BOARD_TOP / 2},
                point_scale(size, 1 / scale), FACING_TOP);
    Mesh *mesh =
        builder_finish(builder, (MeshPlace){SURFACE_PAINTED, bounds.low, {scale, scale, 1}, true});
    const double least = fmax(fmax(size.x, size.y) / DENSITY_MAX_TEXELS, fmax(cells_per_texel, 1));
    const int shift = (int)ceil(log2(least));
    const int64_t first[2] = {area.low[0] >> shift, area.low[1] >> shift};
    const float texel = exp2f((float)shift);
    MeshMap *map = mesh_add_map(
        mesh, (MeshMap){NULL, (int32_t)(((area.end[0] - 1) >> shift) - first[0] + 1),
                        (int32_t)(((area.end[1] - 1) >> shift) - first[1] + 1),
                        (float)(first[0] * (INT64_C(1) << shift) - area.low[0]),
                        (float)(first[1] * (INT64_C(1) << shift) - area.low[1]), texel});
    const size_t texels = (size_t)map->width * (size_t)map->height;
    float *counts = NEW_ARRAY(float, texels);
    for (size_t i = 0; i < count; i++) {
        count_tile(counts, map, first, shift, tiles[i]);
    }
    uint8_t shades[256][4] = {{0}};
    const Material dead = material_plain(BOARD_SRGB);
    const Material alive = material_plain(LASTING_SRGB);
    for (int i = 0; i < 256; i++) { // a lone glider must still show
        const float share = i ? 0.15F + 0.85F * sqrtf((float)i / 255) : 0;
        float colour[3];
        for (int channel = 0; channel < 3; channel++) {
            colour[channel] =
                dead.colour[channel] + (alive.colour[channel] - dead.colour[channel]) * share;
        }
        texel_set_colour(shades[i], colour);
    }
    for (size_t i = 0; i < texels; i++) {
        memcpy(map->texels[i], shades[(int)(counts[i] * 254 / (texel * texel)) + (counts[i] > 0)],
               4);
    }
    free(counts);
    return mesh;
}
