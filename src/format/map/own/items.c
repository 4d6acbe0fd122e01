// Reads the items of a .dungeon file's lists.
#include <string.h>

#include "format/map/own/parts.h"

// `spare` is 1 for a corner, since those go one past the last cell.
static bool read_within(const FileReader *reader, const json_object *place, int32_t spare,
                        Cell *cell) {
    const Cell size = reader->dungeon->size;
    int32_t numbers[3] = {0, 0, 1};
    const size_t count = json_length(place);
    bool is_good = count == 3 || (count == 2 && size.z == 1);
    for (size_t i = 0; is_good && i < count; i++) {
        const json_object *number = json_object_array_get_idx(place, i);
        numbers[i] = json_object_get_int(number);
        is_good = json_object_is_type(number, json_type_int) ||
                  (json_object_is_type(number, json_type_double) &&
                   json_object_get_double(number) == numbers[i]);
    }
    if (!is_good) {
        return FAIL(reader->error, "expected a place: [x, y, storey], in whole numbers");
    }
    *cell = (Cell){numbers[0], numbers[1], MAX(numbers[2], 0) - 1};
    return cell_within(*cell, (Cell){size.x + spare, size.y + spare, size.z}) ||
           FAIL(reader->error,
                "[%d, %d, %d] is outside the dungeon, which runs from [0, 0, 1] to [%d, %d, %d]",
                numbers[0], numbers[1], numbers[2], size.x - 1, size.y - 1, size.z);
}

bool read_place(const FileReader *reader, const json_object *place, Cell *cell) {
    return read_within(reader, place, 0, cell);
}

static bool read_at(const FileReader *reader, const json_object *item, Cell *cell) {
    return read_place(reader, json_member(item, "at"), cell) || FAIL_AT(reader->error, "at");
}

static bool check_floor(const FileReader *reader, Cell cell) {
    if (dungeon_is_floor(reader->dungeon, cell)) {
        return true;
    }
    char *const *rows = reader->rows[cell.z];
    const bool has_sign = cell.y < arrlen(rows) && (size_t)cell.x < strlen(rows[cell.y]);
    if (has_sign && is_strange_sign(rows[cell.y][cell.x])) {
        return FAIL(reader->error, "[%d, %d, %d] is not floor: in cells, '%c' is rock", cell.x,
                    cell.y, cell.z + 1, rows[cell.y][cell.x]);
    }
    return FAIL(reader->error, "[%d, %d, %d] is not floor", cell.x, cell.y, cell.z + 1);
}

static bool read_floor(const FileReader *reader, const json_object *item, Cell *cell) {
    return read_at(reader, item, cell) && check_floor(reader, *cell);
}

static bool read_edge(const FileReader *reader, const json_object *item, Doorway *edge) {
    int32_t side = 0;
    const bool is_good =
        read_at(reader, item, &edge->cell) &&
        (json_to_choice(json_member(item, "side"), SIDE_NAMES, &side, reader->error) ||
         FAIL_AT(reader->error, "side"));
    edge->side = side;
    return is_good;
}

static bool read_opened(const FileReader *reader, const json_object *item, Cell cell) {
    bool is_open = false;
    const bool is_good = json_take_flag(item, "open", &is_open, reader->error);
    if (is_open) {
        dungeon_cell(reader->dungeon, cell)->marks |= MARK_USED;
    }
    return is_good;
}

bool read_wall(FileReader *reader, const json_object *item) {
    Doorway wall;
    if (!read_edge(reader, item, &wall)) {
        return false;
    }
    dungeon_set_edge(reader->dungeon, wall.cell, wall.side, EDGE_WALL);
    return true;
}

