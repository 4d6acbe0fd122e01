// The file formats that a scene can be opened from, and how one is picked.
#pragma once

#include "base/error.h"

typedef struct Format {
    const char *name;
    const char *extension;   // null for the JSON formats that only their keys tell apart
    const char *kind;        // what such a file is, as in "a map"
    const char *world;       // that it makes; null for a scene file or a save
    const char *other_world; // that it makes if that is asked for; may be null
    const char *json_key;    // that marks a .json file as this format
    const char *json_name;   // what people call such a file
    const char *long_lists;  // the key of any lists in it that may pass the limits of JSON
} Format;

// A scene file and a save. It ends with a row of zeros.
extern const Format SCENE_FORMATS[];

// By `name` if it is not empty; else by the path's extension or, for .json, the file's keys.
const Format *format_pick(const char *name, const char *path, Error *error);
// Whether a file browser should offer the file.
bool format_is_known(const char *path);
