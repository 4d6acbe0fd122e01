// The reader of each kind of pattern.
#pragma once

#include "format/pattern/pattern.h"

typedef struct PatternReading {
    char *text;
    const char *rule; // the user's, which may be empty
    Life *life;       // the caller destroys it on failure
    Notice *notice;
    Error *error;
} PatternReading;

// Makes the Life, by the user's rule or else the file's.
bool pattern_begin(PatternReading *reading, const char *file_rule);

// RLE's line that gives the size, or null.
const char *rle_find_size_line(const char *text);

bool rle_read(PatternReading *reading);
bool macrocell_read(PatternReading *reading);
