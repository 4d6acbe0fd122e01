// A map that is drawn in text, as a grid of signs: without the words around it, the commas or
// blanks between its signs, or the other levels of its file. What the signs mean is not yet known.
#pragma once

#include "format/map/map.h"

// A sign is one byte. An ASCII character is itself; any other character, or a number of several
// digits, gets one of the rest.
typedef uint8_t Sign;
enum { SIGN_COUNT = 256, SIGN_NAME_SIZE = 5 };

typedef enum Meaning {
    MEANS_NOTHING_YET,
    MEANS_ROCK,
    MEANS_FLOOR,
    MEANS_DOOR,
    MEANS_SECRET,
    MEANS_WATER,
    MEANS_DEEP,
    MEANS_UP,
    MEANS_DOWN,
    MEANS_START,
    MEANS_TRAP,
    MEANS_CRATE,
    MEANS_ITEM,
    MEANING_COUNT,
} Meaning;

typedef struct Drawing {
    int32_t width, height;
    Sign *signs; // row by row, with spaces where a row is short
    int64_t counts[SIGN_COUNT];
    char names[SIGN_COUNT][SIGN_NAME_SIZE]; // as the file spells each
    int sign_count;
    bool has_inner_spaces;      // between two signs of a row, and so more than padding
    uint8_t legend[SIGN_COUNT]; // the Meaning that the user gave each
    bool is_table;              // its signs had commas or blanks between them
    int32_t first_line;         // in the file, from 0
    char *title;
} Drawing;

// The caller frees it, on failure too.
bool drawing_read(Drawing *drawing, char *text, const MapSettings *settings, Notice *notice,
                  Error *error);
void drawing_free(Drawing *drawing);

// A space anywhere outside it.
static inline Sign drawing_sign(const Drawing *drawing, int32_t x, int32_t y) {
    const bool is_inside = x >= 0 && y >= 0 && x < drawing->width && y < drawing->height;
    return is_inside ? drawing->signs[(size_t)y * (size_t)drawing->width + (size_t)x] : ' ';
}

static inline size_t drawing_area(const Drawing *drawing) {
    return (size_t)drawing->width * (size_t)drawing->height;
}

// How many there are of these ASCII signs together.
int64_t drawing_count(const Drawing *drawing, const char *signs);

bool sign_is_one_of(Sign sign, const char *signs);

// Clears the cells of `is_open` that hang together with this one, and returns how many they are.
int64_t drawing_flood(const Drawing *drawing, bool *is_open, int32_t x, int32_t y);

// Puts the place in the file before the error's message, and returns false.
bool drawing_fail_at(const Drawing *drawing, int32_t x, int32_t y, Error *error);

#define FOR_EACH_SIGN(drawing, x, y)                                                               \
    for (int32_t y = 0; (y) < (drawing)->height; (y)++)                                            \
        for (int32_t x = 0; (x) < (drawing)->width; (x)++)