// A door takes the place of a thin wall. One that has rock behind it keeps its wall.
bool read_door(FileReader *reader, const json_object *item) {
    Dungeon *dungeon = reader->dungeon;
    Doorway door;
    int32_t key = 0;
    bool is_open = false;
    if (!read_edge(reader, item, &door) ||
        !json_take_integers(item, "key", 1, 0, DUNGEON_MAX_KEYS, &key, reader->error) ||
        !json_take_flag(item, "open", &is_open, reader->error)) {
        return false;
    }
    int32_t kind = key ? DOOR_LOCKED - DOOR_ARCH : DOOR_PLAIN - DOOR_ARCH;
    if (!json_take_choice(item, "kind", DOOR_NAMES + DOOR_ARCH, &kind, reader->error)) {
        return false;
    }
    Edge edge = (Edge)((kind + DOOR_ARCH) | key << EDGE_KEY_SHIFT | (is_open ? EDGE_OPENED : 0));
    if (!dungeon_has_thin_wall(dungeon, door.cell, door.side)) {
        edge |= dungeon_edge(dungeon, door.cell, door.side) & EDGE_WALL;
    }
    dungeon_set_edge(dungeon, door.cell, door.side, edge);
    return true;
}

bool read_height(FileReader *reader, const json_object *item) {
    Cell cell;
    int32_t height = 0;
    bool is_stair = false;
    if (!read_floor(reader, item, &cell) ||
        !json_take_flag(item, "stair", &is_stair, reader->error) ||
        !json_take_integers(item, "height", 1, SHALLOW_BED,
                            is_stair ? STOREY_HEIGHT - STAIR_RISE : CEILING_HEIGHT / 2, &height,
                            reader->error)) {
        return false;
    }
    if (is_stair && dungeon_get(reader->dungeon, cell_raised(cell, -1)).ground != GROUND_SHAFT) {
        return FAIL(reader->error, "a stair needs a 'v' in the cell above it");
    }
    DungeonCell *here = dungeon_cell(reader->dungeon, cell);
    here->height = (int8_t)height;
    if (is_stair) {
        here->ground = GROUND_STAIR;
    }
    return true;
}

static bool read_landing(const FileReader *reader, const json_object *item, const char *key,
                         Cell *cell) {
    return (read_place(reader, json_member(item, key), cell) && check_floor(reader, *cell)) ||
           FAIL_AT(reader->error, "%s", key);
}

// The top step of a flight is there already.
bool read_stairs(FileReader *reader, const json_object *item) {
    Dungeon *dungeon = reader->dungeon;
    Cell from;
    Cell to;
    if (!read_landing(reader, item, "from", &from) || !read_landing(reader, item, "to", &to)) {
        return false;
    }
    if (from.z == to.z) {
        return FAIL(reader->error, "both its ends are on storey %d", from.z + 1);
    }
    Cell next;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (dungeon_step(dungeon, from, side, &next) && cell_equal(next, to)) {
            return true;
        }
    }
    if (dungeon_cell(dungeon, from.z > to.z ? from : to)->ground == GROUND_STAIR) {
        return FAIL(
            reader->error,
            "the top step of a staircase has a height of %d, and lies under the 'v' that is "
            "next to the landing",
            STOREY_HEIGHT - STAIR_RISE);
    }
    if (dungeon_ladder_from(dungeon, from, &next) && cell_equal(next, to)) {
        return true; // it is listed both ways
    }
    if (arrlen(dungeon->ladders) == DUNGEON_MAX_LADDERS) {
        return FAIL(reader->error, "the limit is %d stairs with no flight of steps",
                    DUNGEON_MAX_LADDERS);
    }
    arrput(dungeon->ladders, (from.z < to.z ? (Ladder){{from, to}} : (Ladder){{to, from}}));
    return true;
}

