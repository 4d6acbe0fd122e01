#include "sim/life/start.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

const char *const LIFE_STARTS[] = {"soup", "cells", LIFE_CLASSIC_NAMES, nullptr};

#define FIELD(name) offsetof(LifeSettings, name)
static const Param RULE_PARAMS[] = {
    {"life.rule", PARAM_TEXT, FIELD(rule), "",
     "Such as B36/S23, B2/S34H, 345/2/4 or B3/S23:T40,30, and in 3D 4555 or 4/4/5/M; if empty, the "
     "file's, the preset's or Conway's",
     .count = MEMBER_SIZE(LifeSettings, rule)},
};
const ParamTable LIFE_RULE_PARAMS = PARAM_TABLE(RULE_PARAMS);

static const Param START_PARAMS[] = {
    {"life.start", PARAM_CHOICE, FIELD(start), "soup",
     "A random soup, the cells of life.cells, or a classic pattern", .choices = LIFE_STARTS},
    {"life.size", PARAM_INT, FIELD(soup_size), "64,48", "The soup's width and height", 1, 16384,
     .usual_max = 512, .count = 2},
    {"life.density", PARAM_NUMBER, FIELD(density), "0.33", "The share of the soup that is alive", 0,
     1},
    {"life.cells", PARAM_ROWS, FIELD(cells), "", "The live cells X,Y, for life.start=cells", -2e9,
     2e9, .count = 2},
};
const ParamTable LIFE_START_PARAMS = PARAM_TABLE(START_PARAMS);

// In the order of their names. Rows end with a slash.
static const char *const CLASSICS[] = {
    ".o./..o/ooo/",
    ".oooo/o...o/....o/o..o./",
    "........................o.........../"
    "......................o.o.........../"
    "............oo......oo............oo/"
    "...........o...o....oo............oo/"
    "oo........o.....o...oo............../"
    "oo........o...o.oo....o.o.........../"
    "..........o.....o.......o.........../"
    "...........o...o..................../"
    "............oo....................../",
    "..ooo...ooo../............./o....o.o....o/o....o.o....o/o....o.o....o/..ooo...ooo../"
    "............./"
    "..ooo...ooo../o....o.o....o/o....o.o....o/o....o.o....o/............./..ooo...ooo../",
    "..o....o../oo.oooo.oo/..o....o../",
    ".oo/oo./.o./",
    ".o...../...o.../oo..ooo/",
    "......o./oo....../.o...ooo/",
};

static_assert(START_FIRST_CLASSIC + COUNT_OF(CLASSICS) + 1 == COUNT_OF(LIFE_STARTS),
              "each classic has a name");

static bool add_classic(Life *life, const char *picture, Error *error) {
    const int64_t stride = (int64_t)strcspn(picture, "/") + 1;
    const int64_t left = life_centred_start(stride - 1);
    const int64_t top = life_centred_start((int64_t)strlen(picture) / stride);
    for (int64_t i = 0; picture[i]; i++) {
        if (!life_set_cells(life, left + i % stride, top + i / stride, picture[i] == 'o', 1,
                            error)) {
            return false;
        }
    }
    return true;
}

static bool add_soup(Life *life, const LifeSettings *settings, Random random, Progress *progress,
                     Error *error) {
    const int32_t width = settings->soup_size[0];
    const int32_t height = settings->soup_size[1];
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x += 64) {
            uint64_t cells = 0;
            for (int i = 0; i < MIN(width - x, 64); i++) {
                cells |= (uint64_t)random_chance(&random, (float)settings->density) << i;
            }
            if (!life_set_cells(life, life_centred_start(width) + x, life_centred_start(height) + y,
                                cells, 1, error)) {
                return false;
            }
        }
        if (!progress_check(progress, (size_t)y, (size_t)height, error)) {
            return false;
        }
    }
    return true;
}

Life *life_start(const LifeSettings *settings, uint64_t seed, Progress *progress, Error *error) {
    LifeRule rule;
    if (!life_rule_parse(&rule, settings->rule, error)) {
        return nullptr;
    }
    Life *life = life_create(&rule);
    bool added = true;
    if (settings->start == START_SOUP) {
        added = add_soup(life, settings, random_branch((Random){seed}, 0), progress, error);
    } else if (settings->start == START_CELLS) {
        for (ptrdiff_t i = 0; added && i < arrlen(settings->cells); i += 2) {
            added = life_set_cells(life, settings->cells[i], settings->cells[i + 1], 1, 1, error);
        }
    } else {
        added = add_classic(life, CLASSICS[settings->start - START_FIRST_CLASSIC], error);
    }
    if (!added) {
        life_destroy(life);
    }
    return added ? life : nullptr;
}

typedef struct Stamping {
    Life *life;
    int64_t from[2], to[2];
    int turns;
    Error *error;
} Stamping;

static bool stamp_run(void *context, int64_t x, int64_t y, int64_t length, int state) {
    const Stamping *stamping = context;
    for (int64_t i = 0; i < length; i++) {
        const int64_t across = x + i - stamping->from[0];
        const int64_t down = y - stamping->from[1];
        const int64_t turned[] = {across, -down, -across, down};
        if (!life_set_cells(stamping->life, stamping->to[0] + turned[stamping->turns & 3],
                            stamping->to[1] + turned[(stamping->turns + 3) & 3], 1, state,
                            stamping->error)) {
            return false;
        }
    }
    return true;
}

bool life_stamp(Life *life, const Life *stamp, int64_t x, int64_t y, int turns, Error *error) {
    const LifeArea area = life_census(stamp).bounds;
    Stamping stamping = {
        life,
        {(area.low[0] + area.end[0] - 1) >> 1, (area.low[1] + area.end[1] - 1) >> 1},
        {x, y},
        turns,
        error};
    return life_visit_runs(stamp, stamp_run, &stamping);
}
