// Reads the JSON of donjon's dungeon generators. Everything is placed by the cells, whose bits the
// file itself names; its lists of coordinates leave out the padding that the cells have.
#include <stdio.h>

#include "base/memory.h"
#include "format/codec/json.h"
#include "format/map/map.h"

enum { MAX_ROOM_ID = 65535 };

typedef struct Bits {
    uint64_t room, corridor, room_id;
    uint64_t arch, door, locked, trapped, secret, portcullis;
    uint64_t stair_up, stair_down;
} Bits;

static uint64_t bit_named(const json_object *names, const char *name) {
    return json_object_get_uint64(json_member(names, name));
}

static Bits read_bits(const json_object *names) {
    return (Bits){
        bit_named(names, "room"),     bit_named(names, "corridor"),  bit_named(names, "room_id"),
        bit_named(names, "arch"),     bit_named(names, "door"),      bit_named(names, "locked"),
        bit_named(names, "trapped"),  bit_named(names, "secret"),    bit_named(names, "portcullis"),
        bit_named(names, "stair_up"), bit_named(names, "stair_down")};
}

static DoorKind door_of(const Bits *bits, uint64_t cell) {
    return cell & bits->secret                   ? DOOR_SECRET
           : cell & bits->portcullis             ? DOOR_PORTCULLIS
           : cell & bits->locked                 ? DOOR_LOCKED
           : cell & (bits->door | bits->trapped) ? DOOR_PLAIN
           : cell & bits->arch                   ? DOOR_ARCH
                                                 : DOOR_NONE;
}

// `rooms` is indexed by donjon's room number; those not yet met have a negative x.
static void add_to_room(Room **rooms, size_t id, Cell cell) {
    while (arrlenu(*rooms) <= id) {
        arrput(*rooms, ((Room){.middle.x = -1}));
    }
    Room *room = &(*rooms)[id];
    const bool is_new = room->middle.x < 0;
    room->low = is_new ? cell : cell_min(room->low, cell);
    room->high = is_new ? cell : cell_max(room->high, cell);
    room->middle = cell;
}

static void read_cell(Dungeon *dungeon, const Bits *bits, Cell cell, uint64_t value, Room **rooms) {
    if (!(value & (bits->room | bits->corridor)) && door_of(bits, value) == DOOR_NONE) {
        return;
    }
    map_set_ground(dungeon, cell, GROUND_FLOOR);
    const uint64_t id = bits->room_id ? (value & bits->room_id) >> lowest_bit(bits->room_id) : 0;
    if ((value & bits->room) && id > 0 && id <= MAX_ROOM_ID) {
        dungeon_cell(dungeon, cell)->marks |= MARK_IN_ROOM;
        add_to_room(rooms, id, cell);
    }
    if (value & (bits->stair_up | bits->stair_down)) {
        map_add_way(dungeon, cell, value & bits->stair_up ? PROP_WAY_UP : PROP_WAY_DOWN);
    } else if (value & bits->trapped) {
        dungeon_cell(dungeon, cell)->prop = PROP_TRAP;
    }
}

static bool read_cells(Dungeon *dungeon, const Bits *bits, const json_object *rows, Room **rooms,
                       Error *error) {
    for (int pass = 0; pass < 2; pass++) { // a door is hung once its neighbours are known
        for (int32_t y = 0; y < dungeon->size.y; y++) {
            const json_object *row = json_object_array_get_idx(rows, (size_t)y);
            if (json_length(row) != (size_t)dungeon->size.x) {
                return FAIL(error, "cells[%d] has %zu cells, and the first row has %d", y,
                            json_length(row), dungeon->size.x);
            }
            for (int32_t x = 0; x < dungeon->size.x; x++) {
                const json_object *item = json_object_array_get_idx(row, (size_t)x);
                if (!json_object_is_type(item, json_type_int)) {
                    return FAIL(error, "cells[%d][%d] is not a whole number", y, x);
                }
                const uint64_t value = (uint64_t)json_object_get_int64(item);
                if (pass == 0) {
                    read_cell(dungeon, bits, (Cell){x, y, 0}, value, rooms);
                } else if (door_of(bits, value) != DOOR_NONE) {
                    dungeon_hang_door(dungeon, (Cell){x, y, 0}, door_of(bits, value));
                }
            }
        }
    }
    return true;
}

