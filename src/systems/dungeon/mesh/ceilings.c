// What is seen overhead on foot: the beams of a ceiling, and the upper walls of tall rooms.
#include "systems/dungeon/mesh/parts.h"

constexpr double BEAM_WIDTH = 0.1875;
constexpr double BEAM_DEPTH = 0.15625;
constexpr double BRACE = 0.75; // how far the bracket under a tall room's beam reaches

bool view_is_tall(const DungeonView *view, Cell cell) {
    if (!view->is_on_foot || view_wall_style(view) != WALLS_BUILT) {
        return false;
    }
    const int32_t room = dungeon_room_at(view->dungeon, cell);
    return room >= 0 && view->dungeon->rooms[room].is_tall;
}

double view_post_height(const DungeonView *view, Cell corner) {
    for (int i = 0; i < SQUARE_SIDES; i++) {
        if (view_is_tall(view, cell_corner((Cell){corner.x - 1, corner.y - 1, corner.z}, i))) {
            return TALL_CEILING;
        }
    }
    return view_wall_height(view);
}

// It stands on a cornice, which hides where it meets the wall below or spans an opening.
static void add_upper_wall(const StoreyTile *storey, Cell cell, int side) {
    Point from = storey_corner(storey, cell_corner(cell, side), CEILING);
    Point to = storey_corner(storey, cell_corner(cell, side + 1), CEILING);
    if (cell_is_bent(dungeon_get(storey->dungeon, cell_corner(cell, side)))) {
        from = point_along(from, point_sub(from, to), 0.04); // closes the wedge in a curve
    }
    Brush brush = brush_of(storey->brush, MATERIAL_WALL);
    brush.skip = SKIP_TOP | SKIP_BOTTOM;
    shape_beam(brush, from, to, 2 * WALL_HALF, TALL_CEILING - CEILING);
    brush = brush_of(brush, MATERIAL_TRIM);
    brush.skip = SKIP_TOP;
    from.z = to.z = CEILING - 0.0625;
    shape_beam(brush, from, to, 2 * WALL_HALF + 0.09375, 0.125);
}

// A bracket in the angle between a wall and the beam that runs from `foot` the way of `inward`.
static void add_brace(const StoreyTile *storey, Point foot, Point inward) {
    const Point aside = {inward.y * BEAM_WIDTH / 2, -inward.x * BEAM_WIDTH / 2, 0};
    const Point tip = point_along(foot, inward, BRACE + WALL_HALF);
    const Point root = {foot.x, foot.y, foot.z - BRACE - WALL_HALF};
    const Brush brush = brush_of(storey->brush, MATERIAL_BEAM);
    shape_face(brush, (Point[]){point_add(root, aside), point_sub(root, aside),
                                point_sub(tip, aside), point_add(tip, aside)});
    shape_face(brush, (Point[]){point_add(foot, aside), point_add(root, aside),
                                point_add(tip, aside), point_add(tip, aside)});
    shape_face(brush, (Point[]){point_sub(root, aside), point_sub(foot, aside),
                                point_sub(tip, aside), point_sub(tip, aside)});
}

// Across a room, on every second line; and likewise across a corridor.
static bool has_beam(const StoreyTile *storey, Cell cell, int side) {
    const Dungeon *dungeon = storey->dungeon;
    const Cell other = cell_beside(cell, side);
    const int32_t index = dungeon_room_at(dungeon, cell);
    const uint8_t grounds[] = {dungeon_get(dungeon, cell).ground,
                               dungeon_get(dungeon, other).ground};
    if (!dungeon_is_floor(dungeon, cell) || !dungeon_leads_on(dungeon, cell, side) ||
        dungeon_edge(dungeon, cell, side) != 0 || index != dungeon_room_at(dungeon, other) ||
        grounds[0] == GROUND_STAIR || grounds[1] == GROUND_STAIR) {
        return false;
    }
    const bool along_x = side == SIDE_UP;
    if (dungeon_get(dungeon, cell_beside(cell, along_x ? SIDE_LEFT : SIDE_UP)).ground ==
        GROUND_DEEP) {
        return false; // it would span only the bridge
    }
    if (index < 0) {
        return (along_x ? cell.y : cell.x) % 2 == 0 &&
               !dungeon_leads_on(dungeon, cell, along_x ? SIDE_LEFT : SIDE_UP);
    }
    const Room *room = &dungeon->rooms[index];
    const int32_t from_low = along_x ? cell.y - room->low.y : cell.x - room->low.x;
    const int32_t from_high = along_x ? room->high.y + 1 - cell.y : room->high.x + 1 - cell.x;
    return room->facing % 2 == side % 2 && MIN(from_low, from_high) % 2 == 0 &&
           abs(from_low - from_high) != 1;
}

static void add_beam(const StoreyTile *storey, Cell cell, int side) {
    const bool is_tall = view_is_tall(storey->view, cell);
    const double height = (is_tall ? TALL_CEILING : CEILING) - BEAM_DEPTH;
    const int onward = side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN;
    const Point ends[] = {storey_corner(storey, cell, height),
                          storey_corner(storey, cell_beside(cell, onward), height)};
    Brush brush = brush_of(storey->brush, MATERIAL_BEAM);
    brush.skip =
        SKIP_TOP | (side == SIDE_UP ? SKIP_PLUS_X | SKIP_MINUS_X : SKIP_PLUS_Y | SKIP_MINUS_Y);
    shape_beam(brush, ends[0], ends[1], BEAM_WIDTH, BEAM_DEPTH);
    for (int end = 0; is_tall && end < 2; end++) {
        const int outward = end ? onward : side_opposite(onward);
        if (dungeon_room_at(storey->dungeon, cell_beside(cell, outward)) !=
            dungeon_room_at(storey->dungeon, cell)) {
            add_brace(storey, ends[end], side_direction(side_opposite(outward)));
        }
    }
}

void storey_add_ceiling_work(const StoreyTile *storey) {
    const DungeonView *view = storey->view;
    if (!view->is_on_foot || view_wall_style(view) == WALLS_NATURAL) {
        return;
    }
    FOR_EACH_CELL_OF(storey, cell) {
        for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
            const Cell other = cell_beside(cell, side);
            if ((view_is_tall(view, cell) || view_is_tall(view, other)) &&
                dungeon_room_at(storey->dungeon, cell) != dungeon_room_at(storey->dungeon, other)) {
                add_upper_wall(storey, cell, side);
            } else if (has_beam(storey, cell, side)) {
                add_beam(storey, cell, side);
            }
        }
    }
}
