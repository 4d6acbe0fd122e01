// A dungeon's rooms: which cells are theirs, their numbers and their words.
#pragma once

#include "sim/dungeon/dungeon.h"

// Records as a room each area of floor at least two cells wide, ending at doorways.
void dungeon_find_rooms(Dungeon *dungeon);

// For rooms that are known only by their boxes: gives each cell that is marked as in a room to the
// smallest whose box holds it.
void dungeon_claim_rooms(Dungeon *dungeon);

// Rooms with no number get the lowest that are free.
void dungeon_number_rooms(Dungeon *dungeon);

// Keeps the rooms that `order` lists by their indices, and numbers them in that order.
void dungeon_reorder_rooms(Dungeon *dungeon, const int32_t *order);
void dungeon_clear_rooms(Dungeon *dungeon);

// Sets a room's box, and its middle if that is not one of its cells.
void room_fit(Room *room, const Cell *cells, ptrdiff_t count);

// These copy the text as one printable line. A note is added to what the room has.
void room_set_name(Room *room, const char *text);
void room_add_note(Dungeon *dungeon, Room *room, const char *text);

// Its name or, if it has none, its shape.
const char *room_title(const Room *room);

// Every room's cells, row by row. Those of room i run from `starts[i]` to `starts[i + 1]`.
typedef struct RoomCells {
    Cell *cells;
    int32_t *starts;
} RoomCells;

RoomCells room_cells_create(const Dungeon *dungeon);
void room_cells_free(RoomCells *rooms);

// Whether one can leave a cell's room by this side.
static inline bool dungeon_is_way_out(const Dungeon *dungeon, Cell cell, int side) {
    return dungeon_leads_on(dungeon, cell, side) &&
           (dungeon_room_at(dungeon, cell_beside(cell, side)) != dungeon_room_at(dungeon, cell) ||
            edge_door(dungeon_edge(dungeon, cell, side)) != DOOR_NONE);
}
