#include "sim/dungeon/rooms.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

void room_fit(Room *room, const Cell *cells, ptrdiff_t count) {
    room->low = room->high = cells[0];
    bool has_middle = false;
    for (ptrdiff_t i = 0; i < count; i++) {
        room->low = cell_min(room->low, cells[i]);
        room->high = cell_max(room->high, cells[i]);
        has_middle |= cell_equal(cells[i], room->middle);
    }
    int32_t nearest = INT32_MAX;
    for (ptrdiff_t i = 0; i < count && !has_middle; i++) {
        const int32_t distance = abs(2 * cells[i].x - room->low.x - room->high.x) +
                                 abs(2 * cells[i].y - room->low.y - room->high.y);
        if (distance < nearest) {
            nearest = distance;
            room->middle = cells[i];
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

static void flood_room(Dungeon *dungeon, Cell start) {
    Cell *cells = nullptr;
    arrput(cells, start);
    for (ptrdiff_t i = 0; i < arrlen(cells); i++) {
        const Cell cell = cells[i];
        dungeon->owners[dungeon_index(dungeon, cell)] = (int32_t)arrlen(dungeon->rooms) + 1;
        for (int side = 0; side < SQUARE_SIDES; side++) {
            if (is_plain_way(dungeon, cell, side) && claim(dungeon, cell_beside(cell, side))) {
                arrput(cells, cell_beside(cell, side));
            }
        }
    }
    Room room = {.middle.x = -1};
    room_fit(&room, cells, arrlen(cells));
    arrput(dungeon->rooms, room);
    arrfree(cells);
}

void dungeon_find_rooms(Dungeon *dungeon) {
    FOR_EACH_STORED_CELL(dungeon, cell) {
        if (claim(dungeon, cell)) {
            flood_room(dungeon, cell);
        }
    }
}

// Where boxes overlap, the smaller room lies inside the bend of the larger.
static void claim_box(Dungeon *dungeon, int32_t index) {
    const Room *room = &dungeon->rooms[index];
    for (int32_t y = room->low.y; y <= room->high.y; y++) {
        for (int32_t x = room->low.x; x <= room->high.x; x++) {
            const size_t cell = dungeon_index(dungeon, (Cell){x, y, room->low.z});
            int32_t *owner = &dungeon->owners[cell];
            if ((dungeon->cells[cell].marks & MARK_IN_ROOM) &&
                (!*owner || room_area(room) < room_area(&dungeon->rooms[*owner - 1]))) {
                *owner = index + 1;
            }
        }
    }
}

void dungeon_claim_rooms(Dungeon *dungeon) {
    for (int32_t i = 0; i < arrlen(dungeon->rooms); i++) {
        claim_box(dungeon, i);
    }
    for (int32_t i = 0; i < arrlen(dungeon->rooms); i++) { // so that none is left with nothing
        const size_t middle = dungeon_index(dungeon, dungeon->rooms[i].middle);
        if (dungeon->owners[middle]) {
            dungeon->owners[middle] = i + 1;
        }
    }
}

void dungeon_number_rooms(Dungeon *dungeon) {
    const ptrdiff_t count = arrlen(dungeon->rooms);
    bool *is_taken = NEW_ARRAY(bool, (size_t)count + 2);
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        is_taken[room->number <= count ? room->number : 0] = true;
    }
    int32_t next = 1;
    for (Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        while (is_taken[next]) {
            next++;
        }
        if (room->number == 0) {
            room->number = next++;
        }
    }
    free(is_taken);
}

void dungeon_reorder_rooms(Dungeon *dungeon, const int32_t *order) {
    int32_t *new_owners = NEW_ARRAY(int32_t, arrlenu(dungeon->rooms) + 1);
    Room *rooms = nullptr;
    for (int32_t i = 0; i < arrlen(order); i++) {
        Room *room = &dungeon->rooms[order[i]];
        room->number = new_owners[order[i] + 1] = i + 1;
        arrput(rooms, *room);
        room->name = room->note = nullptr;
    }
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        if (dungeon->owners[i]) {
            dungeon->owners[i] = new_owners[dungeon->owners[i]];
        }
    }
    dungeon_clear_rooms(dungeon);
    dungeon->rooms = rooms;
    free(new_owners);
}

void dungeon_clear_rooms(Dungeon *dungeon) {
    for (Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        free(room->name);
        free(room->note);
    }
    arrfree(dungeon->rooms);
}

void room_set_name(Room *room, const char *text) {
    free(room->name);
    room->name = *text ? text_plain_copy(text) : nullptr;
}

void room_add_note(Dungeon *dungeon, Room *room, const char *text) {
    if (!*text || dungeon->note_bytes >> 20 >= DUNGEON_MAX_NOTE_MEGABYTES) {
        return;
    }
    char *plain = text_plain_copy(text);
    const size_t before = room->note ? strlen(room->note) + 1 : 0;
    dungeon->note_bytes += before + strlen(plain); // all of it, so that a long one is not cheap
    room->note = memory_resize(room->note, before + strlen(plain) + 1);
    if (before > 0) {
        room->note[before - 1] = ' ';
    }
    memcpy(room->note + before, plain, strlen(plain) + 1);
    free(plain);
}

const char *room_title(const Room *room) {
    return room->name ? room->name : ROOM_SHAPE_NAMES[room->shape];
}

RoomCells room_cells_create(const Dungeon *dungeon) {
    const size_t count = arrlenu(dungeon->rooms);
    int32_t *starts = NEW_ARRAY(int32_t, count + 2);
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        starts[dungeon->owners[i] + 1] += dungeon->owners[i] != 0;
    }
    for (size_t i = 1; i <= count; i++) {
        starts[i + 1] += starts[i];
    }
    // Each room's start is one place on, and moves to its end as it is filled.
    const RoomCells rooms = {NEW_ARRAY(Cell, (size_t)starts[count + 1] + 1), starts};
    FOR_EACH_STORED_CELL(dungeon, cell) {
        const int32_t owner = dungeon->owners[dungeon_index(dungeon, cell)];
        if (owner) {
            rooms.cells[starts[owner]++] = cell;
        }
    }
    return rooms;
}

void room_cells_free(RoomCells *rooms) {
    free(rooms->cells);
    free(rooms->starts);
}
