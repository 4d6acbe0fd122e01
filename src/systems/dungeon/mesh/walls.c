// Masonry. Each grid line is a row of joints and edges, and stretches of one height become one box,
// so no two faces overlap. A straight run owns the joints that it passes through.
#include "systems/dungeon/mesh/parts.h"

double view_wall_height(const DungeonView *view) {
    double height = view->is_covered ? CEILING : WALL_HEIGHT;
    if (view->low_sides && view_wall_style(view) != WALLS_BUILT) { // rock goes down all round
        height = 2 * LOW_WALL_HEIGHT;
    }
    return view->cut != 0 ? fmin(height, view->cut) : height;
}

double view_rock_height(const DungeonView *view) {
    if (view->is_covered || view_wall_style(view) != WALLS_BUILT) {
        return view_wall_height(view);
    }
    if (view_has_lawn(view)) {
        return EARTH_LEVEL;
    }
    const double lowest = view->low_sides ? LOW_WALL_HEIGHT : WALL_HEIGHT;
    return fmin(view_wall_height(view), lowest) - 0.125; // the walls stand proud of it
}

// Whether an edge has a wall or a door that is built, where others are rock.
static bool is_masonry(const DungeonView *view, Cell cell, int side) {
    const Dungeon *dungeon = view->dungeon;
    return dungeon_edge(dungeon, cell, side) != 0 &&
           (view_wall_style(view) == WALLS_BUILT ||
            (dungeon_get(dungeon, cell).ground != GROUND_ROCK &&
             dungeon_get(dungeon, cell_beside(cell, side)).ground != GROUND_ROCK));
}

// Which of the edges at a corner those are.
static LinkMask masonry_at(const DungeonView *view, Cell corner) {
    return link_mask(is_masonry(view, cell_beside(corner, SIDE_UP), SIDE_LEFT),
                     is_masonry(view, corner, SIDE_UP), is_masonry(view, corner, SIDE_LEFT),
                     is_masonry(view, cell_beside(corner, SIDE_LEFT), SIDE_UP));
}

bool view_shows_wall(const DungeonView *view, Edge edge) {
    return edge_looks_like_wall(edge, view->is_on_foot);
}

double view_wall_at(const DungeonView *view, Cell cell, int side) {
    const Dungeon *dungeon = view->dungeon;
    const Edge edge = dungeon_edge(dungeon, cell, side);
    if (!view_shows_wall(view, edge) && edge_door(edge) == DOOR_NONE) {
        return 0;
    }
    const bool is_lowered = (view->low_sides >> side & 1 && dungeon_is_floor(dungeon, cell)) ||
                            (view->low_sides >> side_opposite(side) & 1 &&
                             dungeon_is_floor(dungeon, cell_beside(cell, side)));
    return fmin(view_wall_height(view), is_lowered ? LOW_WALL_HEIGHT : INFINITY);
}

bool view_has_pillar(const DungeonView *view, Cell corner) {
    const Dungeon *dungeon = view->dungeon;
    const LinkMask joint = dungeon_joint(dungeon, corner, view->is_on_foot);
    if (cell_is_bent(dungeon_get(dungeon, corner))) {
        return false;
    }
    if (view_wall_style(view) != WALLS_BUILT) {
        const LinkMask masonry = masonry_at(view, corner);
        if (masonry && (joint & ~masonry)) { // where it meets the rock
            return true;
        }
        if (!masonry && view_wall_style(view) == WALLS_NATURAL) {
            return false;
        }
    }
    return joint_has_pillar(joint) ||
           (joint == 0 && view->all_pillars && dungeon_is_floor(dungeon, corner));
}

// The tallest of the walls and door frames that meet at a corner.
static double joint_height(const DungeonView *view, Cell corner) {
    return fmax(fmax(view_wall_at(view, corner, SIDE_UP), view_wall_at(view, corner, SIDE_LEFT)),
                fmax(view_wall_at(view, cell_beside(corner, SIDE_LEFT), SIDE_UP),
                     view_wall_at(view, cell_beside(corner, SIDE_UP), SIDE_LEFT)));
}

// A grid line: `side` is SIDE_UP for one along x and SIDE_LEFT for one along y. Along it, element
// 2i is the corner of cell i and element 2i + 1 is that cell's edge.
typedef struct Line {
    const StoreyTile *storey;
    int side;
    int32_t across;
} Line;

static Cell line_cell(Line line, int32_t element) {
    const int32_t along = element >> 1;
    const int32_t level = line.storey->origin.z;
    return line.side == SIDE_UP ? (Cell){along, line.across, level}
                                : (Cell){line.across, along, level};
}

