// The files that hold a pattern.
#include "format/pattern/pattern.h"
#include "systems/life/state.h"

#define PATTERN "a Life pattern", "life"
const Format LIFE_FORMATS[] = {
    {"rle", "rle", PATTERN},
    {"cells", "cells", PATTERN},
    {"lif", "lif", PATTERN},
    {"life", "life", PATTERN},
    {"mc", "mc", PATTERN},
    {"gz", "gz", PATTERN},
    {},
};

static bool write_rle(const ExportJob *job) {
    const Life *life = life_world(job->scene)->life;
    if (!rle_check(life, job->error)) {
        return false;
    }
    rle_write(life, job->sink);
    return true;
}

static bool write_cells(const ExportJob *job) {
    const Life *life = life_world(job->scene)->life;
    if (!plaintext_check(life, job->notice, job->error)) {
        return false;
    }
    plaintext_write(life, job->sink);
    return true;
}

const Exporter LIFE_EXPORTERS[] = {
    {"rle", "Life pattern", "The cells and their rule, for Golly and the LifeWiki", USE_CELLS,
     write_rle},
    {"cells", "Plain pattern", "The cells as rows of text, to read or edit by hand", USE_CELLS,
     write_cells},
    {},
};
