// Asks before anything that would lose unsaved edits, or a file.
#include <string.h>

#include "base/clock.h"
#include "viewer/app.h"

// A question can come while the keys are in use for walking or playing. They answer it only once
// they have rested this long.
constexpr double RESTING_SECONDS = 0.8;

static const struct {
    const char *labels[2];
    char keys[2];
} ANSWERS[] = {
    [QUESTION_UNSAVED] = {{"Save (S)", "Discard (D)"}, {'s', 'd'}},
    [QUESTION_CHANGED] = {{"Save as… (S)", "Overwrite (O)"}, {'s', 'o'}},
    [QUESTION_TAKEN] = {{"Save as… (S)", "Overwrite (O)"}, {'s', 'o'}},
};

static void forget(PendingAction *pending) {
    source_free(&pending->source);
    settings_free(&pending->settings);
    *pending = (PendingAction){};
}

// Starting again from a save means the one that the scene was last saved to. If another has written
// that since, its parameters may differ too.
static void follow_save(const App *app, PendingAction *pending) {
    const SaveFile *file = &app->saving.file;
    if (pending->kind != PENDING_REBUILD || !pending->settings.resumes || !file->path[0]) {
        return;
    }
    if (file_stamp(file->path) == file->stamp) {
        memcpy(pending->settings.save, file->path, sizeof file->path);
    } else {
        pending->kind = PENDING_OPEN;
        memcpy(pending->source.name, file->path, sizeof file->path);
    }
}

static void carry_out(App *app) {
    PendingAction *pending = &app->guard.pending;
    follow_save(app, pending);
    app->saving.edits_allowed = app->saving.edits;
    app->is_reloading = pending->is_reload;
    if (pending->kind == PENDING_QUIT) {
        app->is_done = true;
    } else if (pending->kind == PENDING_REBUILD) {
        pending->settings.resumes &= !recovery_holds(pending->settings.save); // which has the edits
        app->load_ticket = runner_rebuild(app->runner, &pending->settings);
    } else if (pending->kind == PENDING_OPEN) {
        source_free(&app->requested);
        app->requested = source_copy(&pending->source);
        app->load_ticket = runner_open(app->runner, &app->requested, 0);
    }
    forget(pending);
}

void guard_ask(App *app, Question question) {
    const bool is_sudden = app->walk.is_on || app->guard.pending.is_reload;
    app->guard.question = question;
    app->guard.keys_count_from = is_sudden ? clock_seconds() + RESTING_SECONDS : 0;
    app->browser.is_open = false;
    layout_open_dialog(app, DIALOG_NONE);
    app->ui_frames_due = 3;
    walk_end(app);
    stroke_end(app);
}

void guard_request(App *app, const PendingAction *pending) {
    Guard *guard = &app->guard;
    if (pending->kind != PENDING_REBUILD || app->layout.dialog != DIALOG_KEYS) {
        layout_open_dialog(app, DIALOG_NONE); // its pictures would keep the simulation thread
    }
    forget(&guard->pending);
    guard->pending = *pending;
    guard->goes_on = false;
    guard->question = QUESTION_NONE;
    app->ui_frames_due = 3;
    const bool is_given_up = app->saving.edits == app->saving.edits_allowed && app_is_loading(app);
    if (app_has_unsaved_edits(app) && !is_given_up) {
        guard_ask(app, QUESTION_UNSAVED);
    } else {
        carry_out(app);
    }
}

void guard_answer(App *app, Answer answer) {
    Guard *guard = &app->guard;
    const bool is_about_edits = guard->question == QUESTION_UNSAVED;
    guard->question = QUESTION_NONE;
    if (answer == ANSWER_CANCEL) {
        guard->goes_on = false;
        forget(&guard->pending);
        runner_step(app->runner, 0); // the snapshot that follows puts the panel back
    } else if (is_about_edits && answer == ANSWER_KEEP) {
        guard->goes_on = true;
        app_save(app);
    } else if (is_about_edits) {
        carry_out(app);
    } else if (answer == ANSWER_KEEP) {
        browser_open_to_save(app);
    } else {
        saving_replace(app);
    }
}

void guard_take_key(App *app, int sign) {
    Guard *guard = &app->guard;
    if (clock_seconds() < guard->keys_count_from) {
        guard->keys_count_from = clock_seconds() + RESTING_SECONDS;
        return;
    }
    const char *keys = ANSWERS[guard->question].keys;
    if (sign == keys[ANSWER_KEEP] || sign == keys[ANSWER_GIVE_UP]) {
        app->input.mutes_repeats = true;
        guard_answer(app, sign == keys[ANSWER_KEEP] ? ANSWER_KEEP : ANSWER_GIVE_UP);
    }
}

void guard_go_on(App *app) {
    if (app->guard.goes_on && !app->saving.is_due) {
        app->guard.goes_on = false;
        carry_out(app);
    }
}

void guard_free(App *app) {
    forget(&app->guard.pending);
}

static const char *ask_about_edits(const PendingAction *pending) {
    if (pending->kind == PENDING_QUIT) {
        return "Save them before quitting?";
    }
    if (pending->is_reload) {
        return "The file has changed on disk. Save them before it is loaded again?";
    }
    return pending->kind == PENDING_OPEN ? "Save them before opening another scene?"
                                         : "Save them before the world starts again?";
}

static void draw_question(const App *app) {
    const Question question = app->guard.question;
    if (question == QUESTION_UNSAVED) {
        ui_text("There are unsaved edits.", UI_ACCENT, 0);
        ui_text(ask_about_edits(&app->guard.pending), UI_PLAIN, 0);
        return;
    }
    char text[320];
    text_copy_plain(text, 256, path_name(app->saving.tried.path));
    text_append(text, sizeof text, "%s",
                question == QUESTION_CHANGED ? " has changed on disk." : " exists already.");
    ui_text(text, UI_ACCENT, 0);
    ui_text(question == QUESTION_CHANGED
                ? "Another window may have saved it. Overwriting it loses those changes."
                : "Overwriting it loses what it holds.",
            UI_PLAIN, 0);
}

void guard_draw(App *app) {
    const Question question = app->guard.question;
    if (question == QUESTION_NONE) {
        return;
    }
    ui_begin_dialog("question", 27);
    draw_question(app);
    ui_space();
    if (ui_button(ANSWERS[question].labels[ANSWER_KEEP], 1.0F / 3, true)) {
        guard_answer(app, ANSWER_KEEP);
    }
    if (ui_button(ANSWERS[question].labels[ANSWER_GIVE_UP], 0.5F, false)) {
        guard_answer(app, ANSWER_GIVE_UP);
    }
    if (ui_button("Cancel (Esc)", 1, false)) {
        guard_answer(app, ANSWER_CANCEL);
    }
    ui_end_box();
}
