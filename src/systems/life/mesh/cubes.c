// Life's cells, as cubes or as hexagonal columns.
#include "systems/life/mesh/cubes.h"

#include "mesh/shapes.h"

static double spacing(const LifeView *view) {
    return view->is_caged ? 2 : 1;
}

static Point plan_point(const LifeView *view, double x, double y) {
    const Point flat = {x * spacing(view), y * spacing(view), 0};
    return view->is_upright ? (Point){flat.x, 0, flat.y} : flat;
}

Point life_cell_point(const LifeView *view, int64_t x, int64_t y) {
    return view->is_hex ? (Point){(double)x - (double)y / 2, (double)y * HEX_ROW_PITCH, 0}
                        : plan_point(view, (double)x, (double)y);
}

void life_cell_at(const LifeView *view, Point point, int64_t cell[2]) {
    const double down = ((view->is_upright ? point.z : point.y) - 0.5) /
                        (view->is_hex ? HEX_ROW_PITCH : spacing(view));
    cell[1] = llround(CLAMP(down, -1e15, 1e15));
    cell[0] = llround(CLAMP((point.x - 0.5) / spacing(view), -1e15, 1e15) +
                      (view->is_hex ? (double)cell[1] / 2 : 0));
}

LifeArea life_plan_of(const LifeView *view, LifeArea cells) {
    return !view->is_hex ? cells
                         : (LifeArea){{cells.low[0] - (cells.end[1] >> 1),
                                       (int64_t)floor((double)cells.low[1] * HEX_ROW_PITCH - 0.1)},
                                      {cells.end[0] - (cells.low[1] >> 1),
                                       (int64_t)ceil((double)cells.end[1] * HEX_ROW_PITCH + 0.25)}};
}

Box life_plan_bounds(const LifeView *view, LifeArea plan) {
    return (Box){
        plan_point(view, (double)plan.low[0], (double)plan.low[1]),
        point_add(plan_point(view, (double)plan.end[0] - 1, (double)plan.end[1] - 1), UNIT_CELL)};
}

// Copies one model to the cells of a tile.
typedef struct Caster {
    MeshBuilder *builder;
    const LifeView *view;
    MeshPlace place;
    Mesh *model;
} Caster;

static Caster caster_open(MeshBuilder *builder, const LifeView *view, LifeArea tile,
                          uint8_t foot_shadow) {
    const MeshPlace place = {SURFACE_SMOOTH, life_cell_point(view, tile.low[0], tile.low[1]),
                             UNIT_CELL, true};
    const Brush brush = {builder, .foot_shadow = foot_shadow};
    if (view->is_hex) {
        shape_post(brush, (Post){{0.5, 0.5, 0}, 1, 0.47, 0.47, HEX_SIDES, 0});
    } else {
        shape_box(brush, (Point){}, UNIT_CELL);
    }
    return (Caster){builder, view, place, builder_finish(builder, place)};
}

static Mesh *caster_close(const Caster *caster) {
    mesh_release(caster->model);
    return builder_finish(caster->builder, caster->place);
}

// In 128ths. With no height it is a point.
typedef struct Growth {
    int height, earlier_height;
} Growth;

// One coordinate of a model's corner at a height. With none, it has shrunk to the seed.
static int grown(int full, int axis, int height, int seed) {
    return !height ? seed : axis == 2 ? full * height / VERTEX_STEPS : full;
}

static void cast(const Caster *caster, int x, int y, int material, Growth growth, unsigned skip) {
    const Point corner = point_scale(life_cell_point(caster->view, x, y), VERTEX_STEPS);
    const int at[3] = {(int)corner.x, (int)corner.y, (int)corner.z};
    const int seed[3] = {VERTEX_STEPS / 2, VERTEX_STEPS / 2,
                         life_has_board(caster->view) ? 0 : VERTEX_STEPS / 2};
    const Mesh *model = caster->model;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        for (uint32_t i = model->group_start[facing];
             !(skip >> facing & 1) && i < model->group_start[facing + 1]; i++) {
            Quad *quad = builder_add(caster->builder, (Facing)facing);
            *quad = model->quads[i];
            for (Vertex *vertex = quad->corners; vertex < quad->corners + 4; vertex++) {
                vertex->material = (uint8_t)material;
                for (int axis = 0; axis < 3; axis++) {
                    const int full = vertex->position[axis];
                    const int now = grown(full, axis, growth.height, seed[axis]);
                    const int before = grown(full, axis, growth.earlier_height, seed[axis]);
                    vertex->position[axis] = (int16_t)(at[axis] + now);
                    vertex->slide[axis] = (int8_t)((before - now) / SLIDE_STEPS);
                }
            }
        }
    }
}

// The faces of a cube of `plane` that touch another which is in `also` too.
static unsigned touching_faces(const LifeView *view, const uint64_t *plane, const uint64_t *also,
                               int x, int y) {
    uint64_t rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] = (unsigned)(y + i - 1) < LIFE_TILE
                      ? plane[life_row(y + i - 1)] & also[life_row(y + i - 1)]
                      : 0;
    }
    const unsigned touching =
        (rows[1] >> 1 >> x & 1 ? SKIP_PLUS_X : 0U) | (rows[1] << 1 >> x & 1 ? SKIP_MINUS_X : 0U) |
        (rows[2] >> x & 1 ? SKIP_PLUS_Y : 0U) | (rows[0] >> x & 1 ? SKIP_MINUS_Y : 0U);
    return life_has_board(view) && !view->is_hex && !view->is_model && (rows[1] >> x & 1) ? touching
                                                                                          : 0;
}

