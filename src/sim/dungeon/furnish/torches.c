// Where torches hang, and lamps stand.
#include "sim/dungeon/furnish/parts.h"

enum { TORCH_PITCH = 5, TORCH_GAP = 3, LAMP_PITCH = 7, LARGEST_WITH_PAIRS = 200 };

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
static Sconce choose_sconce(const Dungeon *dungeon, Cell first, bool in_rooms, const Sconce *before,
                            Random *random) {
    Sconce best = {};
    for (int32_t y = first.y; y < MIN(first.y + TORCH_PITCH, dungeon->size.y); y++) {
        for (int32_t x = first.x; x < MIN(first.x + TORCH_PITCH, dungeon->size.x); x++) {
            const Cell cell = {x, y, first.z};
            const DungeonCell *here = dungeon_cell(dungeon, cell);
            if (here->ground != GROUND_FLOOR || here->feature != FEATURE_NONE ||
                (here->marks & MARK_SOLID) || (!in_rooms && (here->marks & MARK_IN_ROOM))) {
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

// One on every other step, on the two walls by turns.
static void light_stairs(Dungeon *dungeon, int32_t level) {
    for (Cell cell = {0, 0, level}; dungeon->size.z > 1 && cell.y < dungeon->size.y; cell.y++) {
        for (cell.x = 0; cell.x < dungeon->size.x; cell.x++) {
            DungeonCell *here = dungeon_cell(dungeon, cell);
            if (here->ground != GROUND_STAIR) {
                continue;
            }
            const LinkMask walls = sides_where(dungeon, cell, EDGE_WALL);
            if (walls && here->height / STAIR_RISE % 2 == 1) {
                here->marks |= (uint8_t)(1 << (here->height > STAIR_RISE ? lowest_bit(walls)
                                                                         : highest_bit(walls)));
            }
        }
    }
}

void dungeon_hang_torches(Dungeon *dungeon, int32_t level, bool in_rooms, Random random) {
    light_stairs(dungeon, level);
    // The latest choice in each column of squares, after one that stays empty.
    Sconce *latest = NEW_ARRAY(Sconce, (size_t)(dungeon->size.x / TORCH_PITCH + 2));
    for (int32_t y = 0; y < dungeon->size.y; y += TORCH_PITCH) {
        for (int32_t x = 0; x < dungeon->size.x; x += TORCH_PITCH) {
            Sconce *pair = &latest[x / TORCH_PITCH];
            pair[1] = choose_sconce(dungeon, (Cell){x, y, level}, in_rooms, pair, &random);
            if (pair[1].merit > 0) {
                dungeon_cell(dungeon, pair[1].cell)->marks |= (uint8_t)(1 << pair[1].side);
            }
        }
    }
    free(latest);
}

static bool hang_on(const Furnisher *furnisher, Cell cell, int side) {
    const Dungeon *dungeon = furnisher->dungeon;
    if (!furnisher_holds(furnisher, cell) || !(dungeon_edge(dungeon, cell, side) & EDGE_WALL) ||
        (*furnisher_used(furnisher, cell) & USED_WALL) ||
        dungeon_cell(dungeon, cell)->feature != FEATURE_NONE) {
        return false;
    }
    dungeon_cell(dungeon, cell)->marks |= (uint8_t)(1 << side);
    *furnisher_used(furnisher, cell) |= USED_WALL;
    return true;
}

// On a side wall, in this row or one next to it.
static bool hang_near_row(const Furnisher *furnisher, int32_t row, Back back) {
    const int32_t outward = 2 * row < furnisher->length ? -1 : 1;
    const int32_t rows[] = {row, row + outward, row - outward};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (int32_t inset = 0; inset < furnisher->width / 2; inset++) {
            const int32_t column = back == BACK_TO_LEFT ? inset : furnisher->width - 1 - inset;
            if (hang_on(furnisher, furnisher_cell(furnisher, (Spot){column, rows[i]}),
                        furnisher_side(furnisher, back))) {
                return true;
            }
        }
    }
    return false;
}

// Where a room has no rows to go by: on every `pitch`th piece of wall, and on one at least.
static void hang_now_and_then(const Furnisher *furnisher, int32_t pitch) {
    int32_t due = 0;
    for (int32_t i = 0; i < furnisher->cell_count; i++) {
        const Cell cell = furnisher->cells[i];
        const LinkMask walls = sides_where(furnisher->dungeon, cell, EDGE_WALL);
        if (walls && --due <= 0 && hang_on(furnisher, cell, lowest_bit(walls))) {
            due = pitch;
        }
    }
}

void furnisher_hang_torches(Furnisher *furnisher, int32_t pairs) {
    enum { SMALLEST_WITH_A_PAIR = 16, WALLS_A_TORCH = 9 };
    int hung = 0;
    if (furnisher_is_regular(furnisher) && furnisher->cell_count <= LARGEST_WITH_PAIRS) {
        for (int32_t pair = 0; pair < pairs; pair++) {
            const int32_t row = (2 * pair + 1) * furnisher->length / (2 * pairs);
            hung += hang_near_row(furnisher, row, BACK_TO_LEFT);
            if (!hung || furnisher->cell_count >= SMALLEST_WITH_A_PAIR) {
                hung += hang_near_row(furnisher, row, BACK_TO_RIGHT);
            }
        }
    }
    if (pairs > 0 && !hung) {
        hang_now_and_then(furnisher, WALLS_A_TORCH);
    }
}

static bool is_far_from_walls(const Furnisher *furnisher, Cell cell) {
    for (int side = 0; side < SQUARE_SIDES; side++) {
        Cell along = cell;
        for (int step = 0; step < TORCH_GAP; step++) {
            along = cell_beside(along, side);
            if (!furnisher_holds(furnisher, along)) {
                return false;
            }
        }
    }
    return true;
}

void furnisher_stand_lamps(Furnisher *furnisher) {
    if (furnisher->cell_count <= LARGEST_WITH_PAIRS) {
        return;
    }
    const Placement lamp = {furnisher->theme->fittings[FITTING_LAMP], PLACE_SCATTER, false};
    const Cell middle = furnisher->room->middle;
    for (const Cell *cell = furnisher->cells; cell < furnisher->cells + furnisher->cell_count;
         cell++) {
        // The grid straddles the middle, where the aisle runs.
        if (abs(cell->x - middle.x) % LAMP_PITCH == LAMP_PITCH / 2 &&
            abs(cell->y - middle.y) % LAMP_PITCH == LAMP_PITCH / 2 &&
            is_far_from_walls(furnisher, *cell)) {
            furnisher_put_at(furnisher, lamp, *cell, SIDE_UP);
        }
    }
}
