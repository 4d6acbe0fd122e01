// Flowing water on a ground with rooms: its pools, its cistern, and doors that give way.
#include "scene/fill.h"
#include "sim/terrain/materials.h"
#include "systems/water/state.h"

static void pour_up_to(void *context, Cell span, double height) {
    Water *water = context;
    if (span.z >= 0) {
        const int64_t wanted = (int64_t)((height - spans_floor(water->spans, span)) * FLOW_UNIT);
        water_pour(water, span, MAX(wanted - flow_volume_at(water->flow, span), 0));
    }
}

static void flood_column(Water *water, int32_t x, int32_t y, FillBox box) {
    const SpanList column = spans_at(water->spans, x, y);
    for (int k = MAX(spans_find(column, box.low.z * SPAN_UNIT), 0); k < column.count; k++) {
        const Span *span = &column.spans[k];
        if (span->ceiling > box.low.z * SPAN_UNIT) {
            pour_up_to(water, (Cell){x, y, k},
                       fmin(box.high.z + 1, (double)span->ceiling / SPAN_UNIT));
        }
    }
}

static bool flood_box(Water *water, FillBox box, Error *error) {
    const Cell size = spans_size(water->spans);
    if (box.material != BLOCK_WATER || box.high.x >= size.x || box.high.y >= size.y) {
        return FAIL(
            error,
            "ground.fill: in a dungeon a box must be of water, and lie within its %d by %d cells",
            size.x, size.y);
    }
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            flood_column(water, x, y, box);
        }
    }
    return true;
}

bool flood_begin(SceneWater *system, bool with_settings, Error *error) {
    const Settings *settings = &system->scene->settings;
    const Ground *ground = system->ground;
    ground->calls->fill_pools(ground->state, pour_up_to, system->water);
    if (!with_settings) {
        return true;
    }
    for (ptrdiff_t i = 0; i < fill_count(settings); i++) {
        if (!flood_box(system->water, fill_box(settings, i), error)) {
            return false;
        }
    }
    if (system->options->cistern > 0) {
        const Point middle = ground->calls->fill_middle_room(
            ground->state, system->options->cistern, pour_up_to, system->water);
        water_dab(system, &(Dab){BRUSH_SPRING, {middle.x, middle.y, middle.z}});
    }
    return true;
}

static bool is_moving_at(const void *flow, Cell column) {
    return flow_tile_is_moving(flow, column.x / FLOW_TILE, column.y / FLOW_TILE);
}

static float pressure_in(const void *flow, Cell span) {
    return flow_sample(flow, span).pressure;
}

void flood_tick(SceneWater *system) {
    const Strain strain = {is_moving_at, pressure_in, system->water->flow,
                           system->options->door_strength};
    if (system->water->flow && !isnan(strain.strength)) {
        system->ground->calls->strain_doors(system->ground->state, &strain);
    }
}
