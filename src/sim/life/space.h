// Life in three dimensions, in a cube with nothing alive beyond it. A cell is a byte: 0 is dead, 1
// alive, and the rest dying.
#pragma once

#include "base/param.h"
#include "base/stream.h"
#include "grid/lattice.h"

enum { SPACE_MAX_SIDE = 512, SPACE_RULE_TEXT_SIZE = 160 };

typedef struct SpaceRule {
    uint32_t survival, birth; // a bit for each count of live neighbours
    int32_t states;
    bool has_six_neighbours; // and not 26
} SpaceRule;

// Survival comes first: 4555, 4,5/5, 4/4/5/M, 0-6/1,3/2/N and 3D5..7/6.
bool space_rule_parse(SpaceRule *rule, const char *text, Error *error);
void space_rule_format(const SpaceRule *rule, char text[SPACE_RULE_TEXT_SIZE]);

typedef struct SpaceSettings {
    int32_t preset;
    int32_t side;
    double soup_side, density; // NAN for the preset's
} SpaceSettings;

extern const ParamTable SPACE_PARAMS;

typedef struct Space {
    SpaceRule rule;
    int32_t side;
    int64_t generation;
    uint8_t *cells, *spare; // with a border of dead cells
    Cell low, end;          // the box of the cells that are not dead
    int64_t population;
} Space;

// An empty rule is the preset's.
Space *space_start(const SpaceSettings *settings, const char *rule_text, uint64_t seed,
                   Error *error);
void space_destroy(Space *space);
void space_step(Space *space);

// `y` and `z` are from -1 to the side.
static inline uint8_t *space_row(const Space *space, uint8_t *cells, int32_t y, int32_t z) {
    const ptrdiff_t pitch = space->side + 2;
    return cells + ((z + 1) * pitch + y + 1) * pitch + 1;
}

// Reading needs a space of the same settings.
void space_write(const Space *space, Sink sink);
bool space_read(Space *space, Reader *reader, Error *error);
