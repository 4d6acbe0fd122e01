// One line of the panel for one parameter, made from its entry in the table.
#include <ctype.h>
#include <string.h>

#include "viewer/layout/parts.h"

enum { MOST_CHOICES_IN_A_ROW = 4, MOST_CHOICES_AS_BUTTONS = 12 };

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
            if (ui_row(choices[i], i == old, UI_PLAIN)) {
                *value = i;
            }
        }
        ui_end_choice();
    }
    return *value != old;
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

static double rounded_for(const Param *param, double value) {
    return param->is_whole ? round(value) : round(value * 1e4) / 1e4;
}

// One that may be left open has a checkbox before it.
static bool number_widget(const Param *param, double *value, double end) {
    bool has_changed = false;
    if (strcmp(param->initial, "auto") == 0) {
        bool is_set = !isnan(*value);
        char id[64];
        snprintf(id, sizeof id, "%s is set", param->name);
        has_changed = ui_checkbox(id, &is_set);
        if (has_changed) {
            *value = is_set ? rounded_for(param, end / 2) : NAN;
        }
        ui_same_line(0);
        if (!is_set) {
            ui_caption("auto", UI_DIM, ui_room_left());
            return has_changed;
        }
    }
    float shown = (float)*value;
    const char *format = end > 2 ? "%.1f" : "%.2f";
    if (ui_slider(param->name, &shown, 1, (float)param->min, (float)end,
                  param->is_whole ? "%.0f" : format, false)) {
        *value = CLAMP(rounded_for(param, shown), param->min, param->max);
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

// One of a list or, in the field under it, a file.
static bool choice_or_file_widget(App *app, const Param *param, void *settings) {
    char *value = param_field(param, settings);
    char id[64];
    snprintf(id, sizeof id, "%s list", param->name);
    const char *picked = nullptr;
    if (ui_begin_choice(id, path_name(value))) {
        if (ui_row(param->initial, strcmp(value, param->initial) == 0, UI_PLAIN)) {
            picked = param->initial;
        }
        for (const char *const *choice = param->choices; *choice; choice++) {
            if (ui_row(*choice, strcmp(value, *choice) == 0, UI_PLAIN)) {
                picked = *choice;
            }
        }
        ui_end_choice();
    }
    if (picked) {
        snprintf(value, (size_t)param->count, "%s", picked);
    }
    ui_label("or a file", true);
    char file[PATH_SIZE];
    snprintf(file, sizeof file, "%s", param_file(param, settings) ? value : "");
    const bool is_typed = ui_text_field(param->name, file, sizeof file, 1, false) && *file;
    Error error;
    if (is_typed && !param_parse(param, settings, file, &error)) {
        app_say(app, true, "%s: %s", param->name, error.message);
        return false;
    }
    return picked || is_typed;
}

static void draw_label(const Param *param) {
    char text[320];
    format_label(text, sizeof text, param->name);
    ui_label(text, true);
    snprintf(text, sizeof text, "%s.", param->help);
    if (strchr(param->name, '.')) { // by which scene files and --set know it
        text_append(text, sizeof text, "\n%s", param->name);
    }
    ui_help(text);
}

static bool value_widget(App *app, const Param *param, void *settings, double end) {
    void *field = param_field(param, settings);
    if (param->type == PARAM_BOOL) {
        return ui_checkbox(param->name, field);
    }
    if (param->type == PARAM_CHOICE) {
        return choice_widget(param->name, param->choices, field);
    }
    if (param->type == PARAM_INT) {
        return integer_widget(param, field, end);
    }
    if (param->type == PARAM_NUMBER && param_count(param) == 1) {
        return number_widget(param, field, end);
    }
    if (param->type == PARAM_PATH && param->choices) {
        return choice_or_file_widget(app, param, settings);
    }
    return text_widget(app, param, settings);
}

void setting_widget(App *app, const SettingsGroup *group, const Param *param) {
    draw_label(param);
    if (value_widget(app, param, group_settings(group, &app->settings),
                     slider_end(app, group, param))) {
        app_apply(app, group, param);
    }
}

// A few choices are all in view, so that changing between them takes one click.
void option_widget(App *app, const Param *param, void *options) {
    int32_t count = 0;
    float widest = 0;
    while (param->type == PARAM_CHOICE && param->choices[count]) {
        widest = fmaxf(widest, ui_text_width(param->choices[count++]));
    }
    if (count == 0 || count > MOST_CHOICES_AS_BUTTONS) {
        draw_label(param);
        value_widget(app, param, options, param->max);
        return;
    }
    char label[64];
    format_label(label, sizeof label, param->name);
    ui_text(label, UI_DIM, 0);
    const int32_t columns =
        CLAMP((int32_t)(ui_room_left() / (widest + 1.1F)), 1, MOST_CHOICES_IN_A_ROW);
    int32_t *value = param_field(param, options);
    for (int32_t i = 0; i < count; i++) {
        if (ui_button(param->choices[i], 1.0F / (float)(columns - i % columns), i == *value)) {
            *value = i;
        }
    }
    if (count % columns != 0) {
        ui_caption("", UI_DIM, 0); // ends the line
    }
}
