// The part of the panel that takes things out of the program.
#include "output/export.h"
#include "viewer/app.h"

static void draw_picture_choices(App *app) {
    static const int32_t SCALES[] = {1, 2, 4, 8, 12};
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    char text[48];
    snprintf(text, sizeof text, "%d × %d", app->picture_scale * viewpoint->width,
             app->picture_scale * viewpoint->height);
    ui_label("Screenshot", true);
    if (ui_begin_choice("scale", text)) {
        for (size_t i = 0; i < COUNT_OF(SCALES) &&
                           SCALES[i] * MAX(viewpoint->width, viewpoint->height) <= SHOT_MAX_SIDE;
             i++) {
            snprintf(text, sizeof text, "%d × %d", SCALES[i] * viewpoint->width,
                     SCALES[i] * viewpoint->height);
            app->picture_scale = ui_row(text, SCALES[i] == app->picture_scale, UI_PLAIN)
                                     ? SCALES[i]
                                     : app->picture_scale;
        }
        ui_end_choice();
    }
    ui_label("Transparent", true);
    ui_checkbox("transparent", &app->is_transparent);
    static const char *const KINDS[] = {"MP4", "WebM", "GIF", "numbered PNGs", NULL};
    ui_label("Record as", true);
    choice_widget("video", KINDS, &app->recorder.kind);
}

void export_panel_draw(App *app) {
    enum { COLUMNS = 4 };
    if (!ui_section("Export", false)) {
        return;
    }
    draw_picture_choices(app);
    const World world = (World)app->settings.world;
    for (size_t i = 1; export_extension(world, i);
         i++) { // the first is a save, which has its own button
        char label[16];
        snprintf(label, sizeof label, ".%s", export_extension(world, i));
        if (ui_button(label,
                      export_extension(world, i + 1) ? 1.0F / (float)(COLUMNS - (i - 1) % COLUMNS)
                                                     : 1,
                      false)) {
            app_export(app, export_extension(world, i));
        }
    }
    if (ui_button("Save as…", world == WORLD_LIFE ? 0.27F : 0.5F, false)) {
        browser_open_to_save(app);
    }
    if (ui_button("Copy command", world == WORLD_LIFE ? 0.54F : 1, false)) {
        app_copy_command(app);
    }
    ui_help("The diorama shot line that draws this view. After edits it saves the scene first.");
    if (world == WORLD_LIFE && ui_button("Copy pattern", 1, false)) {
        app_copy_pattern(app);
    }
}
