#include "sim/life/space.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "grid/row_mask.h"

static const char *const PRESET_NAMES[] = {"coral",  "crystal", "clouds", "embers",
                                           "amoeba", "bays",    nullptr};
static const struct Preset {
    const char *rule;
    double soup_side, density;
} PRESETS[] = {{"5-8/6-7,9,12/4/M", 20, 0.3},
               {"0-6/1,3/2/N", 1, 1},
               {"13-26/13-14,17-19/2/M", SPACE_MAX_SIDE, 0.51},
               {"4/4/5/M", 32, 0.1},
               {"9-26/5-7,12-13,15/5/M", 8, 0.4},
               {"5766", 48, 0.3}};

#define FIELD(name) offsetof(SpaceSettings, name)
static const Param PARAMS[] = {
    {"life3d.preset", PARAM_CHOICE, FIELD(preset), "coral", "A rule, and a start that suits it",
     .choices = PRESET_NAMES},
    {"life3d.size", PARAM_INT, FIELD(side), "64", "The side of the cube that it lives in", 1,
     SPACE_MAX_SIDE, .usual_max = 192},
    {"life3d.soup", PARAM_NUMBER, FIELD(soup_side), "auto",
     "The side of the random cube that it starts from", 1, SPACE_MAX_SIDE, .usual_max = 64},
    {"life3d.density", PARAM_NUMBER, FIELD(density), "auto", "The share of that cube that is alive",
     0, 1},
};
const ParamTable SPACE_PARAMS = PARAM_TABLE(PARAMS);

static size_t byte_count(const Space *space) {
    const size_t pitch = (size_t)space->side + 2;
    return pitch * pitch * pitch;
}

// Finds the population and its box, which lies within the one given.
static void take_census(Space *space, Cell low, Cell end) {
    space->population = 0;
    space->low = end;
    space->end = low;
    for (int32_t z = low.z; z < end.z; z++) {
        for (int32_t y = low.y; y < end.y; y++) {
            for (int32_t x = low.x; x < end.x; x += 64) {
                const uint64_t cells =
                    row_mask_in_range(space_row(space, space->cells, y, z) + x, 64, 1, UINT8_MAX) &
                    row_mask_first(MIN(end.x - x, 64));
                if (cells) {
                    space->population += count_bits(cells);
                    space->low = cell_min(space->low, (Cell){x + lowest_bit(cells), y, z});
                    space->end =
                        cell_max(space->end, (Cell){x + highest_bit(cells) + 1, y + 1, z + 1});
                }
            }
        }
    }
    if (!space->population) {
        space->end = space->low;
    }
}

Space *space_start(const SpaceSettings *settings, const char *rule_text, uint64_t seed,
                   Error *error) {
    const struct Preset *preset = &PRESETS[settings->preset];
    SpaceRule rule;
    if (!space_rule_parse(&rule, *rule_text ? rule_text : preset->rule, error)) {
        return nullptr;
    }
    Space *space = NEW(Space);
    *space = (Space){rule, settings->side, .generation = 0};
    space->cells = NEW_ARRAY(uint8_t, byte_count(space) + 64); // a vector may read past the end
    space->spare = NEW_ARRAY(uint8_t, byte_count(space) + 64);
    const int32_t side = (int32_t)fmin(
        isnan(settings->soup_side) ? preset->soup_side : settings->soup_side, space->side);
    const int32_t low = (space->side - side) / 2;
    const float density = (float)(isnan(settings->density) ? preset->density : settings->density);
    Random random = random_branch((Random){seed}, 0);
    for (int32_t i = 0; i < side * side; i++) {
        uint8_t *row = space_row(space, space->cells, low + i % side, low + i / side);
        for (int32_t x = low; x < low + side; x++) {
            row[x] = random_chance(&random, density);
        }
    }
    take_census(space, (Cell){low, low, low}, (Cell){low + side, low + side, low + side});
    return space;
}

void space_destroy(Space *space) {
    if (space) {
        free(space->cells);
        free(space->spare);
        free(space);
    }
}

