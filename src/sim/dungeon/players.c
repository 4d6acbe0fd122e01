#include "sim/dungeon/players.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "sim/dungeon/hidden.h"
#include "sim/dungeon/rooms.h"

static void *duplicate(const void *data, size_t size) {
    return memcpy(memory_resize(nullptr, size), data, size);
}

static Dungeon *copy_without_notes(const Dungeon *dungeon) {
    Error error; // the original is within the limits
    Dungeon *copy = dungeon_create(dungeon->size.x, dungeon->size.y, dungeon->size.z, &error);
    memcpy(copy->cells, dungeon->cells, dungeon_cell_count(dungeon) * sizeof *copy->cells);
    copy->is_cave = dungeon->is_cave;
    copy->entrance = dungeon->entrance;
    copy->exit = dungeon->exit;
    copy->is_entrance_guessed = dungeon->is_entrance_guessed;
    copy->signs = dungeon->signs ? duplicate(dungeon->signs, dungeon_level_area(dungeon)) : nullptr;
    dungeon_set_title(copy, dungeon->title);
    copy->theme = dungeon->theme;
    memcpy(copy->owners, dungeon->owners, dungeon_cell_count(dungeon) * sizeof *copy->owners);
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        arrput(copy->rooms, *room);
        Room *known = &arrlast(copy->rooms);
        known->name = known->note = nullptr;
        known->role = ROLE_PLAIN;
        room_set_name(known, room->name ? room->name : "");
    }
    for (ptrdiff_t i = 0; i < arrlen(dungeon->prop_names); i++) {
        arrput(copy->prop_names, dungeon->prop_names[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(dungeon->ladders); i++) {
        arrput(copy->ladders, dungeon->ladders[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(dungeon->props); i++) {
        arrput(copy->props, dungeon->props[i]);
    }
    return copy;
}

static void disguise_edge(PlayersCopy *copy, Doorway doorway, Edge *edge, bool shuts_doors) {
    if (edge_door(*edge) != DOOR_SECRET) {
        *edge &= (Edge) ~(EDGE_KEY_BITS | (shuts_doors ? EDGE_OPENED : 0));
    } else if (edge_is_shut(*edge)) {
        *edge = EDGE_WALL;
        arrput(copy->secret_doors, doorway);
    } else {
        *edge = (Edge)((*edge & EDGE_WALL) | DOOR_ARCH);
    }
}

static void disguise_cells(PlayersCopy *copy, bool shuts_doors) {
    FOR_EACH_STORED_CELL(copy->dungeon, cell) {
        DungeonCell *here = dungeon_cell(copy->dungeon, cell);
        // An item's letter may stand for a trap, a key or a monster.
        const bool is_hidden_trap = here->feature == FEATURE_TRAP && !(here->marks & MARK_USED);
        if (is_hidden_trap || here->feature == FEATURE_ITEM || here->feature >= FEATURE_KEY) {
            here->feature = FEATURE_NONE;
        }
        disguise_edge(copy, (Doorway){cell, SIDE_UP}, &here->top, shuts_doors);
        disguise_edge(copy, (Doorway){cell, SIDE_LEFT}, &here->left, shuts_doors);
    }
}

static bool is_rock(const Dungeon *dungeon, Cell cell) {
    return dungeon_get(dungeon, cell).ground == GROUND_ROCK;
}

// A map that gives a door a cell of its own would show a recess where the secret is.
static bool is_recess(const Dungeon *dungeon, Doorway door, Cell standing) {
    const Cell cell = door.cell;
    const int mouth = side_opposite(door.side);
    const DungeonCell here = dungeon_get(dungeon, cell);
    return ground_is_floor(here.ground) && here.feature == FEATURE_NONE &&
           !(here.marks & MARK_IN_ROOM) && !cell_equal(cell, standing) &&
           dungeon_edge(dungeon, cell, mouth) == 0 &&
           (dungeon->is_entrance_guessed || !cell_equal(cell, dungeon->entrance)) &&
           is_rock(dungeon, cell_beside(cell, (mouth + 1) % SQUARE_SIDES)) &&
           is_rock(dungeon, cell_beside(cell, (mouth + 3) % SQUARE_SIDES)) &&
           count_bits(dungeon_ways(dungeon, cell_beside(cell, mouth))) > 2;
}

static Doorway from_other_side(Doorway door) {
    assert(door.side >= 0 && door.side < SQUARE_SIDES);
    return (Doorway){cell_beside(door.cell, door.side), side_opposite(door.side)};
}

// Where the rooms behind are kept, the door moves up to the recess's mouth; else the recess goes.
static void close_recess(Dungeon *dungeon, bool *hidden, Doorway *door, Secrecy secrecy) {
    const Cell behind = cell_beside(door->cell, door->side);
    if (!is_recess(dungeon, *door, secrecy.standing) ||
        hidden[dungeon_index(dungeon, door->cell)]) {
        return;
    }
    const Doorway mouth = {door->cell, side_opposite(door->side)};
    if (!secrecy.keeps_hidden_rooms) {
        dungeon_set_edge(dungeon, mouth.cell, mouth.side, EDGE_WALL);
        hidden[dungeon_index(dungeon, door->cell)] = true;
    } else if (!is_rock(dungeon, behind) && hidden[dungeon_index(dungeon, behind)]) {
        dungeon_set_edge(dungeon, mouth.cell, mouth.side, EDGE_WALL);
        dungeon_set_edge(dungeon, door->cell, door->side, 0);
        hidden[dungeon_index(dungeon, door->cell)] = true;
        *door = mouth;
    }
}

// The only side that has no wall, or -1.
static int only_opening(const Dungeon *dungeon, Cell cell) {
    LinkMask openings = 0;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        openings |= (LinkMask)(dungeon_edge(dungeon, cell, side) & EDGE_WALL ? 0 : 1 << side);
    }
    return count_bits(openings) == 1 ? lowest_bit(openings) : -1;
}

// In a maze, where all is floor, a passage that had gone would be the thing that stood out.
static bool is_bare_corridor(const Dungeon *dungeon, Cell cell) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    bool runs_through_rock = false;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Cell next = cell_beside(cell, side);
        runs_through_rock |= cell_within(next, dungeon->size) && is_rock(dungeon, next);
    }
    return runs_through_rock && here.ground == GROUND_FLOOR && !(here.marks & MARK_IN_ROOM) &&
           (here.feature == FEATURE_NONE || here.feature == FEATURE_RUBBLE) &&
           !cell_equal(cell, dungeon->entrance) && !cell_equal(cell, dungeon->exit);
}