bool read_corner(FileReader *reader, const json_object *item) {
    Cell corner;
    int32_t bend[2] = {0, 0};
    bool has_column = false;
    if (!read_within(reader, json_member(item, "at"), 1, &corner)) {
        return FAIL_AT(reader->error, "at");
    }
    if (!json_take_integers(item, "bend", 2, INT8_MIN, INT8_MAX, bend, reader->error) ||
        !json_take_flag(item, "column", &has_column, reader->error)) {
        return false;
    }
    DungeonCell *here = dungeon_cell(reader->dungeon, corner);
    here->bend[0] = (int8_t)bend[0];
    here->bend[1] = (int8_t)bend[1];
    here->marks |= has_column ? MARK_COLUMN : 0;
    return true;
}

bool read_torch(FileReader *reader, const json_object *item) {
    Doorway wall;
    if (!read_edge(reader, item, &wall) || !check_floor(reader, wall.cell)) {
        return false;
    }
    DungeonCell *here = dungeon_cell(reader->dungeon, wall.cell);
    here->marks = (uint8_t)((here->marks & ~MARK_TORCHES) | 1 << wall.side);
    return true;
}

static bool claim_cell(const FileReader *reader, const json_object *place, Cell **cells) {
    Dungeon *dungeon = reader->dungeon;
    Cell cell;
    if (!read_place(reader, place, &cell)) {
        return false;
    }
    if (*cells && cell.z != (*cells)[0].z) {
        return FAIL(reader->error, "a room lies on one storey");
    }
    const int32_t owner = dungeon_room_at(dungeon, cell);
    if (owner >= 0 && owner < arrlen(dungeon->rooms)) {
        return FAIL(reader->error, "[%d, %d, %d] is already in rooms[%d]", cell.x, cell.y,
                    cell.z + 1, owner);
    }
    if (!check_floor(reader, cell)) {
        return false;
    }
    dungeon->owners[dungeon_index(dungeon, cell)] = (int32_t)arrlen(dungeon->rooms) + 1;
    dungeon_cell(dungeon, cell)->marks |= MARK_IN_ROOM;
    arrput(*cells, cell);
    return true;
}

static bool read_room_cells(const FileReader *reader, const json_object *places, Room *room) {
    Cell *cells = nullptr;
    bool is_good =
        json_length(places) > 0 || FAIL(reader->error, "cells: expected a list of places");
    for (size_t i = 0; is_good && i < json_length(places); i++) {
        is_good = claim_cell(reader, json_object_array_get_idx(places, i), &cells) ||
                  FAIL_AT(reader->error, "cells[%zu]", i);
    }
    if (is_good) {
        room_fit(room, cells, arrlen(cells));
    }
    arrfree(cells);
    return is_good;
}

static bool check_name(const FileReader *reader, const json_object *item, const char *key) {
    return json_check_type(item, key, json_type_string, reader->error) &&
           (strlen(json_text(item, key)) < THEME_NAME_SIZE ||
            FAIL(reader->error, "%s: it is longer than %d characters", key, THEME_NAME_SIZE - 1));
}

bool read_room(FileReader *reader, const json_object *item) {
    Error *error = reader->error;
    const json_object *middle = json_member(item, "middle");
    Room room = {.middle.x = -1};
    int32_t role = ROLE_PLAIN;
    int32_t shape = ROOM_PLAIN;
    if (!json_take_integers(item, "number", 1, 1, INT32_MAX, &room.number, error) ||
        !json_check_type(item, "name", json_type_string, error) ||
        !json_check_type(item, "note", json_type_string, error) ||
        !check_name(reader, item, "purpose") ||
        !json_take_choice(item, "role", ROOM_ROLE_NAMES, &role, error) ||
        !json_take_choice(item, "shape", SHAPE_WORDS, &shape, error) ||
        !json_take_choice(item, "faces", SIDE_NAMES, &room.facing, error) ||
        !json_take_flag(item, "tall", &room.is_tall, error) ||
        (middle && !read_place(reader, middle, &room.middle) && !FAIL_AT(error, "middle")) ||
        !read_room_cells(reader, json_member(item, "cells"), &room)) {
        return false;
    }
    room.role = (RoomRole)role;
    room.shape = (RoomShape)shape;
    text_copy_plain(room.purpose, sizeof room.purpose, json_text(item, "purpose"));
    room_set_name(&room, json_text(item, "name"));
    room_add_note(reader->dungeon, &room, json_text(item, "note"));
    arrput(reader->dungeon->rooms, room);
    return true;
}

