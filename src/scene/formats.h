// The file formats that a scene can be opened from, and how one is picked.
#pragma once

#include "scene/settings.h"

typedef struct Format {
    const char *name;
    const char *extension; // NULL for the JSON formats that only their keys tell apart
    const char *json_key;  // the key that marks a .json file as this format
    World world;           // WORLD_AUTO for a scene file or a save
    MapReader *read_map;
} Format;

// By `name` if it is not empty; else by the path's extension or, for .json, the file's keys.
const Format *format_pick(const char *name, const char *path, Error *error);

// Whether the reader of the format with this name takes notice of one of the `map.` parameters.
bool format_heeds(const char *name, const char *key);

// Whether a file browser should offer the file.
bool format_is_known(const char *path);
