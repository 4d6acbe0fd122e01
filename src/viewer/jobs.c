// Pictures, exports and the clipboard. They run on the simulation thread, through the code
// that the commands use, so the window stays alive meanwhile.
#include <string.h>

#include "base/file_writer.h"

#include "output/command_line.h"
#include "output/export.h"
#include "viewer/app.h"

typedef struct Order {
    ViewSettings view;
    Shot shot;
    Source source; // without its overrides
    Claim name;
    char picture[PATH_SIZE]; // for a copied command to write
    Request request;
} Order;

static const char PREFIX[] = "diorama-";

// Without the prefix and the number that it has if it is one of our own files.
void name_scene(const char *source, char scene[SCENE_NAME_SIZE]) {
    const char *name = path_name(source);
    const bool is_ours = strncmp(name, PREFIX, strlen(PREFIX)) == 0;
    name += is_ours ? strlen(PREFIX) : 0;
    text_copy_plain(scene, MIN(SCENE_NAME_SIZE, strcspn(name, ".") + 1), name);
    char *dash = strrchr(scene, '-');
    if (is_ours && dash && !dash[1 + strspn(dash + 1, "0123456789")]) {
        *dash = '\0';
    }
}

Claim app_claim_name(const App *app, const char *folder, const char *ending) {
    char scene[SCENE_NAME_SIZE];
    char start[PATH_SIZE];
    name_scene(app->source.name, scene);
    snprintf(start, sizeof start, "%s%s%s", folder, PREFIX, scene);
    return claim_new_name(start, ending);
}

void output_folder(char folder[PATH_SIZE]) {
    Error error;
    const bool moves = getenv("HOME") && !file_check_writable(".diorama-trial", &error);
    snprintf(folder, PATH_SIZE, "%s%s", moves ? getenv("HOME") : "", moves ? "/" : "");
}

ViewSettings app_view_settings(const App *app) {
    return (ViewSettings){app->orbit.goal, app->settings.look, app->settings.rate};
}

void message_of_file(RunnerMessage *message, bool is_saved, const char *path, const Error *error) {
    char whole[PATH_SIZE];
    message->is_error = !is_saved;
    if (is_saved) {
        snprintf(message->text, sizeof message->text, "Saved %s",
                 realpath(path, whole) ? whole : path);
    } else {
        snprintf(message->text, sizeof message->text, "%s", error->message);
    }
}

static void begin(Scene *scene, const Order *order) {
    scene_set_view(scene, &order->view.camera, &order->view.look, order->view.rate);
}

static void finish(Order *order) {
    claim_release(&order->name);
    free(order);
}

static void shoot(Scene *scene, void *job, Progress *progress, RunnerMessage *message) {
    Order *order = job;
    const char *path = order->name.path;
    Error error;
    begin(scene, order);
    message_of_file(message, shot_save(scene, &order->shot, path, progress, &error), path, &error);
    finish(order);
}

static void export(Scene *scene, void *job, Progress *progress, RunnerMessage *message) {
    Order *order = job;
    const char *path = order->name.path;
    Error error;
    Notice notice = {""};
    begin(scene, order);
    message_of_file(message, export_scene(scene, path, progress, &notice, &error), path, &error);
    if (!message->is_error && notice.text[0]) {
        text_append(message->text, sizeof message->text, "; %s", notice.text);
    }
    finish(order);
}

static void copy_command(Scene *scene, void *job, Progress *progress, RunnerMessage *message) {
    Order *order = job;
    Error error;
    begin(scene, order);
    const bool saves = !command_line_can_rebuild(scene);
    if (saves) {
        order->source = (Source){};
        memcpy(order->source.name, order->name.path, sizeof order->source.name);
    }
    message->is_error =
        (saves && !export_scene(scene, order->name.path, progress, &(Notice){""}, &error)) ||
        !command_line_write(scene, &order->source, saves ? 0 : scene_tick_count(scene),
                            &order->shot, order->picture, sink_to_array(&message->clipboard),
                            &error);
    if (message->is_error) {
        snprintf(message->text, sizeof message->text, "%s", error.message);
    } else {
        arrput(message->clipboard, '\0');
        snprintf(message->text, sizeof message->text, "Copied: %s",
                 (const char *)message->clipboard);
    }
    finish(order);
}

static void copy_for_system(Scene *scene, void *job, Progress *, RunnerMessage *message) {
    Order *order = job;
    const Request *request = &order->request;
    void *state = scene_state(scene, request->system);
    if (state) {
        request->action->copy(state, sink_to_array(&message->clipboard));
        arrput(message->clipboard, '\0');
    }
    snprintf(message->text, sizeof message->text, "%s",
             state ? request->action->copied : "There is nothing to copy.");
    finish(order);
}

static Order *order_of(const App *app, const Request *request) {
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    const int32_t scale =
        MAX(MIN(app->picture_scale, SHOT_MAX_SIDE / MAX(viewpoint->width, viewpoint->height)), 1);
    Order *order = NEW(Order);
    order->request = *request;
    if (!request->extension) {
        return order;
    }
    order->view = app_view_settings(app);
    order->shot = (Shot){scale * viewpoint->width, scale * viewpoint->height, app->quality,
                         app->is_transparent};
    order->source = app->source;
    order->source.overrides = nullptr;
    char folder[PATH_SIZE];
    char ending[16];
    output_folder(folder);
    Claim picture = app_claim_name(app, folder, "-view.png");
    memcpy(order->picture, picture.path, sizeof order->picture);
    claim_release(&picture);
    snprintf(ending, sizeof ending, ".%s", request->extension);
    order->name = app_claim_name(app, folder, ending);
    return order;
}

// They wait for a scene that is loading, since they would meet that one with this one's name and
// view.
void jobs_update(App *app) {
    if (arrlen(app->requests) == 0 || app_is_loading(app)) {
        return;
    }
    recovery_catch_up(app);
    for (const Request *request = app->requests; request < arrend(app->requests); request++) {
        runner_job(app->runner, request->run, order_of(app, request));
    }
    arrclear(app->requests);
}

static void ask_for(App *app, Request request) {
    arrput(app->requests, request);
    jobs_update(app);
}

void app_screenshot(App *app) {
    ask_for(app, (Request){shoot, "png"});
}

void app_export(App *app, const char *extension) {
    ask_for(app, (Request){export, extension});
}

void app_copy_command(App *app) {
    ask_for(app, (Request){copy_command, "dio"});
}

void app_copy(App *app, const System *system, const Action *action) {
    ask_for(app, (Request){copy_for_system, .system = system, .action = action});
}
