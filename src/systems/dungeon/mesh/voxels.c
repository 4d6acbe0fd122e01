// A storey of a dungeon as blocks, for voxel editors.
#include "base/memory.h"
#include "sim/dungeon/dungeon_spans.h"
#include "systems/dungeon/mesh/parts.h"
#include "systems/dungeon/mesh/prop_faces.h"

constexpr double BOTTOM = -0.875;   // under the deepest pool
constexpr int EDITABLE_SIDE = 2000; // MagicaVoxel's world is this wide

typedef struct Carver {
    const DungeonView *view;
    BlockStore *store;
    int32_t scale; // blocks a cell
    const GroundWater *water;
    SpanMap *spans;
} Carver;

static int32_t block_at(const Carver *carver, double cells) {
    return (int32_t)floor(cells * carver->scale + 0.5);
}

// The palette's numbers start at 1, and those of solid blocks after water's.
static void fill(const Carver *carver, Point low, Point high, int material) {
    const Cell size = carver->store->size;
    const Cell first = {block_at(carver, low.x + 0.5), block_at(carver, low.y + 0.5),
                        block_at(carver, low.z - BOTTOM)};
    const Cell last = {block_at(carver, high.x + 0.5) - 1, block_at(carver, high.y + 0.5) - 1,
                       block_at(carver, high.z - BOTTOM) - 1};
    const Cell most = {size.x - 1, size.y - 1, size.z - 1};
    const Cell start = cell_min(cell_max(first, (Cell){}), most);
    store_fill(carver->store, start, cell_min(cell_max(start, last), most),
               (uint8_t)(material == MATERIAL_WATER ? BLOCK_WATER : material + BLOCK_WATER));
}

// It fills the blocks that it stands at least halfway up.
static void add_flood(const Carver *carver, Cell cell, double floor) {
    const SpanList column = spans_at(carver->spans, cell.x, cell.y);
    for (int32_t i = 0; i < column.count; i++) {
        const double depth = carver->water->depth(carver->water->state, (Cell){cell.x, cell.y, i});
        if (depth * carver->scale >= 0.5 &&
            dungeon_level_of(carver->view->dungeon, column.spans[i].floor) == cell.z) {
            fill(carver, (Point){cell.x, cell.y, floor},
                 (Point){cell.x + 1, cell.y + 1, fmin(floor + depth, WALL_HEIGHT)}, MATERIAL_WATER);
        }
    }
}

static void add_floor(const Carver *carver, Cell cell) {
    const Dungeon *dungeon = carver->view->dungeon;
    const DungeonCell here = dungeon_get(dungeon, cell);
    const double height = (double)here.height / HEIGHT_UNIT;
    if (here.ground == GROUND_ROCK || here.ground == GROUND_SHAFT) {
        return;
    }
    fill(carver, (Point){cell.x, cell.y, fmin(height, 0) - 0.25},
         (Point){cell.x + 1, cell.y + 1, height}, floor_material(dungeon, cell));
    if (carver->water->flows) {
        add_flood(carver, cell, height);
    }
    if (here.ground == GROUND_SHALLOW || here.ground == GROUND_DEEP) {
        fill(carver, (Point){cell.x, cell.y, height}, (Point){cell.x + 1, cell.y + 1, POOL_SURFACE},
             MATERIAL_WATER);
    }
}

static int wall_material(const Carver *carver) {
    return view_wall_style(carver->view) == WALLS_BUILT ? MATERIAL_WALL : MATERIAL_ROCK_FACE;
}

// A post at each step along the curve, and floor out to it from the straight edge.
static void add_curve(const Carver *carver, Cell cell, Cell end, bool is_floor) {
    const Dungeon *dungeon = carver->view->dungeon;
    const Point from = dungeon_corner(dungeon, cell);
    const int floor = dungeon->is_cave ? MATERIAL_CAVE_FLOOR : MATERIAL_FLOOR;
    for (int i = 0; i <= 2 * carver->scale; i++) {
        const double share = i / (2.0 * carver->scale);
        const Point at = point_along(from, point_sub(dungeon_corner(dungeon, end), from), share);
        const Point straight = {cell.x + share * (end.x - cell.x),
                                cell.y + share * (end.y - cell.y), 0};
        const Box box = box_union((Box){at, at}, is_floor ? (Box){straight, straight} : BOX_EMPTY);
        fill(carver, point_sub(box.low, (Point){WALL_HALF, WALL_HALF, 0.25}),
             point_add(box.high, (Point){WALL_HALF, WALL_HALF, is_floor ? 0 : WALL_HEIGHT}),
             is_floor ? floor : wall_material(carver));
    }
}

