// Reads the JSON of Watabou's One Page Dungeon.
#include <math.h>

#include "base/memory.h"
#include "format/codec/json.h"
#include "format/map/map.h"
#include "sim/dungeon/rooms.h"

enum { TYPE_ARCH = 2, TYPE_ENTRANCE = 3, TYPE_EXIT = 8, TYPE_COUNT = 10 };

typedef struct Import {
    Dungeon *dungeon;
    Cell low, high; // in the file's coordinates, which go negative
    int64_t area;   // of all the rectangles

} Import;

typedef bool ItemReader(Import *import, const json_object *item, Error *error);

static bool read_each(Import *import, const json_object *root, const char *key, ItemReader *read,
                      Error *error) {
    const json_object *items = json_member(root, key);
    for (size_t i = 0; i < json_length(items); i++) {
        if (!read(import, json_object_array_get_idx(items, i), error)) {
            return FAIL_AT(error, "%s[%zu]", key, i);
        }
    }
    return true;
}

static bool read_bounds(const json_object *rect, Cell *low, Cell *high, Error *error) {
    Cell size;
    *low = (Cell){};
    if (!json_integer(rect, "x", &low->x, error) || !json_integer(rect, "y", &low->y, error) ||
        !json_integer(rect, "w", &size.x, error) || !json_integer(rect, "h", &size.y, error)) {
        return false;
    }
    *high = (Cell){low->x + size.x - 1, low->y + size.y - 1, 0};
    return (size.x > 0 && size.y > 0) || FAIL(error, "the rectangle is empty");
}

static bool measure_rect(Import *import, const json_object *rect, Error *error) {
    Cell low;
    Cell high;
    if (!read_bounds(rect, &low, &high, error)) {
        return false;
    }
    import->low = import->area ? cell_min(import->low, low) : low;
    import->high = import->area ? cell_max(import->high, high) : high;
    import->area += (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1);
    return import->area <= DUNGEON_MAX_CELLS ||
           FAIL(error, "the rectangles are past the limit of %d cells in all", DUNGEON_MAX_CELLS);
}

static Cell shifted(const Import *import, Cell cell) {
    return (Cell){cell.x - import->low.x, cell.y - import->low.y, 0};
}

static bool dig_rect(Import *import, const json_object *rect, Error *error) {
    Room room = {.shape = json_object_get_boolean(json_member(rect, "rotunda")) ? ROOM_ROUND
                                                                                : ROOM_PLAIN};
    if (!read_bounds(rect, &room.low, &room.high, error)) {
        return false;
    }
    room.low = shifted(import, room.low);
    room.high = shifted(import, room.high);
    room.middle = (Cell){(room.low.x + room.high.x) / 2, (room.low.y + room.high.y) / 2, 0};
    const bool is_room = room.high.x > room.low.x && room.high.y > room.low.y;
    for (int32_t y = room.low.y; y <= room.high.y; y++) {
        for (int32_t x = room.low.x; x <= room.high.x; x++) {
            map_set_ground(import->dungeon, (Cell){x, y, 0}, GROUND_FLOOR);
            dungeon_cell(import->dungeon, (Cell){x, y, 0})->marks |= is_room ? MARK_IN_ROOM : 0;
        }
    }
    if (is_room) {
        arrput(import->dungeon->rooms, room);
    }
    return true;
}

// `bias` is 0 for the cell that holds the point, and 0.5 for the nearest corner. What lies outside
// the dungeon is at -1.
static bool read_place(const Import *import, const json_object *point, double bias, Cell *cell,
                       Error *error) {
    double x;
    double y;
    if (!json_number(point, "x", &x, error) || !json_number(point, "y", &y, error)) {
        return false;
    }
    *cell = shifted(import, (Cell){(int32_t)floor(x + bias), (int32_t)floor(y + bias), 0});
    return true;
}

static bool hang_door(Import *import, const json_object *door, Error *error) {
    static const DoorKind KINDS[TYPE_COUNT] = {[1] = DOOR_PLAIN,      [TYPE_ARCH] = DOOR_ARCH,
                                               [4] = DOOR_PORTCULLIS, [5] = DOOR_LOCKED,
                                               [6] = DOOR_SECRET,     [7] = DOOR_LOCKED};
    Cell cell;
    int32_t type;
    if (!read_place(import, door, 0, &cell, error) || !json_integer(door, "type", &type, error)) {
        return false;
    }
    if (type < 0 || type >= TYPE_COUNT) {
        return FAIL(error, "door type %d is not one of 0 to %d", type, TYPE_COUNT - 1);
    }
    if (!dungeon_is_floor(import->dungeon, cell)) {
        return FAIL(error, "the door is in none of the rectangles");
    }
    if (type == TYPE_ENTRANCE || type == TYPE_EXIT) {
        map_add_way(import->dungeon, cell,
                    type == TYPE_ENTRANCE ? FEATURE_WAY_UP : FEATURE_WAY_DOWN);
    } else if (KINDS[type] != DOOR_NONE) {
        dungeon_hang_door(import->dungeon, cell, KINDS[type]);
    }
    return true;
}

