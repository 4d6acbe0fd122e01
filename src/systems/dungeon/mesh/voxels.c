// A storey of a dungeon as blocks, for voxel editors.
#include "sim/dungeon/dungeon_spans.h"
#include "systems/dungeon/mesh/parts.h"

#define BOTTOM (-0.875)    // under the deepest pool
#define EDITABLE_SIDE 2000 // MagicaVoxel's world is this wide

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
    const Cell start = cell_min(cell_max(first, (Cell){0}), most);
    store_fill(carver->store, start, cell_min(cell_max(start, last), most),
               (uint8_t)(material == POOL_WATER ? BLOCK_WATER : material + BLOCK_WATER));
}

// It fills the blocks that it stands at least halfway up.
static void add_flood(const Carver *carver, Cell cell, double floor) {
    const SpanList column = spans_at(carver->spans, cell.x, cell.y);
    for (int32_t i = 0; i < column.count; i++) {
        const double depth = carver->water->depth(carver->water->state, (Cell){cell.x, cell.y, i});
        if (depth * carver->scale >= 0.5 &&
            dungeon_level_of(carver->view->dungeon, column.spans[i].floor) == cell.z) {
            fill(carver, (Point){cell.x, cell.y, floor},
                 (Point){cell.x + 1, cell.y + 1, fmin(floor + depth, WALL_HEIGHT)}, POOL_WATER);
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
         (Point){cell.x + 1, cell.y + 1, height},
         dungeon->is_cave            ? CAVE_FLOOR
         : here.marks & MARK_IN_ROOM ? STONE_FLAGS
                                     : STONE_COBBLES);
    if (carver->water->flows) {
        add_flood(carver, cell, height);
    }
    if (here.ground == GROUND_SHALLOW || here.ground == GROUND_DEEP) {
        fill(carver, (Point){cell.x, cell.y, height}, (Point){cell.x + 1, cell.y + 1, POOL_SURFACE},
             POOL_WATER);
    } else if (here.prop == PROP_CHEST || here.prop == PROP_BARREL) {
        fill(carver, (Point){cell.x + 0.25, cell.y + 0.25, height},
             (Point){cell.x + 0.75, cell.y + 0.75, height + 0.5}, PROP_TIMBER);
    }
}

// A post at each step along the curve, and floor out to it from the straight edge.
static void add_curve(const Carver *carver, Cell cell, Cell end, bool is_floor) {
    const Dungeon *dungeon = carver->view->dungeon;
    const Point from = dungeon_corner(dungeon, cell);
    for (int i = 0; i <= 2 * carver->scale; i++) {
        const double share = i / (2.0 * carver->scale);
        const Point at = point_along(from, point_sub(dungeon_corner(dungeon, end), from), share);
        const Point straight = {cell.x + share * (end.x - cell.x),
                                cell.y + share * (end.y - cell.y), 0};
        const Box box = box_union((Box){at, at}, is_floor ? (Box){straight, straight} : BOX_EMPTY);
        fill(carver, point_sub(box.low, (Point){WALL_HALF, WALL_HALF, 0.25}),
             point_add(box.high, (Point){WALL_HALF, WALL_HALF, is_floor ? 0 : WALL_HEIGHT}),
             dungeon->is_cave ? (is_floor ? CAVE_FLOOR : CAVE_WALL)
                              : (is_floor ? STONE_FLAGS : STONE_BRICKS));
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
        fill(carver, (Point){low.x, low.y, -0.25}, high,
             dungeon->is_cave ? CAVE_WALL : STONE_BRICKS);
    } else if (edge_door(edge) != DOOR_NONE) {
        fill(carver, (Point){low.x, low.y, 1}, high, STONE_TRIM);
        if (edge_is_shut(edge)) {
            fill(carver, low,
                 (Point){high.x - WALL_HALF * along.y, high.y - WALL_HALF * along.x, 1},
                 edge_door(edge) == DOOR_PORTCULLIS ? PROP_IRON
                 : edge_door(edge) == DOOR_SECRET   ? STONE_SECRET
                                                    : PROP_PLANKS);
        }
    }
}

static void add_fittings(const Carver *carver, Cell cell) {
    const Dungeon *dungeon = carver->view->dungeon;
    const uint8_t marks = dungeon_get(dungeon, cell).marks;
    const bool has_pillar = view_has_pillar(carver->view, cell) || (marks & MARK_COLUMN);
    const double half = has_pillar ? 0.25 : WALL_HALF;
    if (has_pillar || (dungeon_joint(dungeon, cell, carver->view->is_on_foot) &&
                       !cell_is_bent(dungeon_get(dungeon, cell)))) {
        fill(carver, (Point){cell.x - half, cell.y - half, -0.25},
             (Point){cell.x + half, cell.y + half, WALL_HEIGHT + (has_pillar ? 0.125 : 0)},
             has_pillar         ? STONE_PILLAR
             : dungeon->is_cave ? CAVE_WALL
                                : STONE_BRICKS);
    }
    if (marks & MARK_TORCHES) {
        const Point at = point_along((Point){cell.x + 0.4375, cell.y + 0.4375, 0.75},
                                     side_direction(lowest_bit(marks)), 0.3125);
        fill(carver, at, point_add(at, (Point){0.125, 0.125, 0.25}),
             dungeon->is_cave ? PROP_CRYSTAL : PROP_FLAME);
    }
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
        return NULL;
    }
    Palette palette;
    dungeon_palette_init(&palette);
    block_looks_init(looks);
    looks->first_glass = 1;
    looks->last_glass = 0;
    for (int i = 1; i < POOL_WATER; i++) {
        looks->palette.materials[i + BLOCK_WATER] = palette.materials[i];
    }
    const Carver carver = {
        view,
        store_create(LATTICE_SQUARE, (Cell){scale * (size.x + 1), scale * (size.y + 1), 3 * scale}),
        scale, &ground->water, ground->spans};
    carve_all(&carver, add_floor); // each overwrites the one before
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
