// Reads the JSON of donjon's dungeon generators. Everything is placed by the cells, whose bits the
// file itself names; its lists of coordinates leave out the padding that the cells have.
#include <stdio.h>

#include <string.h>

#include "base/memory.h"
#include "format/codec/json_fields.h"
#include "format/map/map.h"
#include "sim/dungeon/rooms.h"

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
        map_add_way(dungeon, cell, value & bits->stair_up ? FEATURE_WAY_UP : FEATURE_WAY_DOWN);
    } else if (value & bits->trapped) {
        dungeon_cell(dungeon, cell)->feature = FEATURE_TRAP;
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

// Adds a text, or a list of them, as sentences on one line. A line of dashes only parts two.
static void add_text(uint8_t **note, const char *label, json_object *texts) {
    for (size_t i = 0; i < json_item_count(texts); i++) {
        json_object *item = json_item(texts, i);
        const char *text =
            json_object_is_type(item, json_type_string) ? json_object_get_string(item) : "";
        if (!text[strspn(text, "- \n")]) {
            continue;
        }
        sink_print(sink_to_array(note), "%s%s", *note ? " " : "", label);
        label = "";
        for (; *text; text++) {
            const bool is_blank = strchr(" \t\r\n", *text);
            if (!is_blank || (*note && arrlast(*note) != ' ')) {
                arrput(*note, (uint8_t)(is_blank ? ' ' : *text));
            }
        }
        if (*note && !strchr(".!?", arrlast(*note))) {
            arrput(*note, '.');
        }
    }
}

static void add_doors(uint8_t **note, const json_object *doors) {
    static const char *const WALLS[][2] = {{"north", "North door: "},
                                           {"east", "East door: "},
                                           {"south", "South door: "},
                                           {"west", "West door: "}};
    for (size_t wall = 0; wall < COUNT_OF(WALLS); wall++) {
        const json_object *list = json_member(doors, WALLS[wall][0]);
        for (size_t i = 0; i < json_length(list); i++) {
            const json_object *door = json_object_array_get_idx(list, i);
            add_text(note, WALLS[wall][1], json_member(door, "desc"));
            add_text(note, "", json_member(door, "secret"));
            add_text(note, "", json_member(door, "trap"));
        }
    }
}

static const char *finished(uint8_t **note) {
    arrput(*note, '\0');
    return (const char *)*note;
}

static void describe_room(Dungeon *dungeon, Room *room, const json_object *listed) {
    static const char *const DETAILS[][2] = {{"room_features", ""},
                                             {"monster", "Monsters: "},
                                             {"trap", "Trap: "},
                                             {"hidden_treasure", "Hidden treasure: "}};
    const json_object *contents = json_member(listed, "contents");
    const json_object *detail = json_member(contents, "detail");
    uint8_t *note = nullptr;
    add_text(&note, "", json_member(contents, "summary"));
    for (size_t i = 0; i < COUNT_OF(DETAILS); i++) {
        add_text(&note, DETAILS[i][1], json_member(detail, DETAILS[i][0]));
    }
    add_doors(&note, json_member(listed, "doors"));
    room_add_note(dungeon, room, finished(&note));
    arrfree(note);
}

// What holds for the whole dungeon is told at its entrance.
static void note_generalities(Dungeon *dungeon, const json_object *root) {
    static const char *const DETAILS[][2] = {{"history", ""},
                                             {"special", ""},
                                             {"walls", "Walls: "},
                                             {"floor", "Floor: "},
                                             {"illumination", "Light: "},
                                             {"temperature", "Temperature: "}};
    uint8_t *note = nullptr;
    for (size_t i = 0; i < COUNT_OF(DETAILS); i++) {
        add_text(&note, DETAILS[i][1], json_member(json_member(root, "details"), DETAILS[i][0]));
    }
    json_object *wanderers = json_member(root, "wandering_monsters");
    if (json_object_is_type(wanderers, json_type_object)) {
        json_object_object_foreach(wanderers, roll, monsters) {
            char label[48] = "";
            text_append(label, sizeof label, "Wandering monster %.8s: ", roll);
            add_text(&note, label, monsters);
        }
    }
    map_add_note(dungeon, dungeon->entrance, finished(&note));
    arrfree(note);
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
        room.number = (int32_t)id;
        describe_room(dungeon, &room,
                      id < json_length(listed) ? json_object_array_get_idx(listed, id) : nullptr);
        arrput(dungeon->rooms, room);
    }
}

// False if it has no place.
static bool read_place(const json_object *root, const json_object *mark, Cell *cell) {
    const int32_t bleed =
        CLAMP(json_object_get_int(json_member(json_member(root, "settings"), "bleed")), 0,
              DUNGEON_MAX_SIDE);
    Error ignored; // the map is still right without it
    *cell = (Cell){};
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
            map_add_way(dungeon, cell, FEATURE_WAY_UP);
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
        uint8_t *note = nullptr;
        add_text(&note, "",
                 json_member(feature, *json_text(feature, "detail") ? "detail" : "summary"));
        const char *text = finished(&note);
        for (size_t i = 0; i < json_length(marks); i++) {
            Cell cell;
            if (read_place(root, json_object_array_get_idx(marks, i), &cell)) {
                map_add_note(dungeon, cell, text);
            }
        }
        arrfree(note);
    }
}

static Dungeon *read_dungeon(const json_object *root, Error *error) {
    const Bits bits = read_bits(json_member(root, "cell_bit"));
    const json_object *rows = json_member(root, "cells");
    const size_t width = json_length(rows) ? json_length(json_object_array_get_idx(rows, 0)) : 0;
    if (!bits.room || !bits.corridor || width == 0) {
        error_set(error, width ? "\"cell_bit\" does not name the bits for room and corridor"
                               : "\"cells\" is not a list of rows");
        return nullptr;
    }
    Dungeon *dungeon = dungeon_create((int64_t)width, (int64_t)json_length(rows), 1, error);
    Room *rooms = nullptr;
    dungeon = map_finish(dungeon, dungeon && read_cells(dungeon, &bits, rows, &rooms, error));
    if (dungeon) {
        dungeon_enclose(dungeon);
        keep_rooms(dungeon, rooms, json_member(root, "rooms"));
        note_corridor_features(dungeon, root);
        enter_by_egress(dungeon, root);
        note_generalities(dungeon, root);
        dungeon_set_title(dungeon, json_text(json_member(root, "settings"), "name"));
    }
    arrfree(rooms);
    return dungeon;
}

Dungeon *donjon_read(const MapFile *file, const MapSettings *, Notice *, Error *error) {
    json_object *root = json_from_bytes(file->bytes, error);
    Dungeon *dungeon = root ? read_dungeon(root, error) : nullptr;
    json_object_put(root);
    return dungeon;
}
