// The bar at the bottom: play and step, the timeline, and the tick rate.
#include <inttypes.h>

#include "viewer/layout/parts.h"

constexpr float RATE_WIDTH = 11.0F;
constexpr float GO_TO_WIDTH = 8.4F;
constexpr float REACHED_WIDTH = 7.0F;
constexpr float WIDTH_FOR_EXTRAS = 60.0F;

static void draw_buttons(App *app) {
    if (ui_bar_button("Reset", 0, false)) {
        app_reset(app);
    }
    help_with_key("Start again from the beginning", (Shortcut){'r'});
    if (ui_bar_button("Back", 0, false)) {
        app_step(app, -1);
    }
    ui_help("One tick back  (comma)");
    if (ui_bar_button(app->is_playing ? "Pause###Play" : "Play###Play", 4, !app->is_playing)) {
        app->is_playing = !app->is_playing;
    }
    help_with_key("Play or pause", (Shortcut){' '});
    if (ui_bar_button("Step", 0, false)) {
        app_step(app, 1);
    }
    ui_help("One tick on  (full stop)");
}

// The slider counts from the first tick, since a float cannot hold a late one.
static void draw_timeline(App *app, float width) {
    const Snapshot *shown = app->shown;
    char label[64];
    snprintf(label, sizeof label, "tick %" PRId64, shown->tick);
    if (shown->tick < shown->last_tick) {
        text_append(label, sizeof label, " of %" PRId64, shown->last_tick);
    }
    const int64_t length = shown->last_tick - shown->first_tick;
    float place = (float)(shown->tick - shown->first_tick);
    ui_next_width(width);
    if (ui_slider("timeline", &place, 1, 0, (float)MAX(length, 1), label, false)) {
        app_pause(app);
        runner_go_to(app->runner, shown->first_tick + llroundf(CLAMP(place, 0, (float)length)));
    }
    ui_help("Drag to go back in time");
}

static void draw_go_to(App *app) {
    char text[32] = "";
    int64_t tick;
    ui_gap(0.6F);
    ui_caption("Go to", UI_DIM, 2.4F);
    ui_same_line(0);
    ui_next_width(GO_TO_WIDTH - 3.4F);
    const bool is_entered = ui_text_field("Go to", text, sizeof text, 1, false);
    ui_help("Type a tick and press Enter, to go back or run on to it");
    if (!is_entered) {
        return;
    }
    if (text_to_integer(text_trim(text), 0, INT64_MAX / 4, &tick)) {
        app_pause(app);
        recovery_catch_up(app);
        runner_go_to(app->runner, tick);
    } else {
        app_say(app, true, "A tick is a whole number from 0 up.");
    }
}

static void draw_rate(App *app, float width) {
    float rate = (float)app->settings.rate;
    const char *format = rate < 10 ? "%.1f ticks a second" : "%.0f ticks a second";
    ui_next_width(width);
    if (ui_slider("rate", &rate, 1, (float)RATE_SLOWEST, (float)RATE_UNLIMITED,
                  rate >= RATE_UNLIMITED ? "as fast as possible" : format, true)) {
        app->settings.rate = CLAMP(rate, RATE_SLOWEST, RATE_UNLIMITED);
    }
    ui_help("How fast time runs. It never changes a result.");
}

static void draw_rate_reached(const App *app) {
    char text[64] = "";
    const double reached = app->shown->rate_reached;
    if (!app->is_playing) {
        snprintf(text, sizeof text, "paused");
    } else if (reached > 0) {
        snprintf(text, sizeof text, "reaching %.*f", reached < 10, reached);
    }
    ui_gap(0.6F);
    ui_caption(text, UI_DIM, REACHED_WIDTH - 0.6F);
}

void time_bar_draw(App *app, UiRect place) {
    const bool has_extras = place.width >= WIDTH_FOR_EXTRAS;
    ui_begin_bar("time bar", place);
    draw_buttons(app);
    const float room = fmaxf(ui_room_left() - 1 - (has_extras ? REACHED_WIDTH : 0), 2);
    const float rate_width = fminf(RATE_WIDTH, 0.58F * room);
    const bool has_go_to = room - rate_width > GO_TO_WIDTH + 9;
    draw_timeline(app, room - rate_width - (has_go_to ? GO_TO_WIDTH : 0));
    if (has_go_to) {
        draw_go_to(app);
    }
    ui_gap(1);
    draw_rate(app, rate_width);
    if (has_extras) {
        draw_rate_reached(app);
    }
    ui_end_box();
}
