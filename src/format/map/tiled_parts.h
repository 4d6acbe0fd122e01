// The parts of the reader of Tiled maps. It works on Tiled's JSON, into which XML is first turned.
#pragma once

#include "format/codec/json_lists.h"
#include "format/map/map_shapes.h"
#include "format/map/tiled.h"

typedef struct TiledReference {
    char *key;          // the file's name, from the map's folder
    json_object *value; // null if it could not be read
} TiledReference;

typedef struct TiledClass {
    uint32_t key; // a tile's number
    const char *value;
} TiledClass;

typedef enum TiledRole {
    LAYER_PLAIN,
    LAYER_FLOOR, // by the user's word, whatever its tiles say
    LAYER_ROCK,
    LAYER_LEFT_OUT,
} TiledRole;

// A layer, with what it takes from the groups that hold it.
typedef struct TiledLayer {
    const json_object *json;
    const char *name;
    TiledRole role;
    bool is_hidden;
    Point offset; // in cells
} TiledLayer;

typedef struct TiledMap {
    const MapFile *file;
    const MapSettings *settings;
    Notice *notice;
    JsonDocument document;
    double tile_width, tile_height;
    bool is_isometric;
    Cell origin; // of the dungeon, among the map's cells

    TiledReference *references; // stb_ds string map
    TiledClass *classes;        // stb_ds map
    bool *is_solid;             // stb_ds array, by tile number
    TiledLayer *layers;         // stb_ds array, without the groups

    char floor_names[200], rock_names[300], shape_names[200], left_out_names[200]; // for the notice
    uint32_t *top_tiles; // the number of each cell's uppermost floor tile, by `dungeon_index`
    bool has_walls;
} TiledMap;

// tiled_xml.c. The root must be called `root`. The caller releases the result, which is null on
// failure.
json_object *tiled_from_xml(Bytes bytes, const char *root, Error *error);

// tiled_words.c
bool tiled_names_a_wall(const char *name);
// The value of a custom property, in any letter case; null if there is none.
json_object *tiled_property(const json_object *owner, const char *name);
// 1 if a property says that it is solid, -1 if one says that it is not, and else 0.
int tiled_solidity(const json_object *owner);
const char *tiled_class(const json_object *owner);
double tiled_number(const json_object *owner, const char *key); // 0 if it is missing
// Adds a quoted name to a list for a notice, unless it is there.
void tiled_list_name(char *list, size_t size, const char *name);

// tiled_tilesets.c
bool tiled_read_tilesets(TiledMap *map, Error *error);
// The object in a template, or null.
const json_object *tiled_template(TiledMap *map, const char *name);
void tiled_free_tilesets(TiledMap *map);

// tiled_tiles.c. It sets the map's origin.
Dungeon *tiled_lay_tiles(TiledMap *map, Error *error);

// tiled_backdrop.c. One is for a map that has walls, once they stand, and the other for a map that
// has none.
void tiled_clear_backdrop(TiledMap *map, Dungeon *dungeon);
void tiled_suggest_walls(const TiledMap *map, const Dungeon *dungeon);

// tiled_objects.c
bool tiled_place_objects(TiledMap *map, Dungeon *dungeon, Error *error);

enum { TILED_TILE_BITS = 0x0FFFFFFF }; // the others flip a tile
