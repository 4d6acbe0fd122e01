// One line of the panel for one parameter, made from its entry in the table.
#include <ctype.h>
#include <string.h>

#include "viewer/app.h"

void format_label(char *label, size_t size, const char *name) {
    const char *dot = strrchr(name, '.');
    snprintf(label, size, "%s", dot ? dot + 1 : name);
    label[0] = (char)toupper((unsigned char)label[0]);
    for (char *at = label; (at = strchr(at, '_'));) {
        *at = ' ';
    }
}

bool choice_widget(const char *id, const char *const *choices, int32_t *value) {
    const int32_t old = *value;
    if (ui_begin_choice(id, choices[*value])) {
        for (int32_t i = 0; choices[i]; i++) {
            *value = ui_row(choices[i], i == old, UI_PLAIN) ? i : *value;
        }
        ui_end_choice();
    }
    return *value != old;
}

// Where the slider ends. Some parameters have a range that depends on the scene.
static double slider_end(const App *app, const Param *param) {
    if (strcmp(param->name, "view.slice") == 0) {
        return ceil(app->extent.high.z);
    }
    if (strcmp(param->name, "dungeon.level") == 0) {
        return app->settings.file[0] ? 1 : app->settings.dungeon.levels;
    }
    if (strcmp(param->name, "walkers.selected") == 0) {
        return app->settings.walkers.count;
    }
    return param->usual_max > 0 ? param->usual_max : param->max;
}

static bool integer_widget(const Param *param, int32_t *values, double end) {
    float shown[PARAM_MAX_COUNT];
    for (int i = 0; i < param_count(param); i++) {
        shown[i] = (float)values[i];
    }
    const bool has_changed = ui_slider(param->name, shown, param_count(param), (float)param->min,
                                       (float)end, "%.0f", param->usual_max > 0);
    for (int i = 0; has_changed && i < param_count(param); i++) {
        values[i] = (int32_t)CLAMP(roundf(shown[i]), param->min, param->max);
    }
    return has_changed;
}

// One that may be left open has a checkbox before it.
static bool number_widget(const Param *param, double *value, double end) {
    bool has_changed = false;
    if (strcmp(param->initial, "auto") == 0) {
        bool is_set = !isnan(*value);
        has_changed = ui_checkbox(param->help, &is_set);
        *value = !is_set ? NAN : has_changed ? end / 2 : *value;
        if (!is_set) {
            return has_changed;
        }
        ui_same_line(0);
    }
    float shown = (float)*value;
    if (ui_slider(param->name, &shown, 1, (float)param->min, (float)end, end > 2 ? "%.1f" : "%.2f",
                  false)) {
        *value = CLAMP(round(shown * 1e4) / 1e4, param->min, param->max);
        has_changed = true;
    }
    return has_changed;
}

static bool text_widget(App *app, const Param *param, void *settings) {
    char text[1024];
    param_format(param, settings, text, sizeof text);
    if (strlen(text) + 1 == sizeof text) { // editing it would cut it short
        ui_text("too long to show", UI_DIM, 0);
        return false;
    }
    if (!ui_text_field(param->name, text, sizeof text, 1, false)) {
        return false;
    }
    Error error;
    const bool is_good = param_parse(param, settings, text, &error);
    if (!is_good) {
        app_say(app, true, "%s: %s", param->name, error.message);
    }
    return is_good;
}

void param_widget(App *app, const SettingsGroup *group, const Param *param) {
    void *settings = group_settings(group, &app->settings);
    void *field = param_field(param, settings);
    char text[320];
    format_label(text, sizeof text, param->name);
    ui_label(text, true);
    snprintf(text, sizeof text, "%s.\n%s", param->help, param->name);
    ui_help(text);
    bool has_changed;
    if (param->type == PARAM_BOOL) {
        has_changed = ui_checkbox(param->name, field);
    } else if (param->type == PARAM_CHOICE) {
        has_changed = choice_widget(param->name, param->choices, field);
    } else if (param->type == PARAM_INT) {
        has_changed = integer_widget(param, field, slider_end(app, param));
    } else if (param->type == PARAM_NUMBER && param_count(param) == 1) {
        has_changed = number_widget(param, field, slider_end(app, param));
    } else {
        has_changed = text_widget(app, param, settings);
    }
    if (has_changed) {
        app_apply(app, group, param);
    }
}
