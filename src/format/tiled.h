// What Tiled's two spellings, XML and JSON, have in common. Each reader gathers tiles and objects
// here, and this turns them into a dungeon.
#pragma once

#include "format/map.h"

// The classes of the objects that are read and written, besides props by their own names.
#define TILED_THIN_WALL "thin wall"
#define TILED_DOOR "door"
#define TILED_ROOM "room"
#define TILED_NOTE "note"
#define TILED_OBJECTS "objects" // the key of a layer's list of them, in JSON
#define TILED_TITLE "title"     // a property of the map
#define TILED_WATER_LAYER "shallow water"
#define TILED_DEEP_LAYER "deep water"

// A whole layer, or one chunk of an infinite one.
typedef struct TiledPatch {
    int32_t x, y, width, height;
    Ground ground;
    bool is_ignored;
    bool *has_tile; // stb_ds array
} TiledPatch;

// Places are in pixels. A line runs from x, y by width, height.
typedef struct TiledObject {
    char type[32];
    char *name; // NULL for none
    double x, y, width, height;
    bool is_line;
    int32_t key;
} TiledObject;

typedef struct TiledMap {
    const MapSettings *settings;
    char *title;           // NULL for none
    int32_t width, height; // 0 for an infinite map
    double tile_width, tile_height;
    TiledPatch *patches;
    TiledObject *objects;
    int64_t tile_count;
    TiledPatch layer;           // how the current layer's patches are taken
    char layers_by_use[3][160]; // floor, rock, ignored
    char *layer_names;          // each ending with a comma
} TiledMap;

bool tiled_check_orientation(const char *orientation, Error *error);
void tiled_begin_layer(TiledMap *map, const char *name);

// Starts a patch of the current layer. Its tiles then come one at a time, or as text.
bool tiled_begin_patch(TiledMap *map, int32_t x, int32_t y, int32_t width, int32_t height,
                       Error *error);
void tiled_add_tile(TiledMap *map, uint64_t id);
bool tiled_add_text(TiledMap *map, char *text, const char *encoding, const char *compression,
                    Error *error);
bool tiled_end_patch(const TiledMap *map, Error *error);

// Keeps a copy of the object if its class means something here.
void tiled_add_object(TiledMap *map, const TiledObject *object);

// Frees the map. NULL if `is_good` is false, too.
Dungeon *tiled_finish(TiledMap *map, bool is_good, Notice *notice, Error *error);
