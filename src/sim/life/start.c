#include "sim/life/start.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

static const char *const STARTS[] = {"soup",        "cells",   "glider", "gun",
                                     "r-pentomino", "diehard", NULL};

#define FIELD(name) offsetof(LifeSettings, name)
static const Param RULE_PARAMS[] = {
    {"life.rule", PARAM_TEXT, FIELD(rule), "",
     "Such as B36/S23, or B3/S23:P40,30 on a bounded board; if empty, the file's or Conway's",
     .count = MEMBER_SIZE(LifeSettings, rule)},
};
const ParamTable LIFE_RULE_PARAMS = PARAM_TABLE(RULE_PARAMS);

static const Param START_PARAMS[] = {
    {"life.start", PARAM_CHOICE, FIELD(start), "soup",
     "A random soup, the cells of life.cells, or a classic pattern", .choices = STARTS},
    {"life.size", PARAM_INT, FIELD(soup_size), "64,48", "The soup's width and height", 1, 16384,
     .usual_max = 512, .count = 2},
    {"life.density", PARAM_NUMBER, FIELD(density), "0.33", "The share of the soup that is alive", 0,
     1},
    {"life.cells", PARAM_ROWS, FIELD(cells), "", "The live cells X,Y, for life.start=cells", -2e9,
     2e9, .count = 2},
};
const ParamTable LIFE_START_PARAMS = PARAM_TABLE(START_PARAMS);

// Rows end with a slash.
static const char *const CLASSICS[] = {
    [START_GLIDER] = ".o./..o/ooo/",
    [START_GUN] = "........................o.........../"
                  "......................o.o.........../"
                  "............oo......oo............oo/"
                  "...........o...o....oo............oo/"
                  "oo........o.....o...oo............../"
                  "oo........o...o.oo....o.o.........../"
                  "..........o.....o.......o.........../"
                  "...........o...o..................../"
                  "............oo....................../",
    [START_R_PENTOMINO] = ".oo/oo./.o./",
    [START_DIEHARD] = "......o./oo....../.o...ooo/",
};

static bool add_classic(Life *life, const char *picture, Error *error) {
    const int64_t stride = (int64_t)strcspn(picture, "/") + 1;
    const int64_t left = life_centred_start(stride - 1);
    const int64_t top = life_centred_start((int64_t)strlen(picture) / stride);
    for (int64_t i = 0; picture[i]; i++) {
        if (picture[i] == 'o' &&
            !life_add_run(life, left + i % stride, top + i / stride, 1, error)) {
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
        int32_t run = 0;
        for (int32_t x = 0; x <= width; x++) {
            if (x < width && random_chance(&random, (float)settings->density)) {
                run++;
            } else if (life_add_run(life, life_centred_start(width) + x - run,
                                    life_centred_start(height) + y, run, error)) {
                run = 0;
            } else {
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
        return NULL;
    }
    Life *life = life_create(&rule);
    bool added = true;
    if (settings->start == START_SOUP) {
        added = add_soup(life, settings, random_branch((Random){seed}, 0), progress, error);
    } else if (settings->start == START_CELLS) {
        for (ptrdiff_t i = 0; added && i < arrlen(settings->cells); i += 2) {
            added = life_add_run(life, settings->cells[i], settings->cells[i + 1], 1, error);
        }
    } else {
        added = add_classic(life, CLASSICS[settings->start], error);
    }
    if (!added) {
        life_destroy(life);
    }
    return added ? life : NULL;
}
