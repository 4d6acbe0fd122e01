// Writes a dungeon's whole state, and reads it back.
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "grid/cell_stream.h"
#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"

static_assert(sizeof(DungeonCell) == 8, "cells are written as they lie in memory");

// The caller frees it.
static char *read_text(Reader *reader) {
    const Bytes text = reader_take(reader, reader_u32(reader));
    return memory_checked(strndup(text.size ? (const char *)text.data : "", text.size));
}

// In runs, which keeps a large dungeon's state small.
static void write_owners(const Dungeon *dungeon, Sink sink) {
    uint8_t *runs = nullptr;
    const size_t count = dungeon_cell_count(dungeon);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && dungeon->owners[end] == dungeon->owners[start]) {
            end++;
        }
        sink_u64(sink_to_array(&runs), (end - start) << 32 | (uint32_t)dungeon->owners[start]);
    }
    sink_bytes(sink, runs, arrlenu(runs));
    arrfree(runs);
}

// What version 2 has added.
static void write_details(const Dungeon *dungeon, Sink sink) {
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        sink_i32(sink, room->number);
        sink_bytes(sink,
                   (uint8_t[]){(uint8_t)room->role, (uint8_t)room->facing, room->is_tall,
                               room->is_visited},
                   4);
        sink_counted_text(sink, room->purpose);
        sink_counted_text(sink, room->name ? room->name : "");
        sink_counted_text(sink, room->note ? room->note : "");
    }
    write_owners(dungeon, sink);
    sink_u32(sink, (uint32_t)arrlen(dungeon->prop_names));
    for (const PropName *prop = dungeon->prop_names; prop < arrend(dungeon->prop_names); prop++) {
        sink_counted_text(sink, prop->name);
    }
    sink_u32(sink, (uint32_t)arrlen(dungeon->props));
    for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {
        const uint8_t facts[] = {prop->size[0],  prop->size[1],       prop->turn,
                                 prop->is_solid, (uint8_t)prop->kind, (uint8_t)(prop->kind >> 8)};
        sink_u32(sink, (uint32_t)dungeon_index(dungeon, prop->at));
        sink_bytes(sink, facts, sizeof facts);
    }
    sink_u32(sink, (uint32_t)arrlen(dungeon->ladders));
    for (const Ladder *ladder = dungeon->ladders; ladder < arrend(dungeon->ladders); ladder++) {
        sink_cell(sink, ladder->ends[0]);
        sink_cell(sink, ladder->ends[1]);
    }
    sink_f64(sink, dungeon->walked_seconds);
}

static void read_room_details(Dungeon *dungeon, Room *room, Reader *reader) {
    uint8_t facts[4];
    room->number = reader_i32(reader);
    reader_bytes(reader, facts, sizeof facts);
    reader->failed |= room->number < 1 || facts[0] >= ROOM_ROLE_COUNT || facts[1] >= SQUARE_SIDES;
    room->role = (RoomRole)facts[0];
    room->facing = facts[1];
    room->is_tall = facts[2];
    room->is_visited = facts[3];
    char *texts[3];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        texts[i] = read_text(reader);
    }
    text_copy_plain(room->purpose, sizeof room->purpose, texts[0]);
    room_set_name(room, texts[1]);
    room_add_note(dungeon, room, texts[2]);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
}

static void read_owners(Dungeon *dungeon, Reader *reader) {
    const size_t count = dungeon_cell_count(dungeon);
    for (size_t start = 0; start < count && !reader->failed;) {
        const uint64_t run = reader_u64(reader);
        const size_t end = start + (run >> 32);
        reader->failed |= end == start || end > count || (uint32_t)run > arrlenu(dungeon->rooms);
        for (; start < end && !reader->failed; start++) {
            dungeon->owners[start] = (int32_t)(uint32_t)run;
        }
    }
}

static void read_prop(Dungeon *dungeon, Reader *reader) {
    const size_t index = reader_u32(reader);
    const size_t stride = (size_t)dungeon->size.x + 1;
    const size_t area = dungeon_level_area(dungeon);
    uint8_t facts[6];
    reader_bytes(reader, facts, sizeof facts);
    const Prop prop = {
        {(int32_t)(index % stride), (int32_t)(index % area / stride), (int32_t)(index / area)},
        {facts[0], facts[1]},
        facts[2],
        facts[3],
        (uint16_t)(facts[4] | facts[5] << 8)};
    reader->failed |= !prop_is_within(&prop, dungeon->size) || prop.turn >= SQUARE_SIDES ||
                      prop.kind >= arrlen(dungeon->prop_names);
    if (!reader->failed) {
        dungeon_add_prop(dungeon, prop);
    }
}

static void read_details(Dungeon *dungeon, Reader *reader) {
    for (Room *room = dungeon->rooms; room < arrend(dungeon->rooms) && !reader->failed; room++) {
        read_room_details(dungeon, room, reader);
    }
    read_owners(dungeon, reader);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        char *name = read_text(reader);
        text_make_printable(name);
        const ptrdiff_t expected = arrlen(dungeon->prop_names);
        reader->failed |= dungeon_name_prop(dungeon, name) != expected;
        free(name);
    }
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        read_prop(dungeon, reader);
    }
    dungeon_sort_props(dungeon);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        Ladder ladder;
        for (int end = 0; end < 2; end++) {
            ladder.ends[end] = reader_cell(reader);
            reader->failed |=
                !dungeon_is_floor(dungeon, ladder.ends[end]) || left > DUNGEON_MAX_LADDERS;
        }
        arrput(dungeon->ladders, ladder);
    }
    dungeon->walked_seconds = reader_f64_within(reader, 1e9);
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
    write_details(dungeon, sink);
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
                          cell.feature >= FEATURE_COUNT ||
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

bool dungeon_read(Dungeon *dungeon, uint32_t version, Reader *reader, Error *error) {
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
    dungeon_clear_rooms(dungeon);
    arrclear(dungeon->props);
    arrclear(dungeon->prop_names);
    arrclear(dungeon->ladders);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        Room room = {};
        room.low = reader_cell(reader);
        room.high = reader_cell(reader);
        room.middle = reader_cell(reader);
        room.shape = (RoomShape)reader_u32(reader);
        reader->failed |= room.shape >= ROOM_SHAPE_COUNT ||
                          !cell_within(room.middle, dungeon->size) ||
                          !cell_within(room.low, dungeon->size) ||
                          !cell_within(room.high, dungeon->size) || room.low.z != room.high.z;
        arrput(dungeon->rooms, room);
    }
    dungeon_clear_notes(dungeon);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        const Cell cell = reader_cell(reader);
        char *text = read_text(reader);
        dungeon_add_note(dungeon, cell, text);
        free(text);
    }
    if (version > 1) {
        read_details(dungeon, reader);
    } else if (!reader->failed) { // its rooms were only boxes
        dungeon_claim_rooms(dungeon);
        dungeon_number_rooms(dungeon);
    }
    dungeon_wear(dungeon, dungeon->theme);
    return !reader->failed || FAIL(error, "the stored dungeon is damaged");
}
