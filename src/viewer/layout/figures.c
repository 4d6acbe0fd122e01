// The scene's report, under the titles of its systems.
#include <string.h>

#include "viewer/layout/parts.h"

constexpr float NAME_WIDTH = 9.0F;

static const char *title_of(const char *section) {
    for (int i = 0; SYSTEMS[i]; i++) {
        if (SYSTEMS[i]->title && strcmp(SYSTEMS[i]->name, section) == 0) {
            return SYSTEMS[i]->title;
        }
    }
    return section;
}

static void draw_section(json_object *section) {
    json_object_object_foreach(section, key, value) {
        char label[64];
        char figure[52]; // a longer list would wrap, which ImGui does at a decimal point too
        format_label(label, sizeof label, key);
        format_figure(figure, sizeof figure, value);
        if (*figure) {
            ui_text(label, UI_DIM, NAME_WIDTH);
            ui_same_line(NAME_WIDTH);
            ui_text(figure, UI_PLAIN, 0);
        }
    }
}

void figures_draw(const App *app) {
    if (app->shown->status.keeps_secrets) {
        ui_text("The figures are hidden, since they count what the players' view leaves out.",
                UI_DIM, 0);
        return;
    }
    if (!app->report) {
        return;
    }
    json_object_object_foreach(app->report, name, section) {
        ui_text(title_of(name), UI_ACCENT, 0);
        draw_section(section);
        ui_space();
    }
}
