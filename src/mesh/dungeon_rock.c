// A cave's rough rock: faceted walls, and the lumpy rim on top of them.
#include "base/random.h"
#include "mesh/dungeon_parts.h"

enum { BANDS = 3 };

static double jitter(Random *random, double reach) {
    return reach * random_between(random, -100, 100) / 100;
}

// Where a corner's upright edge is at the foot of a band. It depends on the corner alone, so all
// the faces that share it meet.
static Point rock_point(const Site *site, Cell corner, int band) {
    const double height = view_wall_height(site->view);
    const bool is_bent = cell_is_bent(dungeon_get(site->dungeon, corner));
    if (band == 0) { // beside a staircase the rock goes down through the slab
        return site_corner(site, corner, is_bent ? 0 : SLAB_UNDERSIDE);
    }
    Point point = site_corner(site, corner, height * band / BANDS);
    Random random = random_at((Random){(uint64_t)(corner.z * 8 + band)}, corner.x, corner.y);
    if (is_bent && band < BANDS) {
        point.x += jitter(&random, 0.11);
        point.y += jitter(&random, 0.11);
        point.z += jitter(&random, 0.1 * height);
    } else if (is_bent && site->view->cut == 0 && !site->view->is_covered) {
        point.z += jitter(&random, 0.16 * height) + 0.03;
    }
    return point;
}

static void add_facets(Brush brush, const Point corners[4], int turn) {
    for (int i = turn; i < 4; i += 2) {
        const Point last = corners[(i + 2) % 4];
        shape_face(brush, (Point[]){corners[i], corners[(i + 1) % 4], last, last});
    }
}

static void add_rock_face(const Site *site, Cell cell, int side) {
    const Cell from = cell_corner(cell, side + 1);
    const Cell to = cell_corner(cell, side);
    const int step = site->view->is_plain ? BANDS : 1;
    for (int band = 0; band < BANDS; band += step) {
        add_facets(brush_of(site->brush, CAVE_WALL),
                   (Point[]){rock_point(site, from, band), rock_point(site, to, band),
                             rock_point(site, to, band + step),
                             rock_point(site, from, band + step)},
                   (cell.x + cell.y + band) & 1);
    }
}

static void add_rim(const Site *site, Cell cell) {
    Point corners[SQUARE_SIDES];
    bool is_bent = false;
    for (int i = 0; i < SQUARE_SIDES; i++) {
        corners[i] = rock_point(site, cell_corner(cell, i), BANDS);
        is_bent |= cell_is_bent(dungeon_get(site->dungeon, cell_corner(cell, i)));
    }
    if (is_bent) {
        Brush brush = brush_of(site->brush, CAVE_TOP);
        brush.unlit_top = true;
        add_facets(brush, corners, (cell.x + cell.y) & 1);
    }
}

void site_add_cave_rock(const Site *site) {
    const Dungeon *dungeon = site->dungeon;
    for (int32_t y = site->origin.y; y < MIN(site->end.y, dungeon->size.y); y++) {
        for (int32_t x = site->origin.x; x < MIN(site->end.x, dungeon->size.x); x++) {
            const Cell cell = {x, y, site->origin.z};
            if (dungeon_cell(dungeon, cell)->ground == GROUND_ROCK) {
                add_rim(site, cell);
                continue;
            }
            for (int side = 0; side < SQUARE_SIDES; side++) {
                if (dungeon_edge(dungeon, cell, side) & EDGE_WALL) {
                    add_rock_face(site, cell, side);
                }
            }
        }
    }
}
