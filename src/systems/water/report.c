// What is told of the water: its section of the report, the plot of its gauges, and its legend.
#include "systems/water/mesh/flow.h"
#include "systems/water/state.h"

void water_plot_gauges(SceneWater *system, int64_t tick) {
    const int32_t *gauges = system->water->settings->gauges;
    const int count = (int)MIN(row_count(gauges), PLOT_MAX_SERIES);
    double levels[PLOT_MAX_SERIES];
    for (int i = 0; i < count; i++) {
        levels[i] = water_gauge(system->water, row_cell(gauges, i));
    }
    plot_add(&system->scene->plot, (double)tick / TICKS_PER_SECOND, levels, count);
}

void water_report(void *state, json_object *whole) {
    const SceneWater *system = state;
    const Water *water = system->water;
    const int32_t *gauges = water->settings->gauges;
    const bool is_landscape = water->store && settings_are_generated(&system->scene->settings);
    if (!is_landscape && !water->flow && !water_volume(water) && !water->added && !water->removed &&
        !gauges) {
        return; // a dry model or dungeon has no water to speak of
    }
    json_object *section = json_put_object(whole, "water");
    json_put_exact(section, "volume", (double)water_volume(water) / FLOW_UNIT);
    json_put_exact(section, "added", (double)water->added / FLOW_UNIT);
    json_put_exact(section, "removed", (double)water->removed / FLOW_UNIT);
    json_put_integer(section, "moving", water_count_moving(water));
    json_object *levels = json_put_array(section, "gauges");
    for (ptrdiff_t i = 0; i < row_count(gauges); i++) {
        json_object_array_add(levels, json_from_number(water_gauge(water, row_cell(gauges, i))));
    }
}

static void show_plot(const SceneWater *system, Plot *plot) {
    const ptrdiff_t count = row_count(system->water->settings->gauges);
    *plot = system->scene->plot;
    plot->time_unit = "seconds";
    plot->series_name = "Gauge";
    if (count > PLOT_MAX_SERIES) {
        snprintf(plot->title, sizeof plot->title, "Levels at %d of %td gauges", PLOT_MAX_SERIES,
                 count);
    } else {
        snprintf(plot->title, sizeof plot->title, "Water level, in blocks");
    }
}

static Legend legend_of(const Water *water) {
    const int32_t overlay = water->settings->overlay;
    if (overlay == OVERLAY_NONE || (!water->flow && !water->store)) {
        return (Legend){};
    }
    if (overlay == OVERLAY_SPEED && water->flow) {
        return (Legend){"Speed, cells a second", OVERLAY_MOST_SPEED};
    }
    const bool shows_depth = overlay == OVERLAY_DEPTH && water->flow;
    return (Legend){shows_depth ? "Depth, blocks" : "Pressure, blocks of water",
                    overlay_most_depth(!water->store)};
}

static void tell_depth(const SceneWater *system, Point pointer, Status *status) {
    const Pick pick = ground_pick(system->ground, pointer);
    SpanMap *spans = system->ground->spans;
    if (!pick.has_floor) {
        return;
    }
    Cell span = pick.cell;
    span.z = spans_find(spans_at(spans, span.x, span.y), (int32_t)(pick.point.z * SPAN_UNIT));
    if (span.z < 0 ||
        ground_hides(system->ground, (Cell){span.x, span.y, spans_get(spans, span)->floor})) {
        return;
    }
    const double depth = water_depth(system->water, span);
    if (depth > 0) {
        text_append(status->place, sizeof status->place, "   water %.2f deep", depth);
    }
}

void water_inspect(void *state, const Point *pointer, Status *status) {
    const SceneWater *system = state;
    show_plot(system, &status->plot);
    status->legend = legend_of(system->water);
    if (pointer) {
        tell_depth(system, *pointer, status);
    }
}
