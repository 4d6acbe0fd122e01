// A contact sheet: one small picture for each seed, with its number on it.
#pragma once

#include "output/shot.h"

enum { SHEET_MAX_SEEDS = 1024 };

typedef struct Sheet {
    uint64_t first_seed;
    int32_t count;
    int64_t ticks;
    const Assignment *given; // by the user, as an stb_ds array
    Shot shot;               // of the whole sheet; a width of 0 gives each picture 480 by 320
} Sheet;

bool sheet_save(const Settings *settings, const Sheet *sheet, const char *path, Progress *progress,
                Notice *notice, Error *error);
