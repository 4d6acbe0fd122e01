// Rough rock: the faceted walls of caves and mines, and the lumpy top that rooms are cut into.
#include <stb_perlin.h>

#include "base/random.h"
#include "systems/dungeon/mesh/parts.h"

enum { BANDS = 3, GLOOM_REACH = 4 };

static double jitter(Random *random, double reach) {
    return reach * random_between(random, -100, 100) / 100;
}

// Smooth, from about -1 to 1.
static double swell_at(Cell cell) {
    return 1.5 * stb_perlin_noise3_seed((float)cell.x / 4.3F, (float)cell.y / 4.3F,
                                        (float)cell.z + 0.5F, 0, 0, 0, 0);
}

// The grounds of the four cells around a corner, with a bit for each kind.
static unsigned grounds_around(const Dungeon *dungeon, Cell corner) {
    unsigned grounds = 0;
    for (int i = 0; i < SQUARE_SIDES; i++) {
        const Cell cell = cell_corner((Cell){corner.x - 1, corner.y - 1, corner.z}, i);
        grounds |= 1U << dungeon_get(dungeon, cell).ground;
    }
    return grounds;
}

static bool is_by_opening(const Dungeon *dungeon, Cell corner) {
    return grounds_around(dungeon, corner) != 1U << GROUND_ROCK;
}

static bool is_on_rim(const Dungeon *dungeon, Cell corner) {
    return corner.x == 0 || corner.y == 0 || corner.x == dungeon->size.x ||
           corner.y == dungeon->size.y;
}

// How far the rock at a corner strays. Stairs must line up between storeys, and pillars stay proud.
static double roughness_at(const DungeonView *view, Cell corner) {
    const unsigned grounds = grounds_around(view->dungeon, corner);
    if (view_wall_style(view) == WALLS_BUILT || grounds == 1U << GROUND_ROCK ||
        (grounds & (1U << GROUND_STAIR | 1U << GROUND_SHAFT)) || view_has_pillar(view, corner)) {
        return 0;
    }
    return cell_is_bent(dungeon_get(view->dungeon, corner)) ? 0.11 : 0.09;
}

bool storey_has_rough_top(const StoreyTile *storey, Cell cell) {
    bool is_rough = view_has_crags(storey->view);
    for (int i = 0; i < SQUARE_SIDES && view_wall_style(storey->view) != WALLS_BUILT; i++) {
        is_rough = is_rough || is_by_opening(storey->dungeon, cell_corner(cell, i));
    }
    return is_rough;
}

// Where a corner's upright edge is at the foot of a band. It depends on the corner alone, so all
// the faces that share it meet.
static Point rock_point(const StoreyTile *storey, Cell corner, int band) {
    const DungeonView *view = storey->view;
    const double height = view_rock_height(view);
    Point point = storey_corner(storey, corner, height * band / BANDS);
    if (band == 0) {
        return point;
    }
    const double roughness = roughness_at(view, corner);
    Random random = random_at((Random){(uint64_t)(corner.z * 8 + band)}, corner.x, corner.y);
    if (band < BANDS) {
        point.x += jitter(&random, roughness);
        point.y += jitter(&random, roughness);
        point.z += jitter(&random, roughness * height);
    } else if (roughness > 0 && view->cut == 0 && !view->is_covered) {
        point.z += jitter(&random, 0.13 * height) - 0.1 * height;
    } else if (view_has_crags(view) && !is_by_opening(storey->dungeon, corner) &&
               !is_on_rim(storey->dungeon, corner)) {
        point.x += jitter(&random, 0.28);
        point.y += jitter(&random, 0.28);
        point.z += 0.05 + jitter(&random, 0.16) + 0.3 * swell_at(corner);
    }
    return point;
}

static void add_rock_face(const StoreyTile *storey, Cell cell, int side) {
    const Cell from = cell_corner(cell, side + 1);
    const Cell to = cell_corner(cell, side);
    const Brush brush = brush_of(storey->brush, MATERIAL_ROCK_FACE);
    const int step = storey->view->is_plain ? BANDS : 1;
    for (int band = 0; band < BANDS; band += step) {
        const Point corners[] = {rock_point(storey, from, band), rock_point(storey, to, band),
                                 rock_point(storey, to, band + step),
                                 rock_point(storey, from, band + step)};
        for (int i = (cell.x + cell.y + band) & 1; i < 4; i += 2) {
            const Point last = corners[(i + 2) % 4];
            shape_face(brush, (Point[]){corners[i], corners[(i + 1) % 4], last, last});
        }
    }
    const DungeonCell *here = dungeon_cell(storey->dungeon, cell);
    if (here->height < 0 || here->ground == GROUND_SHAFT) {
        shape_face(brush, (Point[]){storey_corner(storey, from, SLAB_UNDERSIDE),
                                    storey_corner(storey, to, SLAB_UNDERSIDE),
                                    storey_corner(storey, to, 0), storey_corner(storey, from, 0)});
    }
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
        shape_post(brush_of(storey->brush, MATERIAL_ROCK_FACE),
                   (Post){tip, length, 0, 0.05 + length / 4, 5, jitter(&random, 1)});
    }
}

