// Torches, chests, barrels, rubble, traps, keys, and the ways in and out.
#include "base/random.h"
#include "systems/dungeon/mesh/parts.h"

// Where a prop stands: its back is to a wall, if the cell has one.
typedef struct Spot {
    Brush brush;
    Point middle; // of the cell, on the floor
    Point back, right;
    Random random;
} Spot;

static Point spot_point(const Spot *spot, double right, double back, double z) {
    Point point = point_along(point_along(spot->middle, spot->right, right), spot->back, back);
    point.z += z;
    return point;
}

static double spot_random(Spot *spot, double low, double high) {
    return low + (high - low) * random_below(&spot->random, 1001) / 1000;
}

// A box centred `back` from the middle of the cell.
static void add_block(const Spot *spot, uint8_t material, Point at, Point size) {
    shape_beam(brush_of(spot->brush, material), spot_point(spot, at.x - size.x / 2, at.y, at.z),
               spot_point(spot, at.x + size.x / 2, at.y, at.z), size.y, size.z);
}

static void add_torch(Spot *spot, double wall_height) {
    const double height = fmin(0.66, wall_height - 0.2);
    const Point foot = spot_point(spot, 0, 0.29, height);
    add_block(spot, PROP_IRON, (Point){0, 0.33, height + 0.06}, (Point){0.05, 0.12, 0.04});
    Brush brush = brush_of(spot->brush, PROP_TIMBER);
    shape_post(brush, (Post){foot, 0.16, 0.016, 0.028, 4, 0});
    brush = brush_of(brush, PROP_IRON);
    shape_post(brush, (Post){{foot.x, foot.y, foot.z + 0.16}, 0.05, 0.028, 0.055, 4, 0});
    brush = brush_of(brush, PROP_FLAME);
    shape_post(brush, (Post){{foot.x, foot.y, foot.z + 0.21}, 0.05, 0.035, 0.052, 5, 0});
    shape_post(brush, (Post){{foot.x, foot.y, foot.z + 0.26}, 0.15, 0.052, 0, 5, 0});
}

static void add_crystals(Spot *spot) {
    for (int i = 0; i < 4; i++) {
        const double height = i == 0 ? 0.5 : spot_random(spot, 0.15, 0.36);
        const double radius = 0.03 + height / 10;
        const Point foot = spot_point(spot, i ? 0.17 * (i - 2) : 0.06, i ? 0.18 : 0.28, 0);
        const double turn = spot_random(spot, 0, 1);
        const Brush brush = brush_of(spot->brush, PROP_CRYSTAL);
        shape_post(brush, (Post){foot, height, radius * 0.7, radius, 5, turn});
        shape_post(brush,
                   (Post){{foot.x, foot.y, foot.z + height}, 1.6 * radius, radius, 0, 5, turn});
    }
}

static void add_chest(Spot *spot) {
    add_block(spot, PROP_TIMBER, (Point){0, 0.21, 0}, (Point){0.46, 0.28, 0.2});
    add_block(spot, PROP_PLANKS, (Point){0, 0.21, 0.2}, (Point){0.48, 0.3, 0.06});
    add_block(spot, PROP_PLANKS, (Point){0, 0.21, 0.26}, (Point){0.48, 0.2, 0.04});
    for (int i = -1; i <= 1; i += 2) {
        add_block(spot, PROP_GOLD, (Point){0.15 * i, 0.21, 0}, (Point){0.04, 0.32, 0.275});
        add_block(spot, PROP_GOLD, (Point){0.15 * i, 0.21, 0.275}, (Point){0.04, 0.22, 0.04});
    }
    add_block(spot, PROP_GOLD, (Point){0, 0.06, 0.15}, (Point){0.07, 0.03, 0.08});
}

