// While there are unsaved edits, a save of them is kept in the user's state folder. If the window
// ends without asking, that file stays, and the next one to start offers it. A window claims its
// own file, which tells the others that it is not abandoned.
#include <dirent.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file_writer.h"
#include "runner/save.h"
#include "viewer/app.h"

constexpr double FIRST_SECONDS = 5.0; // after the first edit
constexpr double LATER_SECONDS = 30.0;

typedef struct Order {
    ViewSettings view;
    char path[PATH_SIZE];
    Claim elsewhere; // for a rescue, should the state folder fail
} Order;

bool recovery_holds(const char *path) {
    char folder[PATH_SIZE];
    char own[PATH_SIZE];
    state_folder(folder);
    path_folder(path, own);
    return *path && file_is_same(own, folder);
}

static bool write_save(const Scene *scene, const char *path, Error *error) {
    FileWriter writer;
    return (file_begin(&writer, path, error) &&
            file_end(&writer, save_write(scene, file_sink(&writer), error), error)) ||
           FAIL_AT(error, "no recovery save is kept: %s", path);
}

static void keep(Scene *scene, void *job, Progress *, RunnerMessage *message) {
    Order *order = job;
    Error error;
    scene_set_view(scene, &order->view.camera, &order->view.look, order->view.rate);
    const bool is_rescue = order->elsewhere.path[0];
    if (write_save(scene, order->path, &error)) {
        snprintf(message->text, sizeof message->text, "%s%s",
                 is_rescue ? "The unsaved edits are kept for the next start, in " : "",
                 is_rescue ? order->path : "");
    } else {
        const char *path = order->elsewhere.path;
        message_of_file(message, is_rescue && write_save(scene, path, &error), path, &error);
    }
    claim_release(&order->elsewhere);
    free(order);
}

static void send(App *app, bool is_rescue) {
    Recovery *recovery = &app->recovery;
    char folder[PATH_SIZE];
    if (!recovery->own.path[0]) {
        state_folder(folder);
        path_make_folders(folder, 0700);
        recovery->own = app_claim_name(app, folder, ".dio");
    }
    Order *order = NEW(Order);
    order->view = app_view_settings(app);
    memcpy(order->path, recovery->own.path, sizeof order->path);
    if (is_rescue) {
        output_folder(folder);
        order->elsewhere = app_claim_name(app, folder, ".dio");
    }
    recovery->edits_kept = app->saving.edits;
    recovery->tick_kept = app->shown->last_tick;
    recovery->due = clock_seconds() + LATER_SECONDS;
    recovery->ticket = runner_job_after_edits(app->runner, keep, order);
}

// The edits of a scene that is being replaced have been saved or given up.
static bool has_work_to_keep(const App *app) {
    return app_has_unsaved_edits(app) && !app_is_loading(app);
}

void recovery_catch_up(App *app) {
    if (has_work_to_keep(app) && app->recovery.edits_kept != app->saving.edits) {
        send(app, false);
    }
}

void recovery_rescue(App *app) {
    if (has_work_to_keep(app)) {
        send(app, true);
    }
}

static void remove_own(Recovery *recovery) {
    if (recovery->own.path[0]) {
        unlink(recovery->own.path);
    }
    claim_release(&recovery->own);
    recovery->due = INFINITY;
    recovery->edits_kept = 0;
}

void recovery_update(App *app) {
    Recovery *recovery = &app->recovery;
    const double now = clock_seconds();
    if (recovery->ticket) {
        return;
    }
    if (!app_has_unsaved_edits(app)) {
        remove_own(recovery);
    } else if (recovery->due == INFINITY) {
        recovery->due = now + FIRST_SECONDS;
    } else if (now >= recovery->due) {
        const bool has_changed = recovery->edits_kept != app->saving.edits ||
                                 recovery->tick_kept != app->shown->last_tick;
        recovery->due = now + LATER_SECONDS;
        if (has_changed && has_work_to_keep(app)) {
            send(app, false);
        }
    }
}

