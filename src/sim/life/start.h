// Life's parameters, the patterns that they start it with, and stamping one pattern on another.
#pragma once

#include "base/param.h"
#include "base/progress.h"
#include "sim/life/life.h"

// The classic patterns come after these.
enum { START_SOUP, START_CELLS, START_FIRST_CLASSIC };

#define LIFE_CLASSIC_NAMES                                                                         \
    "glider", "spaceship", "gun", "pulsar", "pentadecathlon", "r-pentomino", "acorn", "diehard"
// Ends with null.
extern const char *const LIFE_STARTS[];

typedef struct LifeSettings {
    char rule[2 * LIFE_RULE_TEXT_SIZE];
    int32_t start;
    int32_t soup_size[2];
    double density;
    int32_t *cells; // rows of x, y
} LifeSettings;

extern const ParamTable LIFE_RULE_PARAMS;
extern const ParamTable LIFE_START_PARAMS;

Life *life_start(const LifeSettings *settings, uint64_t seed, Progress *progress, Error *error);

// Adds the cells of `stamp` with its middle at (x, y), after some quarter turns clockwise.
bool life_stamp(Life *life, const Life *stamp, int64_t x, int64_t y, int turns, Error *error);
