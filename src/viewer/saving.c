// Save and Save As. A save goes only over the file that this scene was read from or last saved to,
// and only if that is as it was then.
#include <string.h>

#include "base/file_writer.h"
#include "runner/save.h"
#include "viewer/app.h"

typedef struct Order {
    ViewSettings view;
    SaveFile file;
    Claim name; // if it is a new one
} Order;

void app_edit(App *app, const Command *command) {
    if (!app_is_loading(app)) { // it would land in a scene that the user has not seen
        app->saving.edits += command->begins_edit || app->saving.edits > 0;
        runner_command(app->runner, command);
    }
}

void app_travel(App *app, Travel travel) {
    if (!app_is_loading(app)) {
        app->saving.edits += app->saving.edits > 0;
        runner_travel(app->runner, travel);
    }
}

bool app_has_unsaved_edits(const App *app) {
    return app->saving.edits != app->saving.edits_saved;
}

const char *app_scene_name(const App *app) {
    const bool is_a_save = app->shown->settings.resumes && app->saving.file.path[0];
    return is_a_save ? app->saving.file.path : app->shown->name;
}

static bool is_free_to_replace(const SaveFile *file, RunnerMessage *message) {
    message->stamp = file_stamp(file->path);
    message->is_conflict = message->stamp != 0 && message->stamp != file->stamp;
    return !message->is_conflict;
}

// The file is looked at last, since packing a large scene takes a while.
static void save(Scene *scene, void *job, Progress *, RunnerMessage *message) {
    Order *order = job;
    const char *path = order->file.path;
    scene_set_view(scene, &order->view.camera, &order->view.look, order->view.rate);
    Error error;
    FileWriter writer;
    const bool is_saved = file_begin(&writer, path, &error) &&
                          file_end(&writer,
                                   save_write(scene, file_sink(&writer), &error) &&
                                       is_free_to_replace(&order->file, message),
                                   &error);
    if (message->is_conflict) {
        error_set(&error, "not saved, since the file there is not the one that this window knows");
    }
    if (is_saved) {
        message->stamp = writer.stamp;
    }
    message_of_file(message, is_saved || FAIL_AT(&error, "%s", path), path, &error);
    claim_release(&order->name);
    free(order);
}

void saving_update(App *app) {
    Saving *saving = &app->saving;
    if (!saving->is_due || saving->ticket || app_is_loading(app)) {
        return;
    }
    saving->is_due = false;
    Order *order = NEW(Order);
    order->view = app_view_settings(app);
    order->file = saving->chosen.path[0] ? saving->chosen : saving->file;
    if (!order->file.path[0]) {
        order->name = app_claim_name(app, "", ".dio");
        memcpy(order->file.path, order->name.path, sizeof order->file.path);
    }
    saving->chosen = (SaveFile){""};
    saving->tried = order->file;
    saving->edits_sent = saving->edits;
    if (app->guard.goes_on) { // the last chance to keep the edits that lie ahead
        saving->ticket = runner_job_after_edits(app->runner, save, order);
        return;
    }
    saving->edits += app->shown->has_edits_ahead; // the file will lack them
    saving->ticket = runner_job(app->runner, save, order);
}

void app_save(App *app) {
    app->saving.is_due = true;
    if (app_is_loading(app)) {
        app_say(app, false, "The new scene will be saved once it is there.");
    }
    saving_update(app);
}

void app_save_as(App *app, const char *path) {
    Saving *saving = &app->saving;
    SaveFile *chosen = &saving->chosen;
    snprintf(chosen->path, sizeof chosen->path, "%s%s", path,
             path_has_extension(path, "dio") ? "" : ".dio");
    chosen->stamp = file_is_same(chosen->path, saving->file.path) ? saving->file.stamp : 0;
    app_save(app);
}

void saving_replace(App *app) {
    app->saving.chosen = app->saving.tried;
    app_save(app);
}

void saving_take_message(App *app, const RunnerMessage *message) {
    Saving *saving = &app->saving;
    if (message->ticket == 0 || message->ticket != saving->ticket) {
        return;
    }
    saving->tried.stamp = message->stamp;
    saving->ticket = 0;
    saving->is_due &= !message->is_error;
    if (message->is_conflict) {
        guard_ask(app, file_is_same(saving->tried.path, saving->file.path) ? QUESTION_CHANGED
                                                                           : QUESTION_TAKEN);
    } else if (message->is_error) {
        browser_open_after_failure(app, message->text);
    } else {
        saving->file = saving->tried;
        recent_add(saving->file.path);
        app->browser.last_typed[0] = '\0';
        saving->edits_saved = saving->edits_sent;
        guard_go_on(app);
    }
}

void saving_start_afresh(App *app, const Settings *settings) {
    Saving *saving = &app->saving;
    *saving = (Saving){.chosen = saving->chosen, .is_due = saving->is_due};
    const char *save = settings->resumes ? settings->save : "";
    recovery_start_afresh(app, save);
    if (recovery_holds(save)) {
        saving->edits = 1;
    } else if (*save) {
        snprintf(saving->file.path, sizeof saving->file.path, "%s", save);
        saving->file.stamp = settings->save_stamp;
    }
}