static bool pour_water(Import *import, const json_object *point, Error *error) {
    Cell cell;
    if (!read_place(import, point, 0, &cell, error)) {
        return false;
    }
    if (dungeon_is_floor(import->dungeon, cell) && !dungeon_cell(import->dungeon, cell)->feature) {
        map_set_ground(import->dungeon, cell, GROUND_SHALLOW);
    }
    return true;
}

static bool raise_column(Import *import, const json_object *point, Error *error) {
    Cell corner;
    if (!read_place(import, point, 0.5, &corner, error)) {
        return false;
    }
    if (dungeon_is_floor(import->dungeon, corner) &&
        !dungeon_joint(import->dungeon, corner, false)) {
        dungeon_cell(import->dungeon, corner)->marks |= MARK_COLUMN;
    }
    return true;
}

// A note in a room is that room's, which takes the number that it has on Watabou's own map. Any
// further number stays in the text, as does that of a note in a corridor.
static bool pin_note(Import *import, const json_object *note, Error *error) {
    Dungeon *dungeon = import->dungeon;
    Cell cell;
    if (!read_place(import, json_member(note, "pos"), 0, &cell, error)) {
        return false;
    }
    const int32_t index = dungeon_room_at(dungeon, cell);
    json_object *ref = json_member(note, "ref");
    int64_t number;
    if (index >= 0 && dungeon->rooms[index].number == 0 && ref &&
        text_to_integer(json_object_get_string(ref), 1, INT32_MAX, &number)) {
        dungeon->rooms[index].number = (int32_t)number;
        ref = nullptr;
    }
    uint8_t *text = nullptr;
    sink_print(sink_to_array(&text), "%s%s%s", ref ? json_object_get_string(ref) : "",
               ref ? ". " : "", json_text(note, "text"));
    arrput(text, '\0');
    if (index >= 0) {
        room_add_note(dungeon, &dungeon->rooms[index], (const char *)text);
    } else {
        map_add_note(dungeon, cell, (const char *)text);
    }
    arrfree(text);
    return true;
}

// A corner cell stays if a door opens on it.
static void round_off(Dungeon *dungeon, const Room *room) {
    const int32_t width = room->high.x - room->low.x + 1;
    for (int32_t y = room->low.y; y <= room->high.y; y++) {
        for (int32_t x = room->low.x; x <= room->high.x; x++) {
            const int32_t across = 2 * x - room->low.x - room->high.x;
            const int32_t down = 2 * y - room->low.y - room->high.y;
            bool has_way_out = false;
            for (int side = 0; side < SQUARE_SIDES; side++) {
                const Cell next = cell_beside((Cell){x, y, 0}, side);
                has_way_out |= dungeon_is_floor(dungeon, next) && !room_box_holds(room, next);
            }
            if (across * across + down * down > width * width - 2 && !has_way_out) {
                *dungeon_cell(dungeon, (Cell){x, y, 0}) = (DungeonCell){GROUND_ROCK};
            }
        }
    }
}

static bool is_rotunda(const Room *room) {
    return room->shape == ROOM_ROUND && room->high.x - room->low.x == room->high.y - room->low.y;
}

static bool read_dungeon(Import *import, const json_object *root, Error *error) {
    if (!read_each(import, root, "rects", measure_rect, error)) {
        return false;
    }
    Dungeon *dungeon = import->dungeon =
        dungeon_create((int64_t)import->high.x - import->low.x + 1,
                       (int64_t)import->high.y - import->low.y + 1, 1, error);
    if (!dungeon || !read_each(import, root, "rects", dig_rect, error)) {
        return false;
    }
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        if (is_rotunda(room)) {
            round_off(dungeon, room);
        }
    }
    dungeon_enclose(dungeon);
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        if (is_rotunda(room)) {
            // A wall bends only outward, so its circle must clear the corners of the cells that are
            // left.
            dungeon_round_off(dungeon, room, room->high.x - room->low.x < 3 ? 0.12 : 0.42);
        }
    }
    dungeon_claim_rooms(dungeon);
    dungeon_set_title(dungeon, json_text(root, "title"));
    if (!read_each(import, root, "doors", hang_door, error) ||
        !read_each(import, root, "water", pour_water, error) ||
        !read_each(import, root, "columns", raise_column, error) ||
        !read_each(import, root, "notes", pin_note, error)) {
        return false;
    }
    map_add_note(dungeon, dungeon->entrance, json_text(root, "story"));
    return true;
}

Dungeon *watabou_read(const MapFile *file, const MapSettings *, Notice *, Error *error) {
    json_object *root = json_from_bytes(file->bytes, error);
    Import import = {};
    const bool is_good = root && read_dungeon(&import, root, error);
    json_object_put(root);
    return map_finish(import.dungeon, is_good);
}