static int height_in_state(const LifeView *view, int state) {
    const int dying_states = life_rule(view->life)->dying_states;
    return state < 2 ? state * VERTEX_STEPS
                     : 16 + 80 * (dying_states + 2 - state) / (dying_states + 1);
}

// For how many generations a cell has been as it is now, as far as is known.
static int generations_unchanged(const LifePast *past, int x, int y) {
    int count = 1;
    while (count < past->count &&
           !((past->planes[count][life_row(y)] ^ past->planes[0][life_row(y)]) >> x & 1)) {
        count++;
    }
    return count;
}

static void add_cell(const Caster *caster, LifeTileView tile, const LifePast *past, int x, int y) {
    const LifeView *view = caster->view;
    LifeTileView earlier = tile;
    earlier.now = tile.before;
    const int state = life_tile_state(tile, x, y);
    const Growth growth = {height_in_state(view, state),
                           height_in_state(view, life_tile_state(earlier, x, y))};
    const int lasted = generations_unchanged(past, x, y);
    const int material = state == 1 ? LIFE_FIRST_AGE + MIN(lasted - 1 + (lasted > 1), LIFE_PAST - 1)
                         : state == 0 ? LIFE_FIRST_DYING + LIFE_DYING_SHADES / 2
                                      : life_dying_material(life_rule(view->life), state);
    if (growth.height || growth.earlier_height) {
        cast(caster, x, y, material, growth,
             (life_has_board(view) ? SKIP_BOTTOM : 0U) |
                 touching_faces(view, tile.now, tile.before, x, y));
    }
    if (state == 0 && life_has_board(view) && lasted < past->count && lasted <= LIFE_TRAIL) {
        cast(caster, x, y, LIFE_FIRST_TRAIL + lasted - 1, (Growth){5, 5}, ~(unsigned)SKIP_TOP);
    }
}

static Mesh *mesh_shading(MeshBuilder *builder, const LifeView *view, LifeTileView tile,
                          Point origin) {
    const Box board = life_plan_bounds(view, view->board);
    const Box own = life_plan_bounds(view, tile.area);
    const Point low = point_sub(box_nearest(board, own.low), origin);
    const Point high = point_sub(box_nearest(board, own.high), origin);
    shape_plate((Brush){builder, .material = LIFE_BOARD}, low, high, FACING_TOP);
    Mesh *mesh = builder_finish(builder, (MeshPlace){SURFACE_TORCHLIT, origin, UNIT_CELL, true});
    enum { SIDE = LIFE_TILE + 2 };
    MeshMap *map = mesh ? mesh_add_map(mesh, (MeshMap){nullptr, SIDE, SIDE, -1, -1, 1}) : nullptr;
    for (int y = -1; map && y <= LIFE_TILE; y++) {
        for (int x = -1; x <= LIFE_TILE; x++) {
            const bool is_alive =
                (unsigned)x < LIFE_TILE && (unsigned)y < LIFE_TILE
                    ? tile.now[life_row(y)] >> x & 1
                    : life_state_at(view->life, tile.area.low[0] + x, tile.area.low[1] + y) == 1;
            map->texels[(y + 1) * SIDE + x + 1][3] = is_alive ? 255 : 0;
        }
    }
    return mesh;
}

TileMeshes mesh_life_tile(MeshBuilder *builder, const LifeView *view, LifeTileView tile,
                          const LifePast *past) {
    const Caster caster = caster_open(builder, view, tile.area, life_has_board(view) ? 150 : 0);
    for (int y = 0; y < LIFE_TILE; y++) {
        uint64_t cells = life_tile_cells(tile, y);
        for (int i = 1; i < MIN(past->count, LIFE_TRAIL + 1); i++) {
            cells |= past->planes[i][life_row(y)];
        }
        for (; cells; cells &= cells - 1) {
            add_cell(&caster, tile, past, lowest_bit(cells), y);
        }
    }
    TileMeshes result = {{caster_close(&caster)}};
    if (life_has_board(view) && !view->is_hex) {
        result.meshes[1] = mesh_shading(builder, view, tile, caster.place.origin);
    }
    return result;
}

Mesh *mesh_life_layer(MeshBuilder *builder, const LifeView *view, LifeArea tile,
                      const uint64_t *plane, const uint64_t *under, int64_t generation) {
    const Caster caster = caster_open(builder, view, tile, 0);
    for (int y = 0; y < LIFE_TILE; y++) {
        for (uint64_t cells = plane[life_row(y)]; cells; cells &= cells - 1) {
            const int x = lowest_bit(cells);
            const unsigned skip =
                (!under || (under[life_row(y)] >> x & 1 && !view->is_model) ? SKIP_BOTTOM : 0U) |
                touching_faces(view, plane, plane, x, y);
            cast(&caster, x, y, LIFE_FIRST_LAYER + (int)(generation % LIFE_LAYER_SHADES),
                 (Growth){VERTEX_STEPS, VERTEX_STEPS}, skip);
        }
    }
    return caster_close(&caster);
}
