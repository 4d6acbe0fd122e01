// A cave's rough rock: faceted walls, and the lumpy rim on top of them.
#include <stb_perlin.h>

#include "base/random.h"
#include "systems/dungeon/mesh/parts.h"

enum { BANDS = 3 };

static double jitter(Random *random, double reach) {
    return reach * random_between(random, -100, 100) / 100;
}

// Smooth, from about -1 to 1.
static double swell_at(Cell cell, int layer) {
    return 1.5 * stb_perlin_noise3_seed((float)cell.x / 4.3F, (float)cell.y / 4.3F,
                                        (float)cell.z + 0.5F, 0, 0, 0, layer);
}

static bool is_deep_in_rock(const Dungeon *dungeon, Cell corner) {
    for (Cell cell = {0, corner.y - 1, corner.z}; cell.y <= corner.y; cell.y++) {
        for (cell.x = corner.x - 1; cell.x <= corner.x; cell.x++) {
            if (!cell_within(cell, dungeon->size) ||
                dungeon_cell(dungeon, cell)->ground != GROUND_ROCK) {
                return false;
            }
        }
    }
    return true;
}

// Where a corner's upright edge is at the foot of a band. It depends on the corner alone, so all
// the faces that share it meet.
static Point rock_point(const StoreyTile *storey, Cell corner, int band) {
    const double height = view_wall_height(storey->view);
    const bool is_bent = cell_is_bent(dungeon_get(storey->dungeon, corner));
    if (band == 0) { // beside a staircase the rock goes down through the slab
        return storey_corner(storey, corner, is_bent ? 0 : SLAB_UNDERSIDE);
    }
    Point point = storey_corner(storey, corner, height * band / BANDS);
    Random random = random_at((Random){(uint64_t)(corner.z * 8 + band)}, corner.x, corner.y);
    if (is_bent && band < BANDS) {
        point.x += jitter(&random, 0.11);
        point.y += jitter(&random, 0.11);
        point.z += jitter(&random, 0.1 * height);
    } else if (is_bent && storey->view->cut == 0 && !storey->view->is_covered) {
        point.z += jitter(&random, 0.13 * height) - 0.1 * height;
    } else if (band == BANDS && view_has_crags(storey->view) &&
               is_deep_in_rock(storey->dungeon, corner)) {
        point.x += jitter(&random, 0.2);
        point.y += jitter(&random, 0.2);
        point.z += 0.2 + jitter(&random, 0.09) + 0.3 * swell_at(corner, 0);
    }
    return point;
}

static void add_facets(Brush brush, const Point corners[4], int turn) {
    for (int i = turn; i < 4; i += 2) {
        const Point last = corners[(i + 2) % 4];
        shape_face(brush, (Point[]){corners[i], corners[(i + 1) % 4], last, last});
    }
}

static void add_rock_face(const StoreyTile *storey, Cell cell, int side) {
    const Cell from = cell_corner(cell, side + 1);
    const Cell to = cell_corner(cell, side);
    const int step = storey->view->is_plain ? BANDS : 1;
    for (int band = 0; band < BANDS; band += step) {
        add_facets(brush_of(storey->brush, CAVE_WALL),
                   (Point[]){rock_point(storey, from, band), rock_point(storey, to, band),
                             rock_point(storey, to, band + step),
                             rock_point(storey, from, band + step)},
                   (cell.x + cell.y + band) & 1);
    }
}

static void add_top(const StoreyTile *storey, Cell cell) {
    Point corners[SQUARE_SIDES];
    for (int i = 0; i < SQUARE_SIDES; i++) {
        corners[i] = rock_point(storey, cell_corner(cell, i), BANDS);
    }
    Brush brush =
        brush_of(storey->brush,
                 view_has_crags(storey->view) && swell_at(cell, 0) < -0.2 ? CAVE_MOSS : CAVE_TOP);
    brush.unlit_top = true;
    add_facets(brush, corners, (cell.x + cell.y) & 1);
}

static void add_stalactite(const StoreyTile *storey, Cell cell) {
    Random random = random_at((Random){(uint64_t)cell.z}, cell.x, cell.y);
    if (random_chance(&random, 0.45F) &&
        dungeon_cell(storey->dungeon, cell)->ground != GROUND_STAIR) {
        const double length = 0.36 + jitter(&random, 0.24);
        Point tip = {cell.x - storey->origin.x + 0.5, cell.y - storey->origin.y + 0.5,
                     CEILING - length};
        tip.x += jitter(&random, 0.35);
        tip.y += jitter(&random, 0.35);
        shape_post(brush_of(storey->brush, CAVE_WALL),
                   (Post){tip, length, 0, 0.05 + length / 4, 5, jitter(&random, 1)});
    }
}

void storey_add_cave_rock(const StoreyTile *storey) {
    const Dungeon *dungeon = storey->dungeon;
    for (int32_t y = storey->origin.y; y < MIN(storey->end.y, dungeon->size.y); y++) {
        for (int32_t x = storey->origin.x; x < MIN(storey->end.x, dungeon->size.x); x++) {
            const Cell cell = {x, y, storey->origin.z};
            if (dungeon_cell(dungeon, cell)->ground == GROUND_ROCK) {
                if (storey_has_rough_top(storey, cell)) {
                    add_top(storey, cell);
                }
                continue;
            }
            if (storey->view->is_covered && !storey->view->is_plain) {
                add_stalactite(storey, cell);
            }
            for (int side = 0; side < SQUARE_SIDES; side++) {
                if (dungeon_edge(dungeon, cell, side) & EDGE_WALL) {
                    add_rock_face(storey, cell, side);
                }
            }
        }
    }
}
