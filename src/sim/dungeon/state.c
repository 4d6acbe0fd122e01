// Writes a dungeon's whole state, and reads it back.
#include <string.h>

#include "base/memory.h"
#include "grid/cell_stream.h"
#include "sim/dungeon/dungeon.h"

static_assert(sizeof(DungeonCell) == 8, "cells are written as they lie in memory");

// The caller frees it.
static char *read_text(Reader *reader) {
    const Bytes text = reader_take(reader, reader_u32(reader));
    return memory_checked(strndup(text.size ? (const char *)text.data : "", text.size));
}

void dungeon_write(const Dungeon *dungeon, Sink sink) {
    sink_cell(sink, dungeon->size);
    sink_u32(sink, dungeon->is_cave);
    sink_bytes(sink, dungeon->cells, dungeon_cell_count(dungeon) * sizeof(DungeonCell));
    sink_cell(sink, dungeon->entrance);
    sink_cell(sink, dungeon->exit);
    sink_counted_text(sink, dungeon->title);
    sink_u32(sink, (uint32_t)arrlen(dungeon->rooms));
    for (ptrdiff_t i = 0; i < arrlen(dungeon->rooms); i++) {
        sink_cell(sink, dungeon->rooms[i].low);
        sink_cell(sink, dungeon->rooms[i].high);
        sink_cell(sink, dungeon->rooms[i].middle);
        sink_u32(sink, dungeon->rooms[i].shape);
    }
    sink_u32(sink, (uint32_t)arrlen(dungeon->notes));
    for (ptrdiff_t i = 0; i < arrlen(dungeon->notes); i++) {
        sink_cell(sink, dungeon->notes[i].cell);
        sink_counted_text(sink, dungeon->notes[i].text);
    }
}

static void read_cells(Dungeon *dungeon, Reader *reader) {
    reader_bytes(reader, dungeon->cells, dungeon_cell_count(dungeon) * sizeof(DungeonCell));
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        const DungeonCell cell = dungeon->cells[i];
        const bool is_extra = i % (size_t)(dungeon->size.x + 1) == (size_t)dungeon->size.x ||
                              i % dungeon_level_area(dungeon) >=
                                  dungeon_level_area(dungeon) - (size_t)dungeon->size.x - 1;
        reader->failed |= (is_extra && cell.ground != GROUND_ROCK) || cell.height < DEEP_BED ||
                          cell.height >= STOREY_HEIGHT || cell.ground >= GROUND_COUNT ||
                          cell.prop >= PROP_COUNT ||
                          MAX(edge_door(cell.top), edge_door(cell.left)) >= DOOR_KIND_COUNT ||
                          MAX(edge_key(cell.top), edge_key(cell.left)) > DUNGEON_MAX_KEYS;
    }
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        for (int32_t y = 0; y <= dungeon->size.y; y += DUNGEON_TILE) {
            for (int32_t x = 0; x <= dungeon->size.x; x += DUNGEON_TILE) {
                dungeon_mark_changed(dungeon, (Cell){x, y, level});
            }
        }
    }
}

bool dungeon_read(Dungeon *dungeon, Reader *reader, Error *error) {
    if (!cell_equal(reader_cell(reader), dungeon->size)) {
        return FAIL(error, "the stored dungeon has another size");
    }
    dungeon->is_cave = reader_u32(reader);
    read_cells(dungeon, reader);
    dungeon->entrance = reader_cell(reader);
    dungeon->exit = reader_cell(reader);
    reader->failed |= !cell_within(dungeon->entrance, dungeon->size) ||
                      !cell_within(dungeon->exit, dungeon->size);
    char *title = read_text(reader);
    dungeon_set_title(dungeon, title);
    free(title);
    arrclear(dungeon->rooms);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        Room room;
        room.low = reader_cell(reader);
        room.high = reader_cell(reader);
        room.middle = reader_cell(reader);
        room.shape = (RoomShape)reader_u32(reader);
        reader->failed |=
            room.shape >= ROOM_SHAPE_COUNT || !cell_within(room.middle, dungeon->size) ||
            !cell_within(room.low, dungeon->size) || !cell_within(room.high, dungeon->size);
        arrput(dungeon->rooms, room);
    }
    dungeon_clear_notes(dungeon);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        const Cell cell = reader_cell(reader);
        char *text = read_text(reader);
        dungeon_add_note(dungeon, cell, text);
        free(text);
    }
    return !reader->failed || FAIL(error, "the stored dungeon is damaged");
}