static void add_barrel(Spot *spot) {
    static const struct {
        double top, radius;
        uint8_t material;
    } RINGS[] = {{0, 0.13, 0},
                 {0.09, 0.155, PROP_PLANKS},
                 {0.125, 0.165, PROP_IRON},
                 {0.275, 0.165, PROP_PLANKS},
                 {0.31, 0.155, PROP_IRON},
                 {0.4, 0.13, PROP_PLANKS}};
    const double aside = spot_random(spot, -0.12, 0.12);
    for (size_t i = 1; i < COUNT_OF(RINGS); i++) {
        Brush brush = brush_of(spot->brush, RINGS[i].material);
        brush.skip |= i + 1 < COUNT_OF(RINGS) ? SKIP_TOP : 0;
        shape_post(brush, (Post){spot_point(spot, aside, 0.19, RINGS[i - 1].top),
                                 RINGS[i].top - RINGS[i - 1].top, RINGS[i - 1].radius,
                                 RINGS[i].radius, 8, 0});
    }
}

static void add_rubble(Spot *spot) {
    for (int i = 0; i < 4; i++) {
        const double size = i == 0 ? spot_random(spot, 0.09, 0.14) : spot_random(spot, 0.04, 0.08);
        const double right = spot_random(spot, -0.24, 0.24);
        const double back = spot_random(spot, i ? -0.1 : 0.1, 0.22);
        Brush brush = brush_of(spot->brush, STONE_RUBBLE);
        brush.foot_shadow = 140;
        shape_post(brush, (Post){spot_point(spot, right, back, 0), size * 1.2, size, size * 0.6,
                                 4 + i % 2, spot_random(spot, 0, 1)});
    }
}

static void add_trap(Spot *spot) {
    add_block(spot, PROP_DANGER, (Point){0}, (Point){0.56, 0.56, 0.02});
    for (int y = -1; y <= 1; y += 2) {
        for (int x = -1; x <= 1; x += 2) {
            shape_post(brush_of(spot->brush, PROP_IRON),
                       (Post){spot_point(spot, 0.13 * x, 0.13 * y, 0.02), 0.12, 0.04, 0, 4, 0});
        }
    }
}

// It lies on a pedestal, to be read from above and from any side.
static void add_key(Spot *spot, uint8_t metal) {
    static const double PARTS[][4] = {{0.07, 0, 0.26, 0.04},       {0.18, 0.05, 0.04, 0.06},
                                      {0.11, 0.045, 0.04, 0.05},   {-0.08, 0, 0.04, 0.17},
                                      {-0.21, 0, 0.04, 0.17},      {-0.145, 0.065, 0.09, 0.04},
                                      {-0.145, -0.065, 0.09, 0.04}};
    shape_post(brush_of(spot->brush, metal), (Post){spot->middle, 0.02, 0.3, 0.3, 8, 0});
    shape_post(brush_of(spot->brush, STONE_TRIM), (Post){spot->middle, 0.16, 0.2, 0.15, 8, 0});
    shape_post(brush_of(spot->brush, PROP_IRON),
               (Post){spot_point(spot, 0, 0, 0.16), 0.06, 0.15, 0.25, 8, 0});
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        add_block(spot, metal, (Point){PARTS[i][0], PARTS[i][1], 0.22},
                  (Point){PARTS[i][2], PARTS[i][3], 0.04});
    }
}

// A ladder from a green ring.
static void add_way_up(Spot *spot, double height) {
    shape_post(brush_of(spot->brush, PROP_START), (Post){spot->middle, 0.016, 0.34, 0.34, 12, 0});
    shape_post(brush_of(spot->brush, STONE_TRIM), (Post){spot->middle, 0.032, 0.26, 0.26, 12, 0});
    spot->brush.skip = 0;
    for (int i = -1; i <= 1; i += 2) {
        add_block(spot, PROP_TIMBER, (Point){0.15 * i, 0.33, 0}, (Point){0.04, 0.05, height});
    }
    for (int rung = 1; 0.2 * rung + 0.05 < height; rung++) {
        add_block(spot, PROP_PLANKS, (Point){0, 0.33, 0.2 * rung}, (Point){0.26, 0.03, 0.03});
    }
}

