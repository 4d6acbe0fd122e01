// Pictures, exports, saves and the clipboard. They run on the simulation thread, through the code
// that the commands use, so the window stays alive meanwhile.
#include <string.h>

#include "format/pattern.h"
#include "output/command_line.h"
#include "output/export.h"
#include "viewer/app.h"

typedef struct Order {
    Camera camera;
    Look look;
    double rate;
    Shot shot;
    Source source;     // without its overrides
    char extension[8]; // for a new name, if there is no path
    char path[PATH_SIZE];
} Order;

void choose_new_name(const char *source, const char *ending, char path[PATH_SIZE]) {
    static const char PREFIX[] = "diorama-";
    char scene[48];
    const char *name = path_name(source);
    name += strncmp(name, PREFIX, strlen(PREFIX)) == 0 ? strlen(PREFIX) : 0;
    text_copy_plain(scene, MIN(sizeof scene, strcspn(name, ".") + 1), name);
    int number = 1;
    do {
        snprintf(path, PATH_SIZE, "%s%s-%d%s", PREFIX, scene, number++, ending);
    } while (file_exists(path));
}

void news_of_file(RunnerNews *news, bool is_saved, const char *path, const Error *error) {
    char whole[PATH_SIZE];
    news->is_error = !is_saved;
    snprintf(news->text, sizeof news->text, "%s%s", is_saved ? "Saved " : "",
             !is_saved               ? error->message
             : realpath(path, whole) ? whole
                                     : path);
}

// The name is chosen only now, when the files of earlier errands exist.
static void begin(Scene *scene, Order *order) {
    scene_set_view(scene, &order->camera, &order->look, order->rate);
    if (!order->path[0]) {
        choose_new_name(order->source.name, order->extension, order->path);
    }
}

static void shoot(Scene *scene, void *job, Progress *progress, RunnerNews *news) {
    Order *order = job;
    Error error;
    begin(scene, order);
    news_of_file(news, shot_save(scene, &order->shot, order->path, progress, &error), order->path,
                 &error);
    free(order);
}

static void export(Scene *scene, void *job, Progress *progress, RunnerNews *news) {
    Order *order = job;
    Error error;
    Notice notice = {""};
    begin(scene, order);
    news_of_file(news, export_scene(scene, order->path, progress, &notice, &error), order->path,
                 &error);
    if (!news->is_error && notice.text[0]) {
        text_append(news->text, sizeof news->text, "; %s", notice.text);
    }
    free(order);
}

static void copy_command(Scene *scene, void *job, Progress *progress, RunnerNews *news) {
    Order *order = job;
    Error error;
    begin(scene, order);
    const bool saves = !command_line_can_rebuild(scene);
    char picture[PATH_SIZE];
    choose_new_name(order->source.name, "-view.png", picture);
    if (saves) {
        order->source = (Source){0};
        snprintf(order->source.name, sizeof order->source.name, "%s", order->path);
    }
    news->is_error =
        (saves && !export_scene(scene, order->path, progress, &(Notice){""}, &error)) ||
        !command_line_write(scene, &order->source, saves ? 0 : scene_tick_count(scene),
                            &order->shot, picture, sink_to_array(&news->clipboard), &error);
    if (news->is_error) {
        snprintf(news->text, sizeof news->text, "%s", error.message);
    } else {
        arrput(news->clipboard, '\0');
        snprintf(news->text, sizeof news->text, "Copied: %s", (const char *)news->clipboard);
    }
    free(order);
}

static void copy_pattern(Scene *scene, void *job, Progress *progress, RunnerNews *news) {
    (void)job;
    (void)progress;
    if (scene_life(scene)) {
        rle_write(scene_life(scene), sink_to_array(&news->clipboard));
        arrput(news->clipboard, '\0');
    }
    snprintf(news->text, sizeof news->text,
             news->clipboard ? "Copied the pattern as RLE." : "There is no pattern to copy.");
}

static Order *order_of(const App *app, const char *extension) {
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    const int32_t scale =
        MAX(MIN(app->picture_scale, SHOT_MAX_SIDE / MAX(viewpoint->width, viewpoint->height)), 1);
    Order *order = NEW(Order);
    *order = (Order){
        app->orbit.goal,
        app->settings.look,
        app->settings.rate,
        {scale * viewpoint->width, scale * viewpoint->height, app->quality, app->is_transparent},
        app->source};
    order->source.overrides = NULL;
    snprintf(order->extension, sizeof order->extension, ".%s", extension);
    return order;
}

void app_screenshot(App *app) {
    runner_errand(app->runner, shoot, order_of(app, "png"));
}

void app_export(App *app, const char *extension) {
    runner_errand(app->runner, export, order_of(app, extension));
}

void app_save(App *app) {
    Order *order = order_of(app, "dio");
    if (!app->saving.path[0]) {
        choose_new_name(app->source.name, order->extension, app->saving.path);
    }
    memcpy(order->path, app->saving.path, sizeof order->path);
    app->saving.edits_sent = app->saving.edits;
    if (app->shown->has_edits_ahead && app->saving.goes_on) { // the last chance to keep them
        runner_go_to(app->runner, app->shown->last_tick);
    } else if (app->shown->has_edits_ahead) {
        app->saving.edits++; // the file will lack them
    }
    app->saving.ticket = runner_errand(app->runner, export, order);
}

void app_copy_command(App *app) {
    runner_errand(app->runner, copy_command, order_of(app, "dio"));
}

void app_copy_pattern(App *app) {
    runner_errand(app->runner, copy_pattern, NULL);
}