static bool is_curved(Line line, int32_t edge) {
    return cell_is_bent(dungeon_get(line.storey->dungeon, line_cell(line, edge))) ||
           cell_is_bent(dungeon_get(line.storey->dungeon, line_cell(line, edge + 1)));
}

static bool is_wall(Line line, int32_t edge) {
    return view_shows_wall(line.storey->view,
                           dungeon_edge(line.storey->dungeon, line_cell(line, edge), line.side));
}

// Whether its wall is one of these boxes. A secret door only looks like one.
static bool is_built(Line line, int32_t edge) {
    const Cell cell = line_cell(line, edge);
    return (dungeon_edge(line.storey->dungeon, cell, line.side) & EDGE_WALL) &&
           is_masonry(line.storey->view, cell, line.side);
}

static double straight_height(Line line, int32_t element) {
    const DungeonView *view = line.storey->view;
    const Cell cell = line_cell(line, element);
    if (element & 1) {
        return is_built(line, element) && !is_curved(line, element)
                   ? view_wall_at(view, cell, line.side)
                   : 0;
    }
    if (!is_wall(line, element - 1) || !is_wall(line, element + 1) ||
        cell_is_bent(dungeon_get(view->dungeon, cell)) || !masonry_at(view, cell) ||
        view_has_pillar(view, cell)) {
        return 0;
    }
    const LinkMask joint = dungeon_joint(view->dungeon, cell, view->is_on_foot);
    const bool other_line_has_it =
        line.side == SIDE_LEFT && link_mask_has(joint, LINK_LEFT | LINK_RIGHT);
    return other_line_has_it ? 0 : joint_height(view, cell);
}

static double element_start(Line line, int32_t element) {
    const Cell origin = line.storey->origin;
    return (element >> 1) - (line.side == SIDE_UP ? origin.x : origin.y) +
           (element & 1 ? WALL_HALF : -WALL_HALF);
}

// A box that ends at a joint is covered there, by a pillar or by another wall.
static bool hides_end(Line line, int32_t element, double height) {
    if (!(element & 1)) {
        return !line.storey->view->is_on_foot || !is_wall(line, element + 1) ||
               !is_wall(line, element - 1) ||
               (is_built(line, element + 1) && is_built(line, element - 1));
    }
    return straight_height(line, element) >= height;
}

static void add_straight(Line line, int32_t first, int32_t end, double height) {
    const bool along_x = line.side == SIDE_UP;
    Brush brush = brush_of(line.storey->brush, MATERIAL_WALL);
    brush.top_material = along_x ? MATERIAL_COPING : TURNED_COPING;
    brush.unlit_top = true;
    brush.skip |= hides_end(line, first - 1, height) ? (along_x ? SKIP_MINUS_X : SKIP_MINUS_Y) : 0;
    brush.skip |= hides_end(line, end, height) ? (along_x ? SKIP_PLUS_X : SKIP_PLUS_Y) : 0;
    brush.skip |= line.storey->view->is_covered ? SKIP_TOP : 0;
    const double from = element_start(line, first);
    const double to = element_start(line, end);
    const double across = line.across - (along_x ? line.storey->origin.y : line.storey->origin.x);
    shape_beam(brush,
               along_x ? (Point){from, across, SLAB_UNDERSIDE}
                       : (Point){across, from, SLAB_UNDERSIDE},
               along_x ? (Point){to, across, SLAB_UNDERSIDE} : (Point){across, to, SLAB_UNDERSIDE},
               2 * WALL_HALF, height - SLAB_UNDERSIDE);
}

// Each piece of a curve runs a little into the next, which closes the wedge between them.
static void add_curved(Line line, int32_t edge) {
    const StoreyTile *storey = line.storey;
    const Point from = storey_corner(storey, line_cell(line, edge), SLAB_UNDERSIDE);
    const Point to = storey_corner(storey, line_cell(line, edge + 1), SLAB_UNDERSIDE);
    const Point run = point_sub(to, from);
    if (point_length(run) == 0) {
        return;
    }
    const double overlap = 0.02 / point_length(run);
    Brush brush = brush_of(storey->brush, MATERIAL_WALL);
    brush.top_material = CURVED_COPING;
    brush.unlit_top = true;
    // A staircase of edges faces two ways by turns, but the curve is lowered as a whole.
    const Cell cell = line_cell(line, edge);
    const Point left = {run.y, -run.x, 0};
    const double outward =
        dungeon_is_floor(storey->dungeon, cell) == (line.side == SIDE_UP) ? 1 : -1;
    double toward_camera = 0;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        toward_camera +=
            (storey->view->low_sides >> side & 1) * outward * point_dot(left, side_direction(side));
    }
    const double height =
        fmin(view_wall_height(storey->view), toward_camera > 0 ? LOW_WALL_HEIGHT : INFINITY);
    // In two halves, since the room's light map reaches a little way out through the wall.
    for (int half = -1; half <= 1; half += 2) {
        const double aside = half * outward * WALL_HALF / 2 / point_length(left);
        brush.is_unshaded = half > 0;
        shape_beam(brush, point_along(point_along(from, run, -overlap), left, aside),
                   point_along(point_along(to, run, overlap), left, aside), WALL_HALF,
                   height - SLAB_UNDERSIDE);
    }
}

