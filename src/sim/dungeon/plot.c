#include "sim/dungeon/plot.h"

#include "base/memory.h"

void plot_dig(Plot *plot, Cell cell) {
    dungeon_cell(plot->dungeon, cell)->ground = GROUND_FLOOR;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        dungeon_set_edge(plot->dungeon, cell, side, EDGE_WALL);
    }
}

static bool is_in_room(const Dungeon *dungeon, Cell cell) {
    return dungeon_cell(dungeon, cell)->marks & MARK_IN_ROOM;
}

void plot_open(Plot *plot, Cell cell, int side) {
    static const DoorKind KINDS[] = {DOOR_PLAIN, DOOR_PLAIN,      DOOR_PLAIN,
                                     DOOR_PLAIN, DOOR_PLAIN,      DOOR_PLAIN,
                                     DOOR_PLAIN, DOOR_PORTCULLIS, DOOR_SECRET};
    Dungeon *dungeon = plot->dungeon;
    DoorKind kind = DOOR_NONE;
    if (!dungeon->is_cave &&
        (is_in_room(dungeon, cell) || is_in_room(dungeon, cell_beside(cell, side)))) {
        kind = plot_chance(plot, plot->settings->doors)
                   ? KINDS[random_below(&plot->random, COUNT_OF(KINDS))]
                   : DOOR_ARCH;
    }
    dungeon_set_edge(dungeon, cell, side, (Edge)kind);
}

bool plot_tunnel(Plot *plot, Cell *cell, Cell goal, bool along_x_first) {
    while (cell->x != goal.x || cell->y != goal.y) {
        const bool along_x = cell->y == goal.y || (along_x_first && cell->x != goal.x);
        const int side = along_x ? (goal.x > cell->x ? SIDE_RIGHT : SIDE_LEFT)
                                 : (goal.y > cell->y ? SIDE_DOWN : SIDE_UP);
        const Cell next = cell_beside(*cell, side);
        const bool meets_floor = dungeon_is_floor(plot->dungeon, next);
        if (!meets_floor) {
            plot_dig(plot, next);
        }
        plot_open(plot, *cell, side);
        *cell = next;
        if (meets_floor) {
            return true;
        }
    }
    return false;
}

void plot_flight(Plot *plot, Cell landing, int side, bool is_upper) {
    Cell cell = landing;
    for (int step = 1; step <= STAIR_LENGTH; step++) {
        plot_dig(plot, cell_beside(cell, side));
        dungeon_set_edge(plot->dungeon, cell, side, 0);
        cell = cell_beside(cell, side);
        dungeon_cell(plot->dungeon, cell)->ground = is_upper ? GROUND_SHAFT : GROUND_STAIR;
        dungeon_cell(plot->dungeon, cell)->height = (int8_t)(is_upper ? 0 : step * STAIR_RISE);
    }
}

static bool is_in_circle(Area area, Cell cell) {
    const Cell middle = area_middle(area);
    const int32_t dx = cell.x - middle.x;
    const int32_t dy = cell.y - middle.y;
    return 4 * (dx * dx + dy * dy) <= area_width(area) * area_width(area);
}

// A corner to leave out of an L-shaped room. It never reaches the middle row or column.
static Area choose_notch(Plot *plot, Area area) {
    Area notch = area;
    const int32_t width = (area_width(area) - 1) / 2;
    const int32_t height = (area_height(area) - 1) / 2;
    if (plot_chance(plot, 0.5)) {
        notch.high.x = area.low.x + width - 1;
    } else {
        notch.low.x = area.high.x - width + 1;
    }
    if (plot_chance(plot, 0.5)) {
        notch.high.y = area.low.y + height - 1;
    } else {
        notch.low.y = area.high.y - height + 1;
    }
    return notch;
}