// Sets the cells whose count is among `counts`, a range at a time.
static void mark_counts(uint8_t *restrict marks, const uint8_t *restrict found, int32_t length,
                        uint32_t counts) {
    memset(marks, 0, (size_t)length);
    while (counts) {
        const uint8_t low = (uint8_t)lowest_bit(counts);
        const uint8_t span = (uint8_t)lowest_bit(~(counts >> low));
        counts &= counts + (1U << low);
        for (int32_t x = 0; x < length; x++) {
            marks[x] |= (uint8_t)(found[x] - low) < span;
        }
    }
}

static void step_row(const Space *space, int32_t left, int32_t length, int32_t y, int32_t z) {
    assert(length > 0 && length <= SPACE_MAX_SIDE);
    const uint8_t *own = space_row(space, space->cells, y, z) + left;
    const uint8_t is_wide = !space->rule.has_six_neighbours;
    uint8_t columns[SPACE_MAX_SIDE + 2] = {};
    for (int i = !is_wide; i < 9; i += 2 - is_wide) {
        const uint8_t *row =
            space_row(space, space->cells, y + i % 3 - 1, z + i / 3 - 1) + left - 1;
        for (int32_t x = 0; i != 4 && x < length + 2; x++) {
            columns[x] = (uint8_t)(columns[x] + (row[x] == 1));
        }
    }
    uint8_t found[SPACE_MAX_SIDE];
    for (int32_t x = 0; x < length; x++) {
        found[x] = (uint8_t)(columns[x + 1] + ((columns[x] + columns[x + 2]) & -is_wide) +
                             (own[x - 1] == 1) + (own[x + 1] == 1));
    }
    uint8_t is_born[SPACE_MAX_SIDE];
    uint8_t survives[SPACE_MAX_SIDE];
    mark_counts(is_born, found, length, space->rule.birth);
    mark_counts(survives, found, length, space->rule.survival);
    uint8_t *restrict next = space_row(space, space->spare, y, z) + left;
    const uint8_t states = (uint8_t)space->rule.states;
    for (int32_t x = 0; x < length; x++) {
        const uint8_t older = (uint8_t)(own[x] + 1 - ((own[x] == 1) & survives[x]));
        next[x] = own[x] == 0 ? is_born[x] : older == states ? 0 : older;
    }
}

// Only the box around the cells is stepped. The spare is all dead between steps.
void space_step(Space *space) {
    const Cell low =
        cell_max((Cell){space->low.x - 1, space->low.y - 1, space->low.z - 1}, (Cell){});
    const Cell end = cell_min((Cell){space->end.x + 1, space->end.y + 1, space->end.z + 1},
                              (Cell){space->side, space->side, space->side});
#pragma omp parallel if (end.z - low.z > 48)
    for (int is_clearing = 0; is_clearing < 2; is_clearing++) {
#pragma omp for
        for (int32_t z = low.z; z < end.z; z++) {
            for (int32_t y = low.y; y < end.y; y++) {
                if (is_clearing) {
                    memset(space_row(space, space->cells, y, z) + low.x, 0,
                           (size_t)(end.x - low.x));
                } else {
                    step_row(space, low.x, end.x - low.x, y, z);
                }
            }
        }
    }
    uint8_t *next = space->spare;
    space->spare = space->cells;
    space->cells = next;
    space->generation++;
    take_census(space, low, end);
}

void space_write(const Space *space, Sink sink) {
    sink_u64(sink, (uint64_t)space->generation);
    for (int32_t i = 0; i < space->side * space->side; i++) {
        sink_bytes(sink, space_row(space, space->cells, i % space->side, i / space->side),
                   (size_t)space->side);
    }
}

bool space_read(Space *space, Reader *reader, Error *error) {
    space->generation = reader_count(reader);
    for (int32_t i = 0; i < space->side * space->side; i++) {
        uint8_t *row = space_row(space, space->cells, i % space->side, i / space->side);
        reader_bytes(reader, row, (size_t)space->side);
        for (int32_t x = 0; x < space->side; x++) {
            reader->failed |= row[x] >= space->rule.states;
        }
    }
    take_census(space, (Cell){}, (Cell){space->side, space->side, space->side});
    return !reader->failed || FAIL(error, "the stored cells are damaged");
}
