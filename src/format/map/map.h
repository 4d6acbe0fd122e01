// Readers and writers of dungeon maps. A reader gives floors, walls and doors, and whatever else
// its format holds; `dungeon_finish_import` adds the rest.
#pragma once

#include "base/param.h"
#include "base/text.h"
#include "sim/dungeon/dungeon.h"

typedef enum MapDialect {
    DIALECT_AUTO,
    DIALECT_MAZE,
    DIALECT_NETHACK,
    DIALECT_SPACES,
    DIALECT_ROGUELIKE,
    DIALECT_SOKOBAN,
} MapDialect;

extern const char *const MAP_DIALECTS[];

typedef struct MapSettings {
    int32_t dialect;
    char legend[256];
    int32_t level;
    char walls[256], floor[256];
    char wall_tiles[256];
} MapSettings;

// A map's file, and the way to those that it refers to.
typedef struct MapFile {
    Bytes bytes;
    // The file of this name, counted from the map's folder, as an stb_ds array; null if it cannot
    // be had. The hook itself may be null.
    uint8_t *(*fetch)(void *context, const char *name);
    // Called for each that proved to be what the map said, and so belongs with the map.
    void (*keep)(void *context, const char *name, Bytes contents);
    void *context;
} MapFile;

extern const ParamTable MAP_PARAMS;

// Null on failure. `notice` gets anything that the user should know about how the file was read.
typedef Dungeon *MapReader(const MapFile *file, const MapSettings *settings, Notice *notice,
                           Error *error);

MapReader text_map_read, sokoban_read, moving_ai_read, watabou_read, donjon_read, tmx_read,
    tmj_read, vtt_read, dungeon_file_read;

// It fails where the file could not be read again.
typedef bool MapWriter(const Dungeon *dungeon, int32_t level, Sink sink, Notice *notice,
                       Error *error);

MapWriter text_map_write, moving_ai_write, tmj_write;

// The whole of it, with every storey, as a .dungeon file. It fails if that is too large to open.
bool dungeon_file_write(const Dungeon *dungeon, int most_megabytes, Sink sink, Error *error);

// For readers: sets a cell's ground, with the height that goes with it.
void map_set_ground(Dungeon *dungeon, Cell cell, CellGround ground);

// Marks the way in or out. The first of each is the entrance or the exit.
void map_add_way(Dungeon *dungeon, Cell cell, Feature way);

// One that lies off the map goes to the nearest cell.
void map_add_note(Dungeon *dungeon, Cell cell, const char *text);

// Passes the dungeon on, or destroys it and returns null.
Dungeon *map_finish(Dungeon *dungeon, bool is_good);
