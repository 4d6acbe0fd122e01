// What the files that mesh a dungeon share.
#pragma once

#include "mesh/shapes.h"
#include "sim/dungeon/things.h"
#include "systems/dungeon/mesh/storey.h"

// The materials that follow the theme's in the palette.
enum {
    TURNED_COPING = THEME_MAX_MATERIALS + 1, // for walls along y
    CURVED_COPING,
    SHOWN_SECRET,
    HINTED_SECRET,
    STAIR_NOSING,
    GRID_LINE,
    MARK_INK,
    MARK_PAPER,
    MARK_PIN,
    MARK_DOOR,
    MARK_DANGER,
    KEY_METAL,                                  // and one more for each further key
    HEAT_COLOUR = KEY_METAL + DUNGEON_MAX_KEYS, // and so on for each step
};
static_assert(HEAT_COLOUR + HEAT_STEPS <= PALETTE_SIZE, "they all fit in one palette");

constexpr double WALL_HALF = 0.125;
constexpr double PILLAR_HALF = 0.1875;
constexpr double JAMB = 0.21875; // from the corner to the opening of a door
constexpr double TALL_CEILING = 3.0;
constexpr double WALL_HEIGHT = 1.25;
constexpr double LOW_WALL_HEIGHT = 0.25;
constexpr double CEILING = (double)CEILING_HEIGHT / HEIGHT_UNIT;
constexpr double SLAB_UNDERSIDE = (double)(CEILING_HEIGHT - STOREY_HEIGHT) / HEIGHT_UNIT;
constexpr double EARTH_LEVEL = -0.0625;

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

#define FOR_EACH_CELL_OF(storey, cell)                                                             \
    for (Cell cell = (storey)->origin; (cell).y < (storey)->end.y; (cell).y++)                     \
        for ((cell).x = (storey)->origin.x; (cell).x < (storey)->end.x; (cell).x++)

// The material of a floor cell in the heat map, or 0.
static inline uint8_t view_heat_at(const DungeonView *view, Cell cell) {
    const uint8_t heat = view->heat && dungeon_is_floor(view->dungeon, cell)
                             ? view->heat[dungeon_index_in_level(view->dungeon, cell)]
                             : 0;
    return heat ? (uint8_t)(HEAT_COLOUR + heat - 1) : 0;
}

// A cave's walls are natural under any theme.
static inline WallStyle view_wall_style(const DungeonView *view) {
    return view->dungeon->is_cave ? WALLS_NATURAL : view->dungeon->theme->walls;
}

// Whether the walls stand on open ground, and not in rock.
static inline bool view_has_lawn(const DungeonView *view) {
    return view->dungeon->theme->has_daylight && view->level == 0 &&
           view_wall_style(view) == WALLS_BUILT;
}

// The height of what lies around the rooms: the lawn, or the top of the rock.
double view_rock_height(const DungeonView *view);

// Whether the ceiling over a cell is the high one, which shows only on foot.
bool view_is_tall(const DungeonView *view, Cell cell);

// The height of what reaches the ceiling at a cell's top left corner.
double view_post_height(const DungeonView *view, Cell corner);

// The material of a floor cell, but for the heat map.
uint8_t floor_material(const Dungeon *dungeon, Cell cell);

// The height of walls that are not lowered; in a cave, of the rock.
double view_wall_height(const DungeonView *view);

// The height of the wall or door frame on one side of a cell; 0 where there is none.
double view_wall_at(const DungeonView *view, Cell cell, int side);

bool view_shows_wall(const DungeonView *view, Edge edge);

// Whether a square pillar is drawn at a cell's top left corner.
bool view_has_pillar(const DungeonView *view, Cell corner);

// Whether the rock is lumpy on top all over, and whether it is so on one cell.
static inline bool view_has_crags(const DungeonView *view) {
    return !view->is_covered && !view_has_lawn(view) && view->cut == 0 &&
           (int64_t)view->dungeon->size.x * view->dungeon->size.y <= 128 * 128;
}
bool storey_has_rough_top(const StoreyTile *storey, Cell cell);

void storey_add_floors(const StoreyTile *storey);
void storey_add_flat_surroundings(const StoreyTile *storey);
void storey_add_pools(const StoreyTile *storey);
void storey_add_walls(const StoreyTile *storey);
void storey_add_pillars(const StoreyTile *storey);
void storey_add_rock_faces(const StoreyTile *storey);
void storey_add_rock_top(const StoreyTile *storey);
void storey_add_ceiling_work(const StoreyTile *storey);
void storey_add_doors(const StoreyTile *storey);
void storey_add_flat_props(const StoreyTile *storey);
void storey_add_signs(const StoreyTile *storey);
void storey_add_marks(const StoreyTile *storey);
void storey_bake_light(const StoreyTile *storey, Mesh *mesh);
// Appends the leaves of the doors on a cell's top and left edges to an stb_ds array.
void view_list_leaves(const DungeonView *view, Cell cell, Thing **things);

// What a light adds at a squared distance along the ground, as a share of its colour.
static inline float light_strength(const Light *light, float squared) {
    const float reach = fmaxf(1 - squared / (light->range * light->range), 0);
    return reach * reach * (light->range / LIGHT_RANGE) / (0.6F + 1.3F * squared);
}

// Many lights together are held back, so that a room full of them is not washed out.
static inline void light_ease(float sum[3]) {
    const float share = 1 / (1 + 0.8F * fmaxf(fmaxf(sum[0], sum[1]), sum[2]));
    for (int channel = 0; channel < 3; channel++) {
        sum[channel] *= share;
    }
}

bool light_reaches(const Dungeon *dungeon, const Light *light, Point point, int32_t level);

Mesh *paint_dungeon_tile(MeshBuilder *builder, const DungeonView *view, Tile tile);
