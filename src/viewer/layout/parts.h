// The parts that the window is laid out from. Sizes are in ems.
#pragma once

#include "viewer/app.h"

constexpr float BAR_HEIGHT = 2.4F;
constexpr float TOOLBAR_WIDTH = 8.4F;
constexpr float PANEL_WIDTH = 19.5F;

// layout.c
bool layout_shows_side_panel(const App *app);
// A dialog of at most this width, with its title and a button that closes it. It ends as a box
// does.
void dialog_begin(App *app, const char *title, float width);
// Shows a control's help and its key while the pointer rests on it.
void help_with_key(const char *help, Shortcut shortcut);

void top_bar_draw(App *app, UiRect place);
void time_bar_draw(App *app, UiRect place);
void toolbar_draw(App *app, UiRect place);
void side_panel_draw(App *app, UiRect place);
void figures_draw(const App *app);
void overlays_draw(App *app);
void browser_draw(App *app);
void key_list_draw(App *app);

void export_dialog_open(App *app);
void export_dialog_draw(App *app);

// pickers.c
void scene_picker_open(App *app);
void scene_picker_draw(App *app);
void seed_gallery_open(App *app, uint64_t first_seed);
void seed_gallery_draw(App *app);

// charts.c and plot.c
void charts_draw(App *app);
void swatch_draw(uint32_t srgb, const char *text, UiTone tone);
void plot_draw(const Plot *plot, UiPoint size);
void plot_dialog_draw(App *app);

// param_widget.c
void format_label(char *label, size_t size, const char *name);
bool choice_widget(const char *id, const char *const *choices, int32_t *value);
// A line for one of the scene's parameters, which changes the scene.
void setting_widget(App *app, const SettingsGroup *group, const Param *param);
// The same for one of a tool's options, in `options`.
void option_widget(App *app, const Param *param, void *options);
