// Reads the JSON of Watabou's One Page Dungeon.
#include <math.h>

#include "base/memory.h"
#include "format/json.h"
#include "format/map.h"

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
    *low = (Cell){0};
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
    static const DoorKind KINDS[TYPE_COUNT] = {
        [1] = DOOR_PLAIN,  [TYPE_ARCH] = DOOR_ARCH, [4] = DOOR_PORTCULLIS,
        [5] = DOOR_LOCKED, [6] = DOOR_SECRET,       [7] = DOOR_LOCKED};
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
        map_add_way(import->dungeon, cell, type == TYPE_ENTRANCE ? PROP_WAY_UP : PROP_WAY_DOWN);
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
    if (dungeon_is_floor(import->dungeon, cell) && !dungeon_cell(import->dungeon, cell)->prop) {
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

static bool pin_note(Import *import, const json_object *note, Error *error) {
    Cell cell;
    if (!read_place(import, json_member(note, "pos"), 0, &cell, error)) {
        return false;
    }
    map_add_note(import->dungeon, cell, json_text(note, "text"));
    return true;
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
    dungeon_enclose(dungeon);
    for (ptrdiff_t i = 0; i < arrlen(dungeon->rooms); i++) {
        const Room *room = &dungeon->rooms[i];
        const int32_t span = room->high.x - room->low.x;
        if (room->shape == ROOM_ROUND && span == room->high.y - room->low.y) {
            dungeon_round_off(dungeon, room);
        }
    }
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

Dungeon *watabou_read(Bytes bytes, const MapSettings *settings, Notice *notice, Error *error) {
    (void)settings;
    (void)notice;
    json_object *root = json_from_bytes(bytes, error);
    Import import = {0};
    const bool is_good = root && read_dungeon(&import, root, error);
    json_object_put(root);
    return map_finish(import.dungeon, is_good);
}