// A corridor that leads only to a secret door would point at it.
static void hide_approach(Dungeon *dungeon, bool *hidden, Cell cell) {
    while (is_bare_corridor(dungeon, cell) && !hidden[dungeon_index(dungeon, cell)]) {
        const int side = only_opening(dungeon, cell);
        if (side < 0 || dungeon_get(dungeon, cell_beside(cell, side)).ground != GROUND_FLOOR) {
            return;
        }
        dungeon_set_edge(dungeon, cell, side, EDGE_WALL);
        hidden[dungeon_index(dungeon, cell)] = true;
        cell = cell_beside(cell, side);
    }
}

static void fill_with_rock(Dungeon *dungeon, const bool *hidden) {
    FOR_EACH_STORED_CELL(dungeon, cell) {
        DungeonCell *here = dungeon_cell(dungeon, cell);
        if (hidden[dungeon_index(dungeon, cell)]) {
            dungeon->owners[dungeon_index(dungeon, cell)] = 0;
            *here = (DungeonCell){GROUND_ROCK, here->top, here->left,
                                  .bend = {here->bend[0], here->bend[1]}};
        }
        // The cells above and to the left have had their turn.
        const Cell up = cell_beside(cell, SIDE_UP);
        if (here->ground == GROUND_ROCK && is_rock(dungeon, up)) {
            here->top = 0;
        }
        if (here->ground == GROUND_ROCK && is_rock(dungeon, cell_beside(cell, SIDE_LEFT))) {
            here->left = 0;
            if (is_rock(dungeon, up) && is_rock(dungeon, cell_beside(up, SIDE_LEFT))) {
                here->bend[0] = here->bend[1] = 0;
            }
        }
    }
}

