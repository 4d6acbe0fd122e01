// Life's parameters, and the patterns that they start it with.
#pragma once

#include "base/param.h"
#include "base/progress.h"
#include "sim/life/life.h"

typedef enum LifeStart {
    START_SOUP,
    START_CELLS,
    START_GLIDER,
    START_GUN,
    START_R_PENTOMINO,
    START_DIEHARD,
} LifeStart;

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
