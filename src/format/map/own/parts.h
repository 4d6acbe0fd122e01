// What the reader and the writer of .dungeon files share. docs/dungeon-file.md has the format.
#pragma once

#include <string.h>

#include "base/memory.h"
#include "format/codec/json_fields.h"
#include "format/map/map.h"
#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"

enum { DUNGEON_FILE_VERSION = 1 };

// By ground. Stairs are floor, and the hole over them is a sign of its own.
#define GROUND_SIGNS "#.~.v="

// One that is rock here, though a text map would give it a meaning.
static inline bool is_strange_sign(char sign) {
    return sign > ' ' && sign <= '~' && !strchr(GROUND_SIGNS, sign);
}

extern const char *const SIDE_NAMES[SQUARE_SIDES + 1];
extern const char *const SHAPE_WORDS[ROOM_SHAPE_COUNT + 1];

// The height that a ground has if the file names none.
static inline int8_t usual_height(CellGround ground) {
    if (ground == GROUND_DEEP) {
        return DEEP_BED;
    }
    return ground == GROUND_SHALLOW ? SHALLOW_BED : 0;
}

typedef struct FileReader {
    Dungeon *dungeon;
    Notice *notice;
    Error *error;
    char **rows[DUNGEON_MAX_LEVELS]; // stb_ds arrays, until the size is known
    int32_t levels;
} FileReader;

// Each reads one item of a list.
typedef bool ItemReader(FileReader *reader, const json_object *item);
ItemReader read_wall, read_door, read_height, read_stairs, read_corner, read_torch, read_room,
    read_prop, read_key, read_feature, read_note;

// Reads a place that is within the dungeon.
bool read_place(const FileReader *reader, const json_object *place, Cell *cell);

// The first needs the entrance and the exit.
void tell_of_barred_exit(const FileReader *reader);
void tell_of_shared_number(const FileReader *reader);
