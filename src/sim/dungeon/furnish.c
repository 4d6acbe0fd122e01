#include "sim/dungeon/furnish.h"

#include "base/memory.h"

enum { TORCH_PITCH = 5, TORCH_GAP = 3 };

// `cell` is inside the dungeon.
static LinkMask sides_where(const Dungeon *dungeon, Cell cell, Edge bits) {
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    return link_mask(here->top & bits, here[1].left & bits, here[dungeon->size.x + 1].top & bits,
                     here->left & bits);
}

static bool is_by_doorway(const Dungeon *dungeon, Cell cell) {
    return sides_where(dungeon, cell, (Edge)~EDGE_WALL) != 0;
}

typedef struct Sconce {
    Cell cell;
    int side;
    int32_t merit; // 0 for none
} Sconce;

static bool crowds(Sconce other, Cell cell) {
    return other.merit > 0 && abs(other.cell.x - cell.x) <= TORCH_GAP &&
           abs(other.cell.y - cell.y) <= TORCH_GAP;
}

// The best wall of one square of the torch grid: in a room, on a straight stretch, and away from
// the torches of the squares to the left and above.
static Sconce choose_sconce(const Dungeon *dungeon, Cell first, const Sconce *before,
                            Random *random) {
    Sconce best = {0};
    for (int32_t y = first.y; y < MIN(first.y + TORCH_PITCH, dungeon->size.y); y++) {
        for (int32_t x = first.x; x < MIN(first.x + TORCH_PITCH, dungeon->size.x); x++) {
            const Cell cell = {x, y, first.z};
            const DungeonCell *here = dungeon_cell(dungeon, cell);
            if (here->ground != GROUND_FLOOR || here->prop != PROP_NONE) {
                continue;
            }
            const LinkMask walls = sides_where(dungeon, cell, EDGE_WALL);
            if (!walls || crowds(before[0], cell) || crowds(before[1], cell) ||
                is_by_doorway(dungeon, cell)) {
                continue;
            }
            const int32_t merit = (here->marks & MARK_IN_ROOM ? 200 : 0) +
                                  (count_bits(walls) == 1 ? 100 : 0) + 1 + random_below(random, 99);
            if (merit > best.merit) {
                best = (Sconce){cell, merit % 2 ? lowest_bit(walls) : highest_bit(walls), merit};
            }
        }
    }
    return best;
}

void furnish_with_torches(Dungeon *dungeon, int32_t level, Random random) {
    // The latest choice in each column of squares, after one that stays empty.
    Sconce *latest = NEW_ARRAY(Sconce, (size_t)(dungeon->size.x / TORCH_PITCH + 2));
    for (int32_t y = 0; y < dungeon->size.y; y += TORCH_PITCH) {
        for (int32_t x = 0; x < dungeon->size.x; x += TORCH_PITCH) {
            Sconce *pair = &latest[x / TORCH_PITCH];
            pair[1] = choose_sconce(dungeon, (Cell){x, y, level}, pair, &random);
            if (pair[1].merit > 0) {
                dungeon_cell(dungeon, pair[1].cell)->marks |= (uint8_t)(1 << pair[1].side);
            }
        }
    }
    free(latest);
}

static Prop choose_prop(const Dungeon *dungeon, Cell cell, Random *random) {
    const int walls = count_bits(sides_where(dungeon, cell, EDGE_WALL));
    const int32_t roll = random_below(random, 100);
    if (dungeon->is_cave) {
        return roll < (walls > 0 ? 22 : 4) ? PROP_RUBBLE : PROP_NONE;
    }
    if (walls == 3) {
        return roll < 35 ? PROP_CHEST : roll < 60 ? PROP_RUBBLE : PROP_NONE;
    }
    if (!(dungeon_cell(dungeon, cell)->marks & MARK_IN_ROOM)) {
        return roll < 3 ? PROP_TRAP : roll < 6 ? PROP_RUBBLE : PROP_NONE;
    }
    if (walls == 2) {
        return roll < 55 ? PROP_BARREL : roll < 70 ? PROP_RUBBLE : PROP_NONE;
    }
    return walls == 0 || roll >= 13 ? PROP_NONE : (Prop)(PROP_CHEST + roll % 3);
}

void furnish_with_props(Dungeon *dungeon, int32_t level, double amount, Random random) {
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            const Cell cell = {x, y, level};
            DungeonCell *here = dungeon_cell(dungeon, cell);
            if (here->ground == GROUND_FLOOR && here->prop == PROP_NONE &&
                !(here->marks & MARK_TORCHES) && random_chance(&random, (float)amount) &&
                !is_by_doorway(dungeon, cell)) {
                here->prop = (uint8_t)choose_prop(dungeon, cell, &random);
            }
        }
    }
}

static bool is_plain_way(const Dungeon *dungeon, Cell cell, int side) {
    return dungeon_edge(dungeon, cell, side) == 0 &&
           dungeon_is_floor(dungeon, cell_beside(cell, side));
}

// Whether the cell is part of a square of four with nothing between them.
static bool is_roomy(const Dungeon *dungeon, Cell cell) {
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const int next = (side + 1) % SQUARE_SIDES;
        if (is_plain_way(dungeon, cell, side) && is_plain_way(dungeon, cell, next) &&
            is_plain_way(dungeon, cell_beside(cell, side), next) &&
            is_plain_way(dungeon, cell_beside(cell, next), side)) {
            return true;
        }
    }
    return false;
}

static bool claim(Dungeon *dungeon, Cell cell) {
    DungeonCell *here = dungeon_cell(dungeon, cell);
    if (!ground_is_floor(here->ground) || (here->marks & MARK_IN_ROOM) ||
        !is_roomy(dungeon, cell)) {
        return false;
    }
    here->marks |= MARK_IN_ROOM;
    return true;
}

static Room flood_room(Dungeon *dungeon, Cell start) {
    Room room = {start, start, start, ROOM_PLAIN};
    Cell *cells = NULL;
    arrput(cells, start);
    for (ptrdiff_t i = 0; i < arrlen(cells); i++) {
        const Cell cell = cells[i];
        room.low = cell_min(room.low, cell);
        room.high = cell_max(room.high, cell);
        for (int side = 0; side < SQUARE_SIDES; side++) {
            if (is_plain_way(dungeon, cell, side) && claim(dungeon, cell_beside(cell, side))) {
                arrput(cells, cell_beside(cell, side));
            }
        }
    }
    int32_t nearest = INT32_MAX;
    for (ptrdiff_t i = 0; i < arrlen(cells); i++) {
        const int32_t distance = abs(2 * cells[i].x - room.low.x - room.high.x) +
                                 abs(2 * cells[i].y - room.low.y - room.high.y);
        if (distance < nearest) {
            nearest = distance;
            room.middle = cells[i];
        }
    }
    arrfree(cells);
    return room;
}

void furnish_find_rooms(Dungeon *dungeon) {
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            if (claim(dungeon, (Cell){x, y, 0})) {
                const Room room = flood_room(dungeon, (Cell){x, y, 0});
                arrput(dungeon->rooms, room);
            }
        }
    }
}