// A failure is told once, and not at every try.
bool recovery_take_message(App *app, const RunnerMessage *message) {
    Recovery *recovery = &app->recovery;
    if (message->ticket == 0 || message->ticket != recovery->ticket) {
        return false;
    }
    if (message->is_error && !recovery->has_failed) {
        app_say(app, true, "%s", message->text);
    }
    recovery->has_failed = message->is_error;
    if (message->is_error) {
        recovery->edits_kept = 0;
    }
    recovery->ticket = 0;
    return true;
}

void recovery_start_afresh(App *app, const char *save) {
    Recovery *recovery = &app->recovery;
    if (file_is_same(save, recovery->own.path)) {
        return;
    }
    remove_own(recovery);
    if (file_is_same(save, recovery->offer.path)) {
        recovery->own = recovery->offer;
        recovery->offer = (Claim){""};
    } else if (recovery_holds(save)) {
        claim_take(&recovery->own, save);
    }
}

void recovery_close(App *app, bool keeps_file) {
    if (!keeps_file) {
        remove_own(&app->recovery);
    }
    claim_release(&app->recovery.own);
    claim_release(&app->recovery.offer);
}

static void describe_offer(App *app, time_t written, int others) {
    Recovery *recovery = &app->recovery;
    char when[64];
    char scene[SCENE_NAME_SIZE];
    strftime(when, sizeof when, "%Y-%m-%d at %H:%M", localtime(&written));
    name_scene(recovery->offer.path, scene);
    snprintf(recovery->offer_text, sizeof recovery->offer_text,
             "Unsaved edits to %s were kept on %s.", scene, when);
    if (others > 0) {
        text_append(recovery->offer_text, sizeof recovery->offer_text, " There %s %d older.",
                    others > 1 ? "are" : "is", others);
    }
    Error line;
    error_set(&line, "%s Ctrl+R recovers them, from %s", recovery->offer_text,
              recovery->offer.path);
    fprintf(stderr, "diorama: %s\n", line.message);
}

// The newest that no window has claimed.
void recovery_find_offer(App *app) {
    Claim *offer = &app->recovery.offer;
    claim_release(offer);
    char path[PATH_SIZE];
    state_folder(path);
    const size_t length = strlen(path);
    DIR *folder = opendir(path);
    time_t newest = 0;
    int count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        snprintf(path + length, sizeof path - length, "%s", entry->d_name);
        struct stat status;
        Claim claim = {""};
        if (!path_has_extension(path, "dio") || stat(path, &status) != 0 ||
            !claim_take(&claim, path)) {
            continue;
        }
        if (count++ == 0 || status.st_mtime > newest) {
            newest = status.st_mtime;
            claim_release(offer);
            *offer = claim;
        } else {
            claim_release(&claim);
        }
    }
    if (folder) {
        closedir(folder);
    }
    if (count > 0) {
        describe_offer(app, newest, count - 1);
    }
}

void recovery_accept(App *app) {
    if (app->recovery.offer.path[0]) {
        app_open(app, app->recovery.offer.path);
    }
}

// It waits beside the scene, and takes no key from it.
void recovery_draw(App *app) {
    Claim *offer = &app->recovery.offer;
    if (!offer->path[0] || app_is_loading(app)) {
        return;
    }
    ui_begin_box("recovery", (UiPoint){0.5F, 0}, (UiPoint){26, 0}, true);
    ui_text(app->recovery.offer_text, UI_ACCENT, 0);
    ui_space();
    if (ui_button("Recover (Ctrl+R)", 0.4F, true)) {
        recovery_accept(app);
    }
    if (ui_button("Later", 0.35F, false)) {
        claim_release(offer);
    }
    bool *confirms = &app->recovery.confirms_deleting;
    if (ui_button(*confirms ? "Delete for good###delete" : "Delete…###delete", 1, *confirms)) {
        if (*confirms && unlink(offer->path) == 0) {
            recovery_find_offer(app);
        }
        *confirms = !*confirms;
    }
    ui_end_box();
}