// An open hatch with a red glow from below.
static void add_way_down(Spot *spot) {
    add_block(spot, PROP_FLAME, (Point){0}, (Point){0.64, 0.64, 0.016});
    add_block(spot, PROP_TIMBER, (Point){0}, (Point){0.58, 0.58, 0.04});
    add_block(spot, PROP_DARKNESS, (Point){0}, (Point){0.46, 0.46, 0.048});
    add_block(spot, PROP_PLANKS, (Point){0, 0.28, 0.04}, (Point){0.5, 0.04, 0.48});
}

static Spot spot_at(const StoreyTile *storey, Cell cell, int back) {
    return (Spot){storey->brush,
                  {cell.x - storey->origin.x + 0.5, cell.y - storey->origin.y + 0.5,
                   (double)dungeon_cell(storey->dungeon, cell)->height / HEIGHT_UNIT},
                  side_direction(back),
                  side_direction((back + 1) % SQUARE_SIDES),
                  random_at((Random){(uint64_t)cell.z}, cell.x, cell.y)};
}

static void add_prop(const StoreyTile *storey, Cell cell, Prop prop) {
    const LinkMask ways = dungeon_ways(storey->dungeon, cell);
    const int back = count_bits(ways) == 1 ? side_opposite(lowest_bit(ways))
                                           : lowest_bit(~(uint64_t)ways) % SQUARE_SIDES;
    Spot spot = spot_at(storey, cell, back);
    if (prop >= PROP_KEY) {
        add_key(&spot, (uint8_t)(KEY_METAL + prop - PROP_KEY));
    } else if (prop == PROP_WAY_UP) {
        add_way_up(&spot, view_wall_height(storey->view));
    } else if (prop == PROP_WAY_DOWN) {
        add_way_down(&spot);
    } else if (prop == PROP_CHEST) {
        add_chest(&spot);
    } else if (prop == PROP_BARREL) {
        add_barrel(&spot);
    } else if (prop == PROP_RUBBLE) {
        add_rubble(&spot);
    } else if (prop == PROP_ITEM) {
        shape_post(brush_of(spot.brush, PROP_GOLD), (Post){spot.middle, 0.12, 0.02, 0.11, 6, 0});
        shape_post(brush_of(spot.brush, PROP_GOLD),
                   (Post){spot_point(&spot, 0, 0, 0.12), 0.14, 0.11, 0, 6, 0});
    } else if (prop == PROP_TRAP && !storey->view->is_on_foot) {
        add_trap(&spot);
    }
}

static void add_light(const StoreyTile *storey, Cell cell, int side) {
    Spot spot = spot_at(storey, cell, side);
    if (storey->dungeon->is_cave) {
        add_crystals(&spot);
        return;
    }
    const Point from = storey_corner(storey, cell_corner(cell, side), 0); // the wall may curve away
    const Point to = storey_corner(storey, cell_corner(cell, side + 1), 0);
    spot.right = point_scale(point_sub(to, from), 1 / point_length(point_sub(to, from)));
    spot.back = (Point){spot.right.y, -spot.right.x, 0};
    spot.middle = point_along(point_scale(point_add(from, to), 0.5), spot.back, -0.5);
    add_torch(&spot, view_wall_at(storey->view, cell, side));
}

void storey_add_props(const StoreyTile *storey) {
    for (int32_t y = storey->origin.y; y < storey->end.y; y++) {
        for (int32_t x = storey->origin.x; x < storey->end.x; x++) {
            const Cell cell = {x, y, storey->origin.z};
            const DungeonCell *here = dungeon_cell(storey->dungeon, cell);
            if (here->prop != PROP_NONE) {
                add_prop(storey, cell, (Prop)here->prop);
            }
            if (here->marks & MARK_TORCHES) {
                add_light(storey, cell, lowest_bit(here->marks));
            }
        }
    }
}
