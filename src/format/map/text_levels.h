// Finds a map's rows among the lines of a text file, which may hold words and other levels too.
#pragma once

#include "format/map/map.h"

typedef struct TextLevel {
    int32_t first, count; // of its lines
    const char *title;    // within one of the lines above; may be empty
} TextLevel;

// `lines` is an stb_ds array. `signs` are ASCII letters that are known to be signs, and not words.
bool text_find_level(char *const *lines, const char *signs, int32_t number, TextLevel *level,
                     Notice *notice, Error *error);