// In quarters or, as people also write it, in degrees.
static bool read_turn(const json_object *item, uint8_t *quarters, Error *error) {
    int32_t turn = 0;
    if (!json_take_integers(item, "turn", 1, 0, 270, &turn, error) ||
        (turn >= SQUARE_SIDES && turn % 90 != 0)) {
        return FAIL(error, "turn: expected 0, 1, 2 or 3 quarters of a turn");
    }
    *quarters = (uint8_t)(turn < SQUARE_SIDES ? turn : turn / 90);
    return true;
}

bool read_prop(FileReader *reader, const json_object *item) {
    Dungeon *dungeon = reader->dungeon;
    Prop prop = {};
    int32_t size[2] = {1, 1};
    if (!check_name(reader, item, "kind") || !read_floor(reader, item, &prop.at) ||
        !json_take_integers(item, "size", 2, 1, PROP_MAX_SIDE, size, reader->error) ||
        !read_turn(item, &prop.turn, reader->error) ||
        !json_take_flag(item, "solid", &prop.is_solid, reader->error) ||
        !read_opened(reader, item, prop.at)) {
        return false;
    }
    prop.size[0] = (uint8_t)size[0];
    prop.size[1] = (uint8_t)size[1];
    if (!prop_is_within(&prop, dungeon->size)) {
        return FAIL(reader->error, "it reaches outside the dungeon");
    }
    char name[THEME_NAME_SIZE];
    text_copy_plain(name, sizeof name, json_text(item, "kind"));
    const int32_t kind = *name ? dungeon_name_prop(dungeon, name) : -1;
    if (kind < 0) {
        return *name ? FAIL(reader->error, "the limit is %d kinds of prop", DUNGEON_MAX_PROP_NAMES)
                     : FAIL(reader->error, "it needs a kind");
    }
    prop.kind = (uint16_t)kind;
    dungeon_add_prop(dungeon, prop);
    return true;
}

static bool put_feature(const FileReader *reader, Cell cell, int32_t feature) {
    DungeonCell *here = dungeon_cell(reader->dungeon, cell);
    if (here->feature != FEATURE_NONE) {
        return FAIL(reader->error, "that cell already has a %s", feature_name(here->feature));
    }
    here->feature = (Feature)feature;
    return true;
}

bool read_key(FileReader *reader, const json_object *item) {
    Cell cell;
    int32_t key = 0;
    return read_floor(reader, item, &cell) &&
           json_take_integers(item, "key", 1, 1, DUNGEON_MAX_KEYS, &key, reader->error) &&
           (key > 0 || FAIL(reader->error, "it needs the key's number")) &&
           put_feature(reader, cell, FEATURE_KEY + key - 1);
}

bool read_feature(FileReader *reader, const json_object *item) {
    const char *names[FEATURE_KEY] = {nullptr};
    for (Feature feature = FEATURE_WAY_UP; feature < FEATURE_KEY; feature++) {
        names[feature - FEATURE_WAY_UP] = feature_name(feature);
    }
    Cell cell;
    int32_t kind;
    return read_floor(reader, item, &cell) && read_opened(reader, item, cell) &&
           (json_to_choice(json_member(item, "kind"), names, &kind, reader->error) ||
            FAIL_AT(reader->error, "kind")) &&
           put_feature(reader, cell, kind + FEATURE_WAY_UP);
}

bool read_note(FileReader *reader, const json_object *item) {
    Cell cell;
    if (!read_at(reader, item, &cell) ||
        !json_check_type(item, "text", json_type_string, reader->error)) {
        return false;
    }
    dungeon_add_note(reader->dungeon, cell, json_text(item, "text"));
    return true;
}
