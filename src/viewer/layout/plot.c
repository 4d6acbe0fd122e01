// A plot with its axes and its legend, at any size.
#include "viewer/layout/parts.h"

constexpr float EMS_A_LEVEL_STEP = 2.4F;
constexpr float EMS_A_TIME_STEP = 4.0F;

typedef struct PlotFrame {
    Axis time, level;
    UiPoint low, high; // of the part that the lines are drawn in; `low` is at the bottom left
} PlotFrame;

static UiPoint place_of(const PlotFrame *frame, double time, double level) {
    const double across = (time - frame->time.low) / (frame->time.high - frame->time.low);
    const double up = (level - frame->level.low) / (frame->level.high - frame->level.low);
    return (UiPoint){frame->low.x + (float)across * (frame->high.x - frame->low.x),
                     frame->low.y + (float)up * (frame->high.y - frame->low.y)};
}

typedef struct Mark {
    char text[32];
} Mark;

static Mark mark_of(double value) {
    Mark mark;
    snprintf(mark.text, sizeof mark.text, "%.0f", value + 0.0);
    return mark;
}

static PlotFrame frame_of(const Plot *plot, UiPoint size) {
    PlotFrame frame = {.level =
                           plot_level_axis(plot, MAX((int)((size.y - 2) / EMS_A_LEVEL_STEP), 2))};
    const float left = fmaxf(ui_text_width(mark_of(frame.level.low).text),
                             ui_text_width(mark_of(frame.level.high).text)) +
                       0.4F;
    const float mark = ui_text_width(mark_of(plot->times[plot->point_count - 1]).text);
    frame.time =
        plot_time_axis(plot, MAX((int)((size.x - left) / fmaxf(EMS_A_TIME_STEP, mark + 1.5F)), 1));
    frame.low = (UiPoint){left - size.x / 2, size.y / 2 - 1.3F};
    frame.high = (UiPoint){size.x / 2 - ui_text_width(mark_of(frame.time.high).text) / 2 - 0.1F,
                           0.6F - size.y / 2};
    return frame;
}

static void draw_grid(const PlotFrame *frame) {
    const Axis *time = &frame->time;
    const Axis *level = &frame->level;
    ui_polygon(
        (UiPoint[]){
            {frame->low.x, frame->high.y}, frame->high, {frame->high.x, frame->low.y}, frame->low},
        4, 0x232833FF);
    for (int64_t i = llround(level->low / level->step); (double)i * level->step <= level->high;
         i++) {
        const UiPoint left = place_of(frame, time->low, (double)i * level->step);
        ui_line((UiPoint[]){left, {frame->high.x, left.y}}, 2, 0.07F, 0x3C4556FF);
        ui_canvas_text(mark_of((double)i * level->step).text, (UiPoint){left.x - 0.35F, left.y},
                       (UiPoint){1, 0.5F}, UI_DIM);
    }
    for (int64_t i = (int64_t)ceil(time->low / time->step); (double)i * time->step <= time->high;
         i++) {
        const UiPoint foot = place_of(frame, (double)i * time->step, level->low);
        ui_line((UiPoint[]){{foot.x, foot.y + 0.2F}, {foot.x, frame->high.y}}, 2, 0.07F,
                0x3C4556FF);
        ui_canvas_text(mark_of((double)i * time->step).text, (UiPoint){foot.x, foot.y + 0.3F},
                       (UiPoint){0.5F, 0}, UI_DIM);
    }
}

static uint32_t colour_of(int series) {
    return SERIES_COLOURS[series % SERIES_COUNT];
}

static void draw_series(const Plot *plot, const PlotFrame *frame, int series) {
    UiPoint points[PLOT_POINTS];
    int count = 0;
    for (int i = 0; i < plot->point_count; i++) {
        if (!isnan(plot->levels[series][i])) {
            points[count++] = place_of(frame, plot->times[i], plot->levels[series][i]);
        }
    }
    ui_line(points, count, 0.11F, colour_of(series) << 8 | 0xFF);
}

// Several series are numbered.
static Mark name_of(const Plot *plot, int series) {
    Mark name;
    snprintf(name.text, sizeof name.text, "%s", plot->series_name);
    if (plot->series_count > 1) {
        text_append(name.text, sizeof name.text, " %d", series + 1);
    }
    return name;
}

// The unit of time ends its first line, under the axis.
static void draw_legend(const Plot *plot, float width) {
    const float unit_width = ui_text_width(plot->time_unit);
    float used = 0;
    for (int series = 0; series < plot->series_count; series++) {
        const Mark name = name_of(plot, series);
        const float entry = ui_text_width(name.text) + 1.8F;
        if (used > 0 && used + entry < width - unit_width) {
            ui_gap(0.7F);
        } else {
            used = 0;
        }
        swatch_draw(colour_of(series), name.text, UI_DIM);
        used += entry;
    }
}

static int point_nearest(const Plot *plot, const PlotFrame *frame, float x) {
    int nearest = 0;
    for (int i = 1; i < plot->point_count; i++) {
        if (fabsf(place_of(frame, plot->times[i], 0).x - x) <
            fabsf(place_of(frame, plot->times[nearest], 0).x - x)) {
            nearest = i;
        }
    }
    return nearest;
}

static void draw_readout(const Plot *plot, const PlotFrame *frame, int point) {
    const float x = place_of(frame, plot->times[point], 0).x;
    ui_line((UiPoint[]){{x, frame->low.y}, {x, frame->high.y}}, 2, 0.07F, 0x9AA3B2FF);
    char text[PLOT_MAX_SERIES * 48];
    snprintf(text, sizeof text, "%s: %.10g", plot->time_unit, plot->times[point]);
    for (int series = 0; series < plot->series_count; series++) {
        const double level = plot->levels[series][point];
        if (!isnan(level)) {
            text_append(text, sizeof text, "\n%s: %.*f", name_of(plot, series).text,
                        level == floor(level) ? 0 : 2, level);
        }
    }
    ui_tooltip(text);
}

void plot_draw(const Plot *plot, UiPoint size) {
    const UiPoint lines = {size.x, size.y - 1};
    const PlotFrame frame = frame_of(plot, lines);
    ui_begin_canvas(lines.x, lines.y);
    draw_grid(&frame);
    for (int series = 0; series < plot->series_count; series++) {
        draw_series(plot, &frame, series);
    }
    UiPoint pointer;
    if (ui_canvas_pointer(&pointer)) {
        draw_readout(plot, &frame, point_nearest(plot, &frame, pointer.x));
    }
    ui_end_canvas();
    ui_begin_group();
    draw_legend(plot, size.x);
    ui_end_group();
    ui_same_line(0.8F + size.x - ui_text_width(plot->time_unit));
    ui_text(plot->time_unit, UI_DIM, 30);
}

void plot_dialog_draw(App *app) {
    const Plot *plot = &app->shown->status.plot;
    const UiPoint window = ui_window_size();
    dialog_begin(app, plot->title[0] ? plot->title : "Plot", 0.8F * window.x);
    if (plot->series_count > 0 && plot->point_count > 0) {
        plot_draw(plot, (UiPoint){ui_room_left(), fmaxf(0.62F * window.y, 5)});
    } else {
        ui_text("There is nothing to plot until the scene has run on.", UI_DIM, 0);
    }
    ui_end_box();
}