static void add_edge(const Carver *carver, Cell cell, int side) {
    const Dungeon *dungeon = carver->view->dungeon;
    const Edge edge = dungeon_edge(dungeon, cell, side);
    const Point along = side == SIDE_UP ? (Point){1, 0, 0} : (Point){0, 1, 0};
    const Point low = {cell.x - WALL_HALF * along.y, cell.y - WALL_HALF * along.x, 0};
    const Point high = {cell.x + along.x + WALL_HALF * along.y,
                        cell.y + along.y + WALL_HALF * along.x, WALL_HEIGHT};
    const Cell end = cell_beside(cell, side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN);
    if (view_shows_wall(carver->view, edge) &&
        (cell_is_bent(dungeon_get(dungeon, cell)) || cell_is_bent(dungeon_get(dungeon, end)))) {
        add_curve(carver, cell, end, true);
        add_curve(carver, cell, end, false);
    } else if (view_shows_wall(carver->view, edge)) {
        fill(carver, (Point){low.x, low.y, -0.25}, high, wall_material(carver));
    } else if (edge_door(edge) != DOOR_NONE) {
        fill(carver, (Point){low.x, low.y, 1}, high, MATERIAL_TRIM);
        if (edge_is_shut(edge)) {
            fill(carver, low,
                 (Point){high.x - WALL_HALF * along.y, high.y - WALL_HALF * along.x, 1},
                 edge_door(edge) == DOOR_PORTCULLIS ? MATERIAL_BARS
                 : edge_door(edge) == DOOR_SECRET   ? SHOWN_SECRET
                                                    : MARK_DOOR);
        }
    }
}

static void add_fittings(const Carver *carver, Cell cell) {
    const Dungeon *dungeon = carver->view->dungeon;
    const bool has_pillar = view_has_pillar(carver->view, cell);
    const double half = has_pillar ? 0.25 : WALL_HALF;
    if (has_pillar || (dungeon_joint(dungeon, cell, carver->view->is_on_foot) &&
                       !cell_is_bent(dungeon_get(dungeon, cell)))) {
        fill(carver, (Point){cell.x - half, cell.y - half, -0.25},
             (Point){cell.x + half, cell.y + half, WALL_HEIGHT + (has_pillar ? 0.125 : 0)},
             has_pillar ? MATERIAL_PILLAR : wall_material(carver));
    }
}

// Sets the block just inside each of a grid of points on the face.
static void add_prop_face(void *context, const PropFace *face) {
    const Carver *carver = context;
    const Point *corners = face->corners;
    const double longest = fmax(point_length(point_sub(corners[2], corners[0])),
                                point_length(point_sub(corners[3], corners[1])));
    const int steps = (int)(longest * carver->scale) + 1;
    const Point inward = point_scale(face->area, -0.04 / point_length(face->area));
    for (int v = 0; v < steps; v++) {
        const double share = (v + 0.5) / steps;
        const Point from = point_along(corners[0], point_sub(corners[3], corners[0]), share);
        const Point to = point_along(corners[1], point_sub(corners[2], corners[1]), share);
        for (int u = 0; u < steps; u++) {
            Point at = point_add(point_along(from, point_sub(to, from), (u + 0.5) / steps), inward);
            at = point_along(at, (Point){1, 1, 1}, -0.5 / carver->scale);
            fill(carver, at, at, face->material);
        }
    }
}

static void add_props(Carver *carver) {
    const Dungeon *dungeon = carver->view->dungeon;
    Thing *things = nullptr;
    dungeon_list_things(dungeon, (Cell){0, 0, carver->view->level}, dungeon->size, &things);
    for (const Thing *thing = things; thing < arrend(things); thing++) {
        thing_visit_faces(thing, 3.0 * carver->scale, add_prop_face, carver);
    }
    arrfree(things);
}

static void add_edges(const Carver *carver, Cell cell) {
    add_edge(carver, cell, SIDE_UP);
    add_edge(carver, cell, SIDE_LEFT);
}

// The cells just past the last row and column hold their far edges.
static void carve_all(const Carver *carver, void (*add)(const Carver *carver, Cell cell)) {
    const Cell size = carver->view->dungeon->size;
    for (int32_t y = 0; y <= size.y; y++) {
        for (int32_t x = 0; x <= size.x; x++) {
            add(carver, (Cell){x, y, carver->view->level});
        }
    }
}

BlockStore *dungeon_voxels(const DungeonView *view, const Ground *ground, BlockLooks *looks,
                           Error *error) {
    const Cell size = view->dungeon->size;
    const int32_t side = MAX(size.x, size.y) + 1;
    const int32_t scale = 8 * side <= EDITABLE_SIDE ? 8 : 4;
    if (scale * side > STORE_MAX_SIDE) {
        error_set(error, "the dungeon is past the limit of %d cells a side for voxels",
                  STORE_MAX_SIDE / scale - 1);
        return nullptr;
    }
    Palette palette;
    dungeon_palette_init(&palette, view->dungeon->theme);
    block_looks_init(looks);
    looks->first_glass = 1;
    looks->last_glass = 0;
    for (int i = 1; i < HEAT_COLOUR; i++) {
        looks->palette.materials[i + BLOCK_WATER] = palette.materials[i];
    }
    Carver carver = {
        view,
        store_create(LATTICE_SQUARE, (Cell){scale * (size.x + 1), scale * (size.y + 1), 3 * scale}),
        scale, &ground->water, ground->spans};
    carve_all(&carver, add_floor); // each overwrites the one before
    add_props(&carver);
    carve_all(&carver, add_edges);
    carve_all(&carver, add_fittings);
    const Cell whole = carver.store->size;
    const int32_t kept = view->cut < 0 ? 0 : block_at(&carver, view->cut - BOTTOM);
    if (view->cut != 0 && kept < whole.z) {
        store_fill(carver.store, (Cell){0, 0, kept}, (Cell){whole.x - 1, whole.y - 1, whole.z - 1},
                   BLOCK_AIR);
    }
    return carver.store;
}
