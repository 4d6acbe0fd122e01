// Takes things out of the program: it says what each kind of file is for, and where it goes.
#include "output/export.h"
#include "viewer/layout/parts.h"

constexpr float CARD_WIDTH = 17.0F;
constexpr float CARD_HEIGHT = 4.0F;
constexpr float GAP = 1.0F / 3;

void export_dialog_open(App *app) {
    char folder[PATH_SIZE];
    output_folder(folder);
    if (!realpath(*folder ? folder : ".", app->layout.export_folder)) {
        snprintf(app->layout.export_folder, PATH_SIZE, "the working folder");
    }
    text_make_printable(app->layout.export_folder);
}

static void draw_destination(const App *app) {
    char scene[SCENE_NAME_SIZE];
    char text[PATH_SIZE + 256];
    name_scene(app->source.name, scene);
    snprintf(
        text, sizeof text,
        "Files go to %s, under a new name such as diorama-%s-1.glb. None is ever written over.",
        app->layout.export_folder, scene);
    ui_text(text, UI_PLAIN, 0);
}

// The first is a save, whose name is for the user to choose.
static void draw_formats(App *app, int columns) {
    const UiPoint size = {(ui_room_left() + GAP) / (float)columns - GAP, CARD_HEIGHT};
    const Exporter *exporter;
    for (size_t i = 0; (exporter = export_format(settings_world(&app->settings), i)); i++) {
        char extension[16];
        snprintf(extension, sizeof extension, ".%s", exporter->extension);
        if (i % (size_t)columns > 0) {
            ui_same_line(0);
        }
        if (!ui_card(i == 0 ? "Save as…" : exporter->title, extension, exporter->purpose, size)) {
            continue;
        }
        layout_open_dialog(app, DIALOG_NONE);
        if (i == 0) {
            browser_open_to_save(app);
        } else {
            app_export(app, exporter->extension);
        }
    }
}

typedef struct SizeName {
    char text[48];
} SizeName;

static SizeName size_name(const Viewpoint *viewpoint, int32_t scale) {
    SizeName name;
    snprintf(name.text, sizeof name.text, "%d × %d", scale * viewpoint->width,
             scale * viewpoint->height);
    return name;
}

static void draw_size_choice(App *app) {
    static const int32_t SCALES[] = {1, 2, 4, 8, 12};
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    if (!ui_begin_choice("picture size", size_name(viewpoint, app->picture_scale).text)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        const bool fits = SCALES[i] * MAX(viewpoint->width, viewpoint->height) <= SHOT_MAX_SIDE;
        if (fits && ui_row(size_name(viewpoint, SCALES[i]).text, SCALES[i] == app->picture_scale,
                           UI_PLAIN)) {
            app->picture_scale = SCALES[i];
        }
    }
    ui_end_choice();
}

static bool draw_start_button(App *app, const char *label) {
    const bool is_pressed = ui_bar_button(label, 8.6F, false);
    if (is_pressed) {
        layout_open_dialog(app, DIALOG_NONE);
    }
    return is_pressed;
}

static void draw_pictures(App *app) {
    static const char *const KINDS[] = {"MP4", "WebM", "GIF", "numbered PNGs", nullptr};
    if (draw_start_button(app, "Save a screenshot")) {
        app_screenshot(app);
    }
    ui_next_width(9);
    draw_size_choice(app);
    ui_gap(1);
    ui_checkbox("transparent", &app->is_transparent);
    ui_same_line(0);
    ui_caption("no backdrop", UI_DIM, 7);
    if (draw_start_button(app, app->recorder.video ? "Stop the video" : "Record a video")) {
        recorder_toggle(app);
    }
    ui_next_width(9);
    choice_widget("video kind", KINDS, &app->recorder.kind);
    if (draw_start_button(app, "Copy command")) {
        app_copy_command(app);
    }
    ui_text("The terminal line that draws this view again. After edits it saves the scene first.",
            UI_DIM, 0);
}

void export_dialog_draw(App *app) {
    const int columns = CLAMP((int)((ui_window_size().x - 3) / CARD_WIDTH), 1, 3);
    dialog_begin(app, "Export", fmaxf((float)columns * (CARD_WIDTH + GAP) + 1.3F, 28));
    draw_destination(app);
    ui_space();
    draw_formats(app, columns);
    ui_space();
    ui_text("Pictures and videos", UI_ACCENT, 0);
    draw_pictures(app);
    ui_end_box();
}
