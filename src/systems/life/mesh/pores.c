#include "systems/life/mesh/pores.h"

#include <string.h>

#include "base/memory.h"

static void widen(uint8_t *restrict to, const uint8_t *restrict from, ptrdiff_t count,
                  ptrdiff_t step, bool widens_set) {
    for (ptrdiff_t i = step; i < count - step; i++) {
        to[i] = widens_set ? from[i - step] | from[i] | from[i + step]
                           : from[i - step] & from[i] & from[i + step];
    }
}

uint8_t *space_with_pores_filled(const Space *space) {
    const ptrdiff_t pitch = space->side + 2;
    const ptrdiff_t count = pitch * pitch * pitch;
    const ptrdiff_t steps[] = {1, pitch, pitch * pitch};
    uint8_t *masks[2] = {NEW_ARRAY(uint8_t, (size_t)count), NEW_ARRAY(uint8_t, (size_t)count)};
    const uint8_t *cells = space->cells;
    for (ptrdiff_t i = 0; i < count; i++) {
        masks[0][i] = cells[i] != 0;
    }
    for (int pass = 0; pass < 6; pass++) { // grown and shrunk again, which closes narrow gaps
        widen(masks[!(pass % 2)], masks[pass % 2], count, steps[pass % 3], pass < 3);
    }
    for (int32_t z = 0; z < space->side; z++) { // the outside is open
        memset(space_row(space, masks[0], -1, z), 0, (size_t)space->side);
        memset(space_row(space, masks[0], space->side, z), 0, (size_t)space->side);
        for (int32_t y = 0; y < space->side; y++) {
            uint8_t *row = space_row(space, masks[0], y, z);
            row[-1] = row[space->side] = 0;
        }
    }
    memset(masks[0], 0, (size_t)steps[2]);
    memset(masks[0] + count - steps[2], 0, (size_t)steps[2]);
    memset(masks[1], 0, (size_t)count);
    for (int pass = 0; pass < 2; pass++) { // the mouths of the pores are opened again
        const uint8_t *restrict from = masks[pass];
        uint8_t *restrict to = masks[!pass];
        for (ptrdiff_t i = steps[2]; i < count - steps[2]; i++) {
            to[i] = (cells[i] != 0) | (from[i] & from[i - 1] & from[i + 1] & from[i - pitch] &
                                       from[i + pitch] & from[i - steps[2]] & from[i + steps[2]]);
        }
    }
    free(masks[1]);
    return masks[0];
}
