// Choosing by picture: among the bundled scenes, and among a dozen seeds.
#include <inttypes.h>
#include <string.h>

#include "viewer/layout/parts.h"

constexpr float GAP = 1.0F / 3;
constexpr float PICTURE_ASPECT = 1.6F;
constexpr float NAME_WIDTH = 7.7F; // enough for any bundled scene's
enum { GALLERY_SEEDS = 12, GALLERY_COLUMNS = 4, MOST_SCENE_COLUMNS = 6 };

typedef struct Grid {
    int columns;
    UiPoint picture;
} Grid;

// The largest pictures of which so many rows fit the window, beside `rest` ems of other things.
static Grid grid_of(int columns, int rows, float rest, float narrowest, float widest) {
    const UiPoint window = ui_window_size();
    const float across = (window.x - 4) / (float)columns - GAP;
    const float down = ((window.y - rest) / (float)rows - 1.5F - GAP) * PICTURE_ASPECT;
    const float width = floorf(CLAMP(fminf(across, down), narrowest, widest) * ui_em()) / ui_em();
    return (Grid){columns, {width, width / PICTURE_ASPECT}};
}

static float width_of(Grid grid) {
    return (float)grid.columns * (grid.picture.x + GAP) + 1.4F;
}

static AlbumLook look_of(Grid grid) {
    const double scale = ui_em() * ui_pixels_per_point();
    return (AlbumLook){(int32_t)lround(grid.picture.x * scale),
                       (int32_t)lround(grid.picture.y * scale), glfwPostEmptyEvent};
}

static bool draw_picture(const Album *album, int index, Grid grid, const char *caption,
                         bool is_current) {
    if (index % grid.columns > 0) {
        ui_same_line(0);
    }
    return ui_picture_button(caption, album_texture(album, index), grid.picture, is_current);
}

// The scene stands still while the pictures are made, so its edits are kept first.
static void fill(App *app, Album *album) {
    recovery_catch_up(app);
    album_fill(album, app->runner);
}

static Grid scene_grid(void) {
    const int columns = (int)((ui_window_size().x - 4) / (NAME_WIDTH + GAP));
    return grid_of(CLAMP(columns, 2, MOST_SCENE_COLUMNS), 3, 14, NAME_WIDTH, 12.4F);
}

void scene_picker_open(App *app) {
    Layout *layout = &app->layout;
    recent_free(&layout->recent);
    layout->recent = recent_list();
    if (!layout->scenes) {
        layout->scenes = album_of_bundled_scenes(look_of(scene_grid()));
    }
    fill(app, layout->scenes);
}

// Two to a line.
static void draw_recent(App *app) {
    const float width = (ui_room_left() - GAP) / 2;
    ui_text("Recent files", UI_ACCENT, 0);
    if (arrlen(app->layout.recent) == 0) {
        ui_text("The files that you open or save will be listed here.", UI_DIM, 0);
    }
    for (ptrdiff_t i = 0; i < arrlen(app->layout.recent); i++) {
        const char *path = app->layout.recent[i];
        char name[128];
        char whole[PATH_SIZE];
        text_copy_plain(name, sizeof name, path_name(path));
        text_copy_plain(whole, sizeof whole, path);
        if (i % 2) {
            ui_same_line(0);
        }
        ui_next_width(width);
        if (ui_tool_button(name, "", 0xF2B866FF, false)) {
            app_open(app, path);
        }
        ui_help(whole);
    }
}

void scene_picker_draw(App *app) {
    const Grid grid = scene_grid();
    dialog_begin(app, "Scenes", width_of(grid));
    BundledScene scene;
    for (int i = 0; bundled_scene((size_t)i, &scene); i++) {
        if (draw_picture(app->layout.scenes, i, grid, scene.name,
                         strcmp(scene.name, app->shown->name) == 0)) {
            app_open(app, scene.name);
        }
        ui_help(scene.summary);
    }
    ui_space();
    draw_recent(app);
    if (ui_button("Open another file…", 1, false)) {
        browser_open(app);
    }
    ui_end_box();
}

static Grid gallery_grid(void) {
    return grid_of(GALLERY_COLUMNS, GALLERY_SEEDS / GALLERY_COLUMNS, 8, 5, 26);
}

// They are seen from the window's angle, and each is framed whole.
void seed_gallery_open(App *app, uint64_t first_seed) {
    Layout *layout = &app->layout;
    Settings settings = settings_copy(&app->settings);
    settings_leave_world(&settings);
    const Camera *camera = &app->orbit.goal;
    settings.camera = (CameraSettings){camera->yaw, camera->pitch,   (int32_t)camera->projection,
                                       1,           {NAN, NAN, NAN}, NAN};
    album_destroy(layout->seeds);
    layout->first_seed = first_seed & INT64_MAX;
    layout->seeds =
        album_of_seeds(&settings, layout->first_seed, GALLERY_SEEDS, look_of(gallery_grid()));
    settings_free(&settings);
    fill(app, layout->seeds);
}

void seed_gallery_draw(App *app) {
    const Grid grid = gallery_grid();
    const uint64_t first = app->layout.first_seed;
    dialog_begin(app, "Click a seed to open it", width_of(grid));
    if (ui_button("Earlier seeds", 0.5F, false)) {
        seed_gallery_open(app, MAX(first, GALLERY_SEEDS) - GALLERY_SEEDS);
    }
    if (ui_button("Later seeds", 1, false)) {
        seed_gallery_open(app, first + GALLERY_SEEDS);
    }
    for (int i = 0; i < GALLERY_SEEDS; i++) {
        const uint64_t seed = (app->layout.first_seed + (uint64_t)i) & INT64_MAX;
        const char *failure = album_failure(app->layout.seeds, i);
        char caption[48];
        snprintf(caption, sizeof caption, "seed %" PRIu64 "%s", seed, failure ? " fails" : "");
        if (draw_picture(app->layout.seeds, i, grid, caption, seed == app->settings.seed)) {
            app_set_seed(app, seed);
        }
        if (failure) {
            ui_help(failure);
        }
    }
    ui_end_box();
}
