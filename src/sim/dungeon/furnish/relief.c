// Raises and sinks the floor of an adventure's room. The cells by its doors stay level.
#include "sim/dungeon/furnish/parts.h"

enum { STEP = 2, SMALLEST = 5 };

typedef struct Patch {
    Spot low, high;
    CellGround ground;
    int8_t height;
    bool has_bridge; // along the room's middle line
} Patch;

static bool is_bridge(const Furnisher *furnisher, const Patch *patch, Spot spot) {
    return patch->has_bridge && spot.column == furnisher->width / 2;
}

static bool is_free(const Furnisher *furnisher, const Patch *patch) {
    for (Spot spot = patch->low; spot.row <= patch->high.row; spot.row++) {
        for (spot.column = patch->low.column; spot.column <= patch->high.column; spot.column++) {
            const Cell cell = furnisher_cell(furnisher, spot);
            if (!furnisher_holds(furnisher, cell) || is_bridge(furnisher, patch, spot)) {
                continue;
            }
            for (int side = 0; side < SQUARE_SIDES; side++) {
                if (dungeon_is_way_out(furnisher->dungeon, cell, side)) {
                    return false;
                }
            }
            const Feature feature = dungeon_cell(furnisher->dungeon, cell)->feature;
            if (feature == FEATURE_WAY_UP || (feature && patch->ground == GROUND_DEEP)) {
                return false;
            }
        }
    }
    return true;
}

static void shape_cell(const Furnisher *furnisher, const Patch *patch, Cell cell) {
    Dungeon *dungeon = furnisher->dungeon;
    DungeonCell *here = dungeon_cell(dungeon, cell);
    if (here->feature != FEATURE_NONE && patch->ground != GROUND_FLOOR) {
        return; // an island
    }
    here->ground = patch->ground;
    here->height = patch->height;
    if (patch->ground == GROUND_DEEP) {
        dungeon->owners[dungeon_index(dungeon, cell)] = 0;
        here->marks = 0;
        furnisher->room->is_tall = false;
        for (int corner = 0; corner < SQUARE_SIDES; corner++) {
            dungeon_cell(dungeon, cell_corner(cell, corner))->marks &= (uint8_t)~MARK_COLUMN;
        }
    }
}

static bool shape(const Furnisher *furnisher, Patch patch) {
    if (!is_free(furnisher, &patch)) {
        return false;
    }
    for (Spot spot = patch.low; spot.row <= patch.high.row; spot.row++) {
        for (spot.column = patch.low.column; spot.column <= patch.high.column; spot.column++) {
            const Cell cell = furnisher_cell(furnisher, spot);
            if (is_bridge(furnisher, &patch, spot)) {
                *furnisher_used(furnisher, cell) |= KEPT_CLEAR;
            } else if (furnisher_holds(furnisher, cell)) {
                shape_cell(furnisher, &patch, cell);
            }
        }
    }
    return true;
}

// From wall to wall, as near the middle as it fits.
static bool shape_band(const Furnisher *furnisher, int32_t rows, CellGround ground, int8_t height) {
    const int32_t middle = (furnisher->length - rows) / 2;
    const int32_t end = furnisher->room->shape == ROOM_APSED ? furnisher->width / 2 : 1;
    for (int32_t shift = 0; shift <= middle; shift++) {
        for (int32_t row = middle - shift; row <= middle + shift; row += MAX(2 * shift, 1)) {
            if (row >= 1 && row + rows + end <= furnisher->length &&
                shape(furnisher, (Patch){{0, row},
                                         {furnisher->width - 1, row + rows - 1},
                                         ground,
                                         height,
                                         .has_bridge = true})) {
                return true;
            }
        }
    }
    return false;
}

// About the room's middle, with a walk all round it.
static bool shape_middle(const Furnisher *furnisher, CellGround ground, int8_t height) {
    const Spot middle = furnisher_spot(furnisher, furnisher->room->middle);
    const bool is_plain = furnisher->room->shape == ROOM_PLAIN;
    const int32_t across = middle.column - (middle.column >= 3 || !is_plain ? 2 : 1);
    const int32_t along = middle.row - (middle.row >= 3 || !is_plain ? 2 : 1);
    const int32_t is_even = is_plain && furnisher->length % 2 == 0;
    return across + along > 0 &&
           shape(furnisher, (Patch){{middle.column - across, middle.row - along},
                                    {middle.column + across, middle.row + along - is_even},
                                    ground,
                                    height});
}

static bool shape_channel(const Furnisher *furnisher) {
    const int32_t middle = furnisher->width / 2;
    if (furnisher->length >= furnisher->width + 2) {
        const int32_t half = furnisher->width >= 7;
        return shape(furnisher, (Patch){{middle - half, 1},
                                        {middle + half, furnisher->length - 2},
                                        GROUND_SHALLOW,
                                        SHALLOW_BED});
    }
    return shape_band(furnisher, 1 + (furnisher->length >= 6), GROUND_SHALLOW, SHALLOW_BED);
}

static bool shape_dais(const Furnisher *furnisher) {
    const bool has_apse = furnisher->room->shape == ROOM_APSED;
    const int32_t rows = has_apse ? furnisher->width / 2 : 2 + (furnisher->length >= 9);
    const int32_t inset = furnisher->width >= 7 && !has_apse;
    return shape(furnisher, (Patch){{inset, furnisher->length - rows},
                                    {furnisher->width - 1 - inset, furnisher->length - 1},
                                    GROUND_FLOOR,
                                    STEP});
}

bool furnisher_shape_floor(Furnisher *furnisher, Relief relief) {
    if (relief == RELIEF_CHANNEL && furnisher->length >= 4) {
        return shape_channel(furnisher);
    }
    if (MIN(furnisher->width, furnisher->length) < SMALLEST) {
        return false;
    }
    switch (relief) {
    case RELIEF_DAIS:
        return shape_dais(furnisher);
    case RELIEF_SUNKEN:
        return shape_middle(furnisher, GROUND_FLOOR, -STEP);
    case RELIEF_POOL:
        return shape_middle(furnisher, GROUND_SHALLOW, SHALLOW_BED);
    case RELIEF_MOAT: // the goal must stay the largest room
        return furnisher->room->role != ROLE_GOAL &&
               ((furnisher->length >= 7 && shape_band(furnisher, 3, GROUND_DEEP, DEEP_BED)) ||
                shape_band(furnisher, 2, GROUND_DEEP, DEEP_BED));
    default:
        return false;
    }
}