// To the cells of it that are left. A round wall closes over a doorway that has gone.
static void refit_room(Dungeon *dungeon, Room *room) {
    const Room whole = *room;
    const double half = (whole.high.x - whole.low.x + 1) / 2.0;
    double radius = INFINITY; // of its wall, which is as near as any bent corner comes
    room->low = room->high = room->middle;
    for (int32_t y = whole.low.y; y <= whole.high.y; y++) {
        for (int32_t x = whole.low.x; x <= whole.high.x; x++) {
            const Cell cell = {x, y, whole.low.z};
            const DungeonCell *here = dungeon_cell(dungeon, cell);
            if (here->bend[0] || here->bend[1]) {
                const double across = x + (double)here->bend[0] / BEND_UNIT - whole.low.x - half;
                const double down = y + (double)here->bend[1] / BEND_UNIT - whole.low.y - half;
                radius = fmin(radius, sqrt(across * across + down * down));
            }
            if (here->marks & MARK_IN_ROOM) {
                room->low = cell_min(room->low, cell);
                room->high = cell_max(room->high, cell);
            }
        }
    }
    if (isfinite(radius) && room->shape == ROOM_ROUND) {
        dungeon_round_off(dungeon, &whole, radius - half);
    }
}

static int by_number(const void *a, const void *b) {
    const Room *p = *(const Room *const *)a;
    const Room *q = *(const Room *const *)b;
    return p->number != q->number ? (p->number > q->number) - (p->number < q->number)
                                  : (p > q) - (p < q);
}

// Those that are left are numbered anew, since a gap would tell of the others.
static void forget_hidden_rooms(Dungeon *dungeon, const bool *hidden) {
    const Room **known = nullptr;
    for (Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        if (!hidden[dungeon_index(dungeon, room->middle)]) {
            refit_room(dungeon, room);
            arrput(known, room);
        }
    }
    arrsort(known, by_number);
    int32_t *order = nullptr;
    for (ptrdiff_t i = 0; i < arrlen(known); i++) {
        arrput(order, (int32_t)(known[i] - dungeon->rooms));
    }
    if (arrlen(order) < arrlen(dungeon->rooms)) {
        dungeon_reorder_rooms(dungeon, order);
    }
    arrfree(order);
    arrfree(known);
}

static void forget_hidden(Dungeon *dungeon, const bool *hidden) {
    fill_with_rock(dungeon, hidden);
    forget_hidden_rooms(dungeon, hidden);
    size_t kept = 0;
    for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {

        if (!hidden[dungeon_index(dungeon, prop->at)]) {
            dungeon->props[kept++] = *prop;
        }
    }
    arrsetlen(dungeon->props, kept);
    for (ptrdiff_t i = arrlen(dungeon->ladders) - 1; i >= 0; i--) {
        if (is_rock(dungeon, dungeon->ladders[i].ends[0]) ||
            is_rock(dungeon, dungeon->ladders[i].ends[1])) {
            arrdel(dungeon->ladders, (size_t)i);
        }
    }
    if (is_rock(dungeon, dungeon->entrance)) {
        dungeon->entrance = (Cell){-1, -1, 0};
    }
    if (is_rock(dungeon, dungeon->exit)) {
        dungeon->exit = (Cell){-1, -1, 0};
    }
}

PlayersCopy players_copy_create(const Dungeon *dungeon, Secrecy secrecy) {
    PlayersCopy copy = {copy_without_notes(dungeon), nullptr};
    disguise_cells(&copy, secrecy.shuts_doors);
    if (!copy.secret_doors) {
        return copy;
    }
    bool *hidden = dungeon_find_hidden(copy.dungeon, copy.secret_doors, secrecy.standing);
    for (Doorway *door = copy.secret_doors; door < arrend(copy.secret_doors); door++) {
        close_recess(copy.dungeon, hidden, door, secrecy);
        *door = from_other_side(*door);
        close_recess(copy.dungeon, hidden, door, secrecy);
    }
    // On foot, a corridor is there to be walked down.
    const bool hides_approaches = !secrecy.keeps_hidden_rooms && secrecy.standing.x < 0;
    for (const Doorway *door = copy.secret_doors;
         hides_approaches && door < arrend(copy.secret_doors); door++) {
        hide_approach(copy.dungeon, hidden, door->cell);
        hide_approach(copy.dungeon, hidden, cell_beside(door->cell, door->side));
    }
    if (!secrecy.keeps_hidden_rooms) {
        forget_hidden(copy.dungeon, hidden);
    }
    free(hidden);
    return copy;
}

void players_copy_free(PlayersCopy *copy) {
    dungeon_destroy(copy->dungeon);
    arrfree(copy->secret_doors);
    *copy = (PlayersCopy){};
}

bool dungeon_has_secret_doors(const Dungeon *dungeon) {
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        if (edge_door(dungeon->cells[i].top) == DOOR_SECRET ||
            edge_door(dungeon->cells[i].left) == DOOR_SECRET) {
            return true;
        }
    }
    return false;
}
