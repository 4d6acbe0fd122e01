// Digs a layout into the rock, and puts its doors, keys, entrance and exit in.
#include "base/memory.h"
#include "grid/sight.h"
#include "sim/dungeon/adventure/layout.h"

enum { SMALLEST_TALL = 45 }; // in cells

constexpr double ROUND_BULGE = 0.45;

static Cell moved(Cell cell, Cell by) {
    return (Cell){cell.x + by.x, cell.y + by.y, cell.z};
}

// Two rows along its length, clear of the doors on its middle line.
static void raise_colonnade(Dungeon *dungeon, const Chamber *chamber) {
    const int32_t body = chamber->length - chamber_apse_depth(chamber);
    const int32_t nave = chamber->half >= 4 ? chamber->half - 2 : chamber->half - 1;
    for (int32_t along = 1; along < body; along++) {
        const int32_t from_end = MIN(along, body - along);
        if (from_end % 2 == 1 || 2 * from_end == body - 1) {
            continue;
        }
        for (int32_t way = -1; way <= 1; way += 2) {
            const Cell inner = chamber_cell(chamber, way * nave, along - 1);
            const Cell outer = chamber_cell(chamber, way * (nave + 1), along);
            dungeon_cell(dungeon, cell_max(inner, outer))->marks |= MARK_COLUMN;
        }
    }
}

static void dig_chamber(Plot *plot, const Chamber *chamber) {
    Dungeon *dungeon = plot->dungeon;
    const Area area = chamber_area(chamber);
    const int32_t owner = (int32_t)arrlen(dungeon->rooms) + 1;
    for (Cell cell = area.low; cell.y <= area.high.y; cell.y++) {
        for (cell.x = area.low.x; cell.x <= area.high.x; cell.x++) {
            if (!chamber_holds(chamber, cell)) {
                continue;
            }
            plot_dig(plot, cell);
            dungeon_cell(dungeon, cell)->marks = MARK_IN_ROOM;
            dungeon->owners[dungeon_index(dungeon, cell)] = owner;
            for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
                if (chamber_holds(chamber, cell_beside(cell, side))) {
                    dungeon_set_edge(dungeon, cell, side, 0);
                }
            }
        }
    }
    if ((chamber->shape == ROOM_HALL && chamber->half >= 2) ||
        (chamber->shape == ROOM_APSED && chamber->half >= 3)) {
        raise_colonnade(dungeon, chamber);
    }
    const Cell middle =
        chamber_cell(chamber, 0, (chamber->length - chamber_apse_depth(chamber)) / 2);
    const bool is_bare_hall = chamber->shape == ROOM_HALL && chamber->half < 2;
    arrput(dungeon->rooms,
           ((Room){area.low, area.high, middle, is_bare_hall ? ROOM_PLAIN : chamber->shape,
                   chamber->role, .facing = chamber->facing}));
}

static void dig_stairs(Plot *plot, const Cell turns[4], int side) {
    const Cell head = cell_beside(turns[0], side);
    const Cell foot = cell_beside(turns[3], side_opposite(side));
    plot_dig(plot, head);
    plot_dig(plot, foot);
    plot_flight(plot, head, side, true);
    plot_flight(plot, foot, side_opposite(side), false);
}

// Returns the side that it leaves its last cell by.
static int dig_passage(Plot *plot, const Cell turns[4]) {
    Cell cell = turns[0];
    int side = 0;
    for (const Cell *goal = turns + 1; goal <= turns + 3; goal++) {
        while (!cell_equal(cell, *goal)) {
            side = side_toward(cell, *goal);
            const Cell next = cell_beside(cell, side);
            if (!cell_equal(next, turns[3])) {
                plot_dig(plot, next);
            }
            dungeon_set_edge(plot->dungeon, cell, side, 0);
            cell = next;
        }
    }
    return side;
}