// Whether nothing else closes the gap to the rock on this side of a cell that is not rock.
static bool shows_rock(const StoreyTile *storey, Cell cell, int side) {
    const Dungeon *dungeon = storey->dungeon;
    if (dungeon_get(dungeon, cell_beside(cell, side)).ground != GROUND_ROCK) {
        return false;
    }
    return view_wall_style(storey->view) != WALLS_BUILT ||
           (!view_has_lawn(storey->view) && dungeon_edge(dungeon, cell, side) == 0);
}

void storey_add_rock_faces(const StoreyTile *storey) {
    const DungeonView *view = storey->view;
    FOR_EACH_CELL_OF(storey, cell) {
        if (dungeon_cell(storey->dungeon, cell)->ground == GROUND_ROCK) {
            continue;
        }
        if (view->is_on_foot && view_wall_style(view) == WALLS_NATURAL) {
            add_stalactite(storey, cell);
        }
        for (int side = 0; side < SQUARE_SIDES; side++) {
            if (shows_rock(storey, cell, side)) {
                add_rock_face(storey, cell, side);
            }
        }
    }
}

// The rock sinks into the dark as it gets farther from the rooms.
static uint8_t gloom_at(const Dungeon *dungeon, Cell corner) {
    double nearest = GLOOM_REACH * GLOOM_REACH;
    for (int32_t dy = -GLOOM_REACH; dy < GLOOM_REACH; dy++) {
        for (int32_t dx = -GLOOM_REACH; dx < GLOOM_REACH; dx++) {
            if (dungeon_get(dungeon, (Cell){corner.x + dx, corner.y + dy, corner.z}).ground !=
                GROUND_ROCK) {
                nearest = fmin(nearest, (dx + 0.5) * (dx + 0.5) + (dy + 0.5) * (dy + 0.5));
            }
        }
    }
    return is_on_rim(dungeon, corner) ? UINT8_MAX
                                      : (uint8_t)(sqrt(nearest) / GLOOM_REACH * UINT8_MAX);
}

typedef struct Summit {
    Point point;
    uint8_t gloom;
    bool is_known;
} Summit;

static void add_top(const StoreyTile *storey, Cell cell, Summit summits[][TILE_SIDE + 1]) {
    const DungeonView *view = storey->view;
    const Summit *corners[SQUARE_SIDES];
    for (int i = 0; i < SQUARE_SIDES; i++) {
        const Cell corner = cell_corner(cell, i);
        Summit *summit = &summits[corner.y - storey->origin.y][corner.x - storey->origin.x];
        if (!summit->is_known) {
            *summit = (Summit){rock_point(storey, corner, BANDS),
                               view_has_crags(view) ? gloom_at(storey->dungeon, corner) : 0, true};
        }
        corners[i] = summit;
    }
    for (int i = (cell.x + cell.y) & 1; i < 4; i += 2) {
        const Summit *facet[] = {corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4],
                                 corners[(i + 2) % 4]};
        const double height = (facet[0]->point.z + facet[1]->point.z + facet[2]->point.z) / 3;
        const bool is_hollow = view_has_crags(view) && height < view_rock_height(view) - 0.06;
        Quad *quad = shape_face(
            brush_of(storey->brush, is_hollow ? MATERIAL_ROCK_PATCH : MATERIAL_ROCK),
            (Point[]){facet[0]->point, facet[1]->point, facet[2]->point, facet[3]->point});
        for (int k = 0; quad && k < 4; k++) {
            quad->corners[k].occlusion = facet[k]->gloom;
        }
    }
}

void storey_add_rock_top(const StoreyTile *storey) {
    Summit summits[TILE_SIDE + 1][TILE_SIDE + 1] = {};
    FOR_EACH_CELL_OF(storey, cell) {
        if (!storey->view->is_covered && cell_within(cell, storey->dungeon->size) &&
            dungeon_cell(storey->dungeon, cell)->ground == GROUND_ROCK &&
            storey_has_rough_top(storey, cell)) {
            add_top(storey, cell, summits);
        }
    }
}