static void keep_rooms(Dungeon *dungeon, const Room *rooms, const json_object *listed) {
    for (size_t id = 0; id < arrlenu(rooms); id++) {
        Room room = rooms[id];
        if (room.middle.x < 0) {
            continue;
        }
        const Cell middle = {(room.low.x + room.high.x) / 2, (room.low.y + room.high.y) / 2, 0};
        if (dungeon_cell(dungeon, middle)->marks & MARK_IN_ROOM) {
            room.middle = middle;
        }
        arrput(dungeon->rooms, room);
        const json_object *contents = json_member(
            id < json_length(listed) ? json_object_array_get_idx(listed, id) : NULL, "contents");
        const char *summary = json_text(contents, "summary");
        const char *features = json_text(json_member(contents, "detail"), "room_features");
        uint8_t *text = NULL;
        sink_print(sink_to_array(&text), "%s%s%s", summary, *summary && *features ? ". " : "",
                   features);
        arrput(text, '\0');
        map_add_note(dungeon, room.middle, (const char *)text);
        arrfree(text);
    }
}

// False if it has no place.
static bool read_place(const json_object *root, const json_object *mark, Cell *cell) {
    const int32_t bleed =
        CLAMP(json_object_get_int(json_member(json_member(root, "settings"), "bleed")), 0,
              DUNGEON_MAX_SIDE);
    Error ignored; // the map is still right without it
    *cell = (Cell){0};
    const bool has_place = json_integer(mark, "col", &cell->x, &ignored) &&
                           json_integer(mark, "row", &cell->y, &ignored);
    *cell = (Cell){cell->x + bleed, cell->y + bleed, 0};
    return has_place;
}

// A corridor that runs off the map is the way in, where no stairs lead up.
static void enter_by_egress(Dungeon *dungeon, const json_object *root) {
    const json_object *ways = json_member(root, "egress");
    for (size_t i = 0; i < json_length(ways) && dungeon->entrance.x < 0; i++) {
        Cell cell;
        if (read_place(root, json_object_array_get_idx(ways, i), &cell) &&
            dungeon_is_floor(dungeon, cell)) {
            map_add_way(dungeon, cell, PROP_WAY_UP);
        }
    }
}

static void note_corridor_features(Dungeon *dungeon, const json_object *root) {
    json_object *features = json_member(root, "corridor_features");
    if (!json_object_is_type(features, json_type_object)) {
        return;
    }
    json_object_object_foreach(features, key, feature) {
        (void)key;
        const json_object *marks = json_member(feature, "marks");
        for (size_t i = 0; i < json_length(marks); i++) {
            Cell cell;
            if (read_place(root, json_object_array_get_idx(marks, i), &cell)) {
                map_add_note(dungeon, cell, json_text(feature, "summary"));
            }
        }
    }
}

static Dungeon *read_dungeon(const json_object *root, Error *error) {
    const Bits bits = read_bits(json_member(root, "cell_bit"));
    const json_object *rows = json_member(root, "cells");
    const size_t width = json_length(rows) ? json_length(json_object_array_get_idx(rows, 0)) : 0;
    if (!bits.room || !bits.corridor || width == 0) {
        error_set(error, width ? "\"cell_bit\" does not name the bits for room and corridor"
                               : "\"cells\" is not a list of rows");
        return NULL;
    }
    Dungeon *dungeon = dungeon_create((int64_t)width, (int64_t)json_length(rows), 1, error);
    Room *rooms = NULL;
    dungeon = map_finish(dungeon, dungeon && read_cells(dungeon, &bits, rows, &rooms, error));
    if (dungeon) {
        dungeon_enclose(dungeon);
        keep_rooms(dungeon, rooms, json_member(root, "rooms"));
        note_corridor_features(dungeon, root);
        enter_by_egress(dungeon, root);
        dungeon_set_title(dungeon, json_text(json_member(root, "settings"), "name"));
    }
    arrfree(rooms);
    return dungeon;
}

Dungeon *donjon_read(const MapFile *file, const MapSettings *settings, Notice *notice,
                     Error *error) {
    (void)settings;
    (void)notice;
    json_object *root = json_from_bytes(file->bytes, error);
    Dungeon *dungeon = root ? read_dungeon(root, error) : NULL;
    json_object_put(root);
    return dungeon;
}