// Between two rooms that share a wall, an arch on an axis is three cells wide.
static bool widen_opening(Dungeon *dungeon, Cell cell, int side) {
    const Cell beyond = cell_beside(cell, side);
    const Room *rooms[] = {&dungeon->rooms[dungeon_room_at(dungeon, cell)],
                           &dungeon->rooms[dungeon_room_at(dungeon, beyond)]};
    if (rooms[0]->role != ROLE_WAY && rooms[1]->role != ROLE_WAY) {
        return false;
    }
    for (int32_t way = -1; way <= 1; way += 2) {
        const Cell flank = cell_toward(cell, side + 1, way);
        if (rooms[0]->facing != side || rooms[1]->role == ROLE_CELL ||
            dungeon_room_at(dungeon, flank) != dungeon_room_at(dungeon, cell) ||
            dungeon_room_at(dungeon, cell_beside(flank, side)) !=
                dungeon_room_at(dungeon, beyond)) {
            return false;
        }
    }
    for (int32_t way = -1; way <= 1; way++) {
        dungeon_set_edge(dungeon, cell_toward(cell, side + 1, way), side, 0);
    }
    return true;
}

// A short cut is secret from both ends, so that no corridor leads to a blank wall.
static DoorKind far_door(Plot *plot, const Corridor *corridor, const Chamber *end) {
    if (corridor->door == DOOR_SECRET && end->role != ROLE_TREASURE) {
        return DOOR_SECRET;
    }
    const Cell *turns = corridor->turns;
    const bool is_long = abs(turns[0].x - turns[3].x) + abs(turns[0].y - turns[3].y) > 3;
    return is_long && !corridor->is_stairs && plot_chance(plot, plot->settings->doors / 2)
               ? DOOR_PLAIN
               : DOOR_ARCH;
}

static void dig_corridor(Plot *plot, const Layout *layout, const Corridor *corridor, Cell margin) {
    Dungeon *dungeon = plot->dungeon;
    Cell turns[4];
    for (int i = 0; i < 4; i++) {
        turns[i] = moved(corridor->turns[i], margin);
    }
    const int first_side = side_toward(turns[0], turns[1]);
    int last_side = first_side;
    if (corridor->is_stairs) {
        dig_stairs(plot, turns, first_side);
    } else {
        last_side = dig_passage(plot, turns);
    }
    const bool shares_wall = cell_equal(cell_beside(turns[0], first_side), turns[3]);
    if (shares_wall && corridor->door == DOOR_ARCH &&
        widen_opening(dungeon, turns[0], first_side)) {
        return;
    }
    dungeon_set_edge(dungeon, turns[3], side_opposite(last_side),
                     (Edge)far_door(plot, corridor, &layout->chambers[corridor->to]));
    dungeon_set_edge(dungeon, turns[0], first_side,
                     (Edge)((int)corridor->door | corridor->lock << EDGE_KEY_SHIFT));
}

static void curve_apse(Dungeon *dungeon, const Chamber *chamber) {
    const int32_t body = chamber->length - chamber_apse_depth(chamber);
    const Cell first = chamber_cell(chamber, 0, body);
    const Cell step = cell_toward((Cell){}, chamber->facing, 1);
    const Point middle = {first.x + 0.5 - step.x / 2.0, first.y + 0.5 - step.y / 2.0, 0};
    const Cell near = chamber_cell(chamber, 1 - chamber->half, body);
    const Cell far = chamber_cell(chamber, chamber->half - 1, chamber->length - 1);
    // All the corners of its cells, but for those where it meets the rest of the room.
    const Cell low = moved(cell_min(near, far), cell_max(step, (Cell){}));
    const Cell high = moved(moved(cell_max(near, far), (Cell){1, 1, 0}), cell_min(step, (Cell){}));
    dungeon_bend_walls(dungeon, low, high, middle, chamber->half - 0.2);
}

static bool has_rock_above(const Dungeon *dungeon, const Room *room) {
    for (int32_t y = room->low.y - 2; y <= room->high.y + 2; y++) {
        for (int32_t x = room->low.x - 2; x <= room->high.x + 2; x++) {
            if (dungeon_get(dungeon, (Cell){x, y, room->low.z - 1}).ground != GROUND_ROCK) {
                return false;
            }
        }
    }
    return true;
}

