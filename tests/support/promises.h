// A plain oracle for what a generated dungeon promises. Solid props count as rock.
#pragma once

#include "sim/dungeon/generate.h"
#include "support/support.h"

// One of the bundled themes, by any number. It is read once.
const Theme *bundled_theme(uint64_t number);

// As a scene would have it. The options are KEY=VALUE words, after formatting.
Dungeon *furnished_dungeon(uint64_t seed, const Theme *theme, const char *options, ...)
    PRINTF_LIKE(3, 4);

// Which doors one passes.
typedef struct Passes {
    unsigned keys; // bit n for key n
    bool secrets;
} Passes;

#define ALL_KEYS (~0U)

// The steps from a cell to each other, by `dungeon_index`; -1 where there is no way. The caller
// frees it.
int32_t *steps_from(const Dungeon *dungeon, Cell start, Passes passes);

// Those that hold for every style.
void check_promises(const Dungeon *dungeon);
