// `ground.fill`: boxes of one material, which any ground takes in its own way.
#pragma once

#include "grid/lattice.h"
#include "scene/settings.h"

typedef struct FillBox {
    Cell low, high; // both included
    int32_t material;
} FillBox;

// It ends with a row of zeros.
extern const SettingsGroup FILL_GROUPS[];

ptrdiff_t fill_count(const Settings *settings);
FillBox fill_box(const Settings *settings, ptrdiff_t index);
// A small file could otherwise ask for hours of filling.
bool fill_check_size(const Settings *settings, Error *error);