// Two rows of columns along the room's length, evenly spaced from both ends.
static void raise_columns(Dungeon *dungeon, Area area) {
    const bool is_wide = area_width(area) >= area_height(area);
    const int32_t length = is_wide ? area_width(area) : area_height(area);
    const int32_t breadth = is_wide ? area_height(area) : area_width(area);
    const int32_t aisle = breadth >= 7 ? 2 : 1;
    for (int32_t along = 1; along < length; along++) {
        const int32_t from_end = MIN(along, length - along);
        for (int row = 0; row < 2 && from_end % 2 == 0 && 2 * from_end != length - 1; row++) {
            const int32_t across = row ? breadth - aisle : aisle;
            const Cell corner = {area.low.x + (is_wide ? along : across),
                                 area.low.y + (is_wide ? across : along), area.low.z};
            dungeon_cell(dungeon, corner)->marks |= MARK_COLUMN;
        }
    }
}

// A dais, a pit or a pool, in rings. The outer ring stays level, for doors and props.
static void shape_floor(Plot *plot, Area area) {
    enum { DAIS, PIT, POOL, KINDS };
    const int kind = random_below(&plot->random, KINDS);
    const int32_t rim = MIN(area_width(area), area_height(area)) >= 7 && kind == POOL ? 2 : 1;
    for (int32_t y = area.low.y + rim; y <= area.high.y - rim; y++) {
        for (int32_t x = area.low.x + rim; x <= area.high.x - rim; x++) {
            const int32_t ring =
                MIN(MIN(x - area.low.x, area.high.x - x), MIN(y - area.low.y, area.high.y - y));
            DungeonCell *cell = dungeon_cell(plot->dungeon, (Cell){x, y, area.low.z});
            cell->ground = kind == POOL ? GROUND_SHALLOW : GROUND_FLOOR;
            cell->height = (int8_t)(kind == DAIS ? 2 * MIN(ring, 2) : SHALLOW_BED);
        }
    }
}

static RoomShape choose_shape(Plot *plot, Area area) {
    const int32_t breadth = MIN(area_width(area), area_height(area));
    const int32_t length = MAX(area_width(area), area_height(area));
    if (breadth >= 5 && length >= 7 && plot_chance(plot, 0.35)) {
        return ROOM_HALL;
    }
    return breadth >= 5 && plot_chance(plot, 0.35) ? ROOM_L_SHAPED : ROOM_PLAIN;
}

const Room *plot_room(Plot *plot, Area area, bool is_round) {
    Dungeon *dungeon = plot->dungeon;
    const Room room = {area.low, area.high, area_middle(area),
                       is_round ? ROOM_ROUND : choose_shape(plot, area)};
    const Area notch = room.shape == ROOM_L_SHAPED ? choose_notch(plot, area) : (Area){{1}, {}};
    for (int32_t y = area.low.y; y <= area.high.y; y++) {
        for (int32_t x = area.low.x; x <= area.high.x; x++) {
            const Cell cell = {x, y, area.low.z};
            if (area_holds(notch, cell) || (is_round && !is_in_circle(area, cell))) {
                continue;
            }
            plot_dig(plot, cell);
            dungeon_cell(dungeon, cell)->marks = MARK_IN_ROOM;
            for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
                const Cell before = cell_beside(cell, side);
                if (area_holds(area, before) && is_in_room(dungeon, before)) {
                    dungeon_set_edge(dungeon, cell, side, 0);
                }
            }
        }
    }
    const int32_t breadth = MIN(area_width(area), area_height(area));
    if (room.shape == ROOM_HALL) {
        raise_columns(dungeon, area);
    } else if (room.shape == ROOM_PLAIN && breadth >= 4 && plot_chance(plot, 0.55)) {
        shape_floor(plot, area);
    } else if (is_round && breadth >= 7) {
        const Cell low = {area.low.x + 1, area.low.y + 1, area.low.z};
        shape_floor(plot, (Area){low, {area.high.x - 1, area.high.y - 1, area.low.z}});
    }
    arrput(dungeon->rooms, room);
    return &arrlast(dungeon->rooms);
}

static int32_t set_of(int32_t *parents, int32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

bool sets_join(int32_t *parents, int32_t a, int32_t b) {
    const int32_t set_a = set_of(parents, a);
    const int32_t set_b = set_of(parents, b);
    parents[MAX(set_a, set_b)] = MIN(set_a, set_b);
    return set_a != set_b;
}