static void add_line(Line line, int32_t first_cell, int32_t end_cell) {
    int32_t start = 2 * first_cell;
    double height = 0;
    for (int32_t element = start; element <= 2 * end_cell; element++) {
        const bool inside = element < 2 * end_cell;
        const double next = inside ? straight_height(line, element) : 0;
        if (next != height) {
            if (height > 0) {
                add_straight(line, start, element, height);
            }
            start = element;
            height = next;
        }
        if (inside && (element & 1) && next == 0 && is_built(line, element)) {
            add_curved(line, element);
        }
    }
}

// Wider at its foot and its head, as if it had grown there.
static void add_rock_pillar(Brush brush, Point foot, double height, double turn) {
    const Point waist = {foot.x, foot.y, 0.55 * height};
    shape_post(brush, (Post){waist, height + 0.0625 - waist.z, 0.17, 0.24, 5, turn});
    brush.skip |= SKIP_TOP;
    shape_post(brush, (Post){foot, waist.z - foot.z, 0.3, 0.17, 5, turn});
}

static void add_pillar(const StoreyTile *storey, Cell corner) {
    const DungeonView *view = storey->view;
    const double walls = joint_height(view, corner);
    const double height = walls > 0 && !view->is_on_foot ? walls : view_post_height(view, corner);
    Brush brush = brush_of(storey->brush, MATERIAL_PILLAR);
    brush.unlit_top = true;
    Post post = {storey_corner(storey, corner, SLAB_UNDERSIDE),
                 height + 0.0625 - SLAB_UNDERSIDE,
                 PILLAR_HALF,
                 PILLAR_HALF,
                 4,
                 0};
    if (view_wall_style(view) == WALLS_NATURAL) {
        add_rock_pillar(brush, post.foot, height, (corner.x * 7 + corner.y * 3) % 10 / 10.0);
        return;
    }
    if (view->is_plain || view_wall_style(view) == WALLS_HEWN) {
        shape_post(brush, post);
        return;
    }
    brush.skip |= SKIP_TOP;
    shape_post(brush, post);
    brush = brush_of(brush, MATERIAL_TRIM);
    const double wide = PILLAR_HALF + 0.03125;
    shape_post(brush, (Post){storey_corner(storey, corner, EARTH_LEVEL), 0.1875, wide, wide, 4, 0});
    shape_post(brush,
               (Post){storey_corner(storey, corner, 0.125), 0.046875, wide, PILLAR_HALF, 4, 0});
    const double neck = height - (view->is_covered ? 0.125 : 0);
    brush.cut = 0; // the cap is the cut's own
    shape_post(brush, (Post){storey_corner(storey, corner, neck - 0.046875), 0.046875, PILLAR_HALF,
                             wide, 4, 0});
    shape_post(brush, (Post){storey_corner(storey, corner, neck), 0.125, wide, wide, 4, 0});
    if (!view->is_covered) {
        brush.skip = SKIP_BOTTOM;
        shape_post(brush,
                   (Post){storey_corner(storey, corner, neck + 0.125), 0.0625, wide, 0.125, 4, 0});
    }
}

void storey_add_walls(const StoreyTile *storey) {
    for (int32_t y = storey->origin.y; y < storey->end.y; y++) {
        add_line((Line){storey, SIDE_UP, y}, storey->origin.x, storey->end.x);
    }
    for (int32_t x = storey->origin.x; x < storey->end.x; x++) {
        add_line((Line){storey, SIDE_LEFT, x}, storey->origin.y, storey->end.y);
    }
}

void storey_add_pillars(const StoreyTile *storey) {
    FOR_EACH_CELL_OF(storey, corner) {

        if (view_has_pillar(storey->view, corner) ||
            (storey->view->lacks_props &&
             (dungeon_cell(storey->dungeon, corner)->marks & MARK_COLUMN))) {
            add_pillar(storey, corner);
        }
    }
}