static bool is_wall(const void *dungeon, Cell cell, int side) {
    return dungeon_edge(dungeon, cell, side) & EDGE_WALL;
}

static bool sees(const Dungeon *dungeon, Cell from, Cell to) {
    return from.z == to.z && sight_is_clear((float[]){(float)from.x + 0.5F, (float)from.y + 0.5F},
                                            (float[]){(float)to.x + 0.5F, (float)to.y + 0.5F},
                                            from.z, is_wall, dungeon);
}

static bool is_by_door(const Dungeon *dungeon, Cell cell) {
    bool found = false;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        found |= edge_door(dungeon_edge(dungeon, cell, side)) != DOOR_NONE;
    }
    return found;
}

// As near a far corner of its room as it can be while it is out of sight of its lock.
static void hide_key(Dungeon *dungeon, const Chamber *chamber, const Room *room, Cell lock) {
    const Cell corner = chamber_cell(chamber, chamber->key % 2 ? chamber->half : -chamber->half,
                                     chamber->length - 1 - chamber_apse_depth(chamber));
    Cell best = room->middle;
    int32_t least = INT32_MAX;
    for (Cell cell = room->low; cell.y <= room->high.y; cell.y++) {
        for (cell.x = room->low.x; cell.x <= room->high.x; cell.x++) {
            const int32_t cost = abs(cell.x - corner.x) + abs(cell.y - corner.y) +
                                 100 * is_by_door(dungeon, cell) + 1000 * sees(dungeon, cell, lock);
            if (dungeon_is_floor(dungeon, cell) && cost < least) {
                least = cost;
                best = cell;
            }
        }
    }
    dungeon_cell(dungeon, best)->feature = (Feature)(FEATURE_KEY + chamber->key - 1);
}

static void finish_chamber(Dungeon *dungeon, const Chamber *chamber, Room *room,
                           const Cell *locks) {
    if (chamber->shape == ROOM_ROUND) {
        dungeon_round_off(dungeon, room, ROUND_BULGE);
    } else if (chamber->shape == ROOM_APSED) {
        curve_apse(dungeon, chamber);
    }
    room->is_tall = chamber_floor_cells(chamber) >= SMALLEST_TALL && has_rock_above(dungeon, room);
    if (chamber->key) {
        hide_key(dungeon, chamber, room, locks[chamber->key]);
    } else if (chamber->role == ROLE_ENTRANCE) {
        dungeon->entrance = chamber->origin;
        dungeon_cell(dungeon, dungeon->entrance)->feature = FEATURE_WAY_UP;
    } else if (chamber->role == ROLE_GOAL) {
        dungeon->exit = room->middle;
        dungeon_cell(dungeon, dungeon->exit)->feature = FEATURE_WAY_DOWN;
    }
}

void layout_dig(const Layout *layout, const DungeonSettings *settings, Cell margin,
                Dungeon *dungeon) {
    Plot plot = {dungeon, settings, .random = layout->random};
    Chamber *chambers = nullptr;
    for (const Chamber *chamber = layout->chambers; chamber < arrend(layout->chambers); chamber++) {
        arrput(chambers, *chamber);
        arrlast(chambers).origin = moved(chamber->origin, margin);
        dig_chamber(&plot, &arrlast(chambers));
    }
    Cell locks[DUNGEON_MAX_KEYS + 1] = {};
    for (const Corridor *way = layout->corridors; way < arrend(layout->corridors); way++) {
        dig_corridor(&plot, layout, way, margin);
        locks[way->lock] = moved(way->turns[0], margin);
    }
    for (ptrdiff_t i = 0; i < arrlen(chambers); i++) {
        finish_chamber(dungeon, &chambers[i], &dungeon->rooms[i], locks);
    }
    arrfree(chambers);
}
