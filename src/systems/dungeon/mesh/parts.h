// What the files that mesh a dungeon share.
#pragma once

#include "mesh/shapes.h"
#include "systems/dungeon/mesh/storey.h"

enum {
    STONE_FLAGS = 1,
    STONE_COBBLES,
    STONE_DAIS,
    STONE_BED,
    STONE_BRICKS,
    STONE_COPING_X,
    STONE_COPING_Y,
    STONE_PILLAR,
    STONE_TRIM,
    STONE_SECRET,
    STONE_RUBBLE,
    CAVE_FLOOR,
    CAVE_WALL,
    CAVE_TOP,
    CAVE_MOSS,
    EARTH_TOP,
    EARTH_SOIL,
    EARTH_ROCK,
    EARTH_SHALE,
    PROP_PLANKS,
    PROP_TIMBER,
    PROP_IRON,
    PROP_GOLD,
    PROP_FLAME,
    PROP_CRYSTAL,
    PROP_DARKNESS,
    PROP_DANGER,
    PROP_START,
    MARK_INK,
    MARK_PAPER,
    MARK_PIN,
    POOL_WATER,
    KEY_METAL,                                  // and one more for each further key
    HEAT_COLOUR = KEY_METAL + DUNGEON_MAX_KEYS, // and so on for each step
};

#define WALL_HALF 0.125
#define PILLAR_HALF 0.1875
#define COLUMN_RADIUS 0.16
#define WALL_HEIGHT 1.25
#define LOW_WALL_HEIGHT 0.25
#define CEILING ((double)CEILING_HEIGHT / HEIGHT_UNIT)
#define SLAB_UNDERSIDE ((double)(CEILING_HEIGHT - STOREY_HEIGHT) / HEIGHT_UNIT)
#define EARTH_LEVEL (-0.0625)

// One tile being modelled.
typedef struct StoreyTile {
    const DungeonView *view;
    const Dungeon *dungeon;
    Cell origin;
    Cell end; // past its last cell; the last tiles include the dungeon's extra row and column
    Brush brush;
} StoreyTile;

// Where a cell's top left corner is drawn, from the tile's origin.
static inline Point storey_corner(const StoreyTile *storey, Cell cell, double z) {
    return point_add(dungeon_corner(storey->dungeon, cell),
                     (Point){-storey->origin.x, -storey->origin.y, z});
}

// Corner `index` of a cell, clockwise from the top left. Side s runs from corner s to s + 1.
static inline Cell cell_corner(Cell cell, int index) {
    index %= SQUARE_SIDES;
    return (Cell){cell.x + (index == 1 || index == 2), cell.y + (index >= 2), cell.z};
}

// The material of a floor cell in the heat map, or 0.
static inline uint8_t view_heat_at(const DungeonView *view, Cell cell) {
    const uint8_t heat = view->heat && dungeon_is_floor(view->dungeon, cell)
                             ? view->heat[dungeon_index_in_level(view->dungeon, cell)]
                             : 0;
    return heat ? (uint8_t)(HEAT_COLOUR + heat - 1) : 0;
}

// The height of walls that are not lowered; in a cave, of the rock.
double view_wall_height(const DungeonView *view);

// The height of the wall or door frame on one side of a cell; 0 where there is none.
double view_wall_at(const DungeonView *view, Cell cell, int side);

bool view_shows_wall(const DungeonView *view, Edge edge);

// Whether a square pillar is drawn at a cell's top left corner.
bool view_has_pillar(const DungeonView *view, Cell corner);

// Whether a cave's rock is lumpy on top all over, and whether it is so on one cell.
static inline bool view_has_crags(const DungeonView *view) {
    return !view->is_covered && view->cut == 0 &&
           (int64_t)view->dungeon->size.x * view->dungeon->size.y <= 128 * 128;
}
bool storey_has_rough_top(const StoreyTile *storey, Cell cell);

void storey_add_floors(const StoreyTile *storey);
void storey_add_pools(const StoreyTile *storey);
void storey_add_walls(const StoreyTile *storey);
void storey_add_pillars(const StoreyTile *storey);
void storey_add_cave_rock(const StoreyTile *storey);
void storey_add_doors(const StoreyTile *storey);
void storey_add_props(const StoreyTile *storey);
void storey_add_marks(const StoreyTile *storey);
void storey_bake_light(const StoreyTile *storey, Mesh *mesh);
Mesh *paint_dungeon_tile(MeshBuilder *builder, const DungeonView *view, Tile tile);
