// What makes a bare layout a place: purposes for its rooms, furniture, lights and words.
#pragma once

#include "base/progress.h"
#include "base/random.h"
#include "sim/dungeon/dungeon.h"

constexpr double USUAL_CLUTTER = 0.6;

typedef struct Furnishing {
    double clutter;     // 0 for no furniture; at the usual amount a theme's rules hold as written
    bool is_generated;  // so it may get traps and a title
    bool shapes_floors; // as its rooms' purposes ask
    Random random;
} Furnishing;

// Both need a dungeon that wears a theme. The first only hangs torches, where it has none.
void dungeon_light_up(Dungeon *dungeon);
bool dungeon_furnish(Dungeon *dungeon, const Furnishing *furnishing, Progress *progress,
                     Error *error);

// Appends one of the texts, with a word from the theme in each of its slots. `texts` is an stb_ds
// array, which may be empty.
void theme_append_words(const Theme *theme, const char *const *texts, Random *random, char *text,
                        size_t size);
