#include "scene/fill.h"

#include "base/memory.h"
#include "scene/plugins.h"

enum { ROW_WIDTH = 7 }; // two corners and a material
constexpr int64_t MOST_BLOCKS = INT64_C(1) << 32;
constexpr int64_t MOST_COLUMNS = INT64_C(4) * STORE_MAX_SIDE * STORE_MAX_SIDE;

static const ParamField FIELDS[] = {{"from", 3}, {"to", 3}, {"block", 1}, {nullptr, 0}};
static const Param PARAMS[] = {
    {"ground.fill", PARAM_ROWS, offsetof(Settings, fill), "",
     "Boxes to fill, in order: two corners X,Y,Z, both included, and a block; on a ground that is "
     "not made of blocks, only water",
     0, STORE_MAX_SIDE - 1, .count = ROW_WIDTH - 1, .choices = MATERIAL_NAMES, .fields = FIELDS},
};
static const ParamTable TABLE = PARAM_TABLE(PARAMS);

static bool has_ground(const Settings *settings) {
    return settings_world(settings)->has_ground;
}

const SettingsGroup FILL_GROUPS[] = {{&TABLE, .applies = has_ground}, {}};

ptrdiff_t fill_count(const Settings *settings) {
    return arrlen(settings->fill) / ROW_WIDTH;
}

FillBox fill_box(const Settings *settings, ptrdiff_t index) {
    const int32_t *row = settings->fill + index * ROW_WIDTH;
    const Cell from = {row[0], row[1], row[2]};
    const Cell to = {row[3], row[4], row[5]};
    return (FillBox){cell_min(from, to), cell_max(from, to), row[ROW_WIDTH - 1]};
}

bool fill_check_size(const Settings *settings, Error *error) {
    const bool is_of_blocks = settings_world(settings)->is_of_blocks;
    const int64_t most = is_of_blocks ? MOST_BLOCKS : MOST_COLUMNS;
    int64_t total = 0;
    for (ptrdiff_t i = 0; i < fill_count(settings); i++) {
        const FillBox box = fill_box(settings, i);
        const int64_t columns =
            (int64_t)(box.high.x - box.low.x + 1) * (box.high.y - box.low.y + 1);
        total += is_of_blocks ? columns * (box.high.z - box.low.z + 1) : columns;
    }
    return total <= most ||
           FAIL(error, "ground.fill: the boxes are past the limit of %lld cells in all",
                (long long)most);
}
