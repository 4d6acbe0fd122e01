// Asks before anything that would lose unsaved edits, or a file.
#include <string.h>

#include "base/clock.h"
#include "viewer/app.h"

// A question can come while the keys are in use for walking or playing. They answer it only once
// they have rested this long.
#define RESTING_SECONDS 0.8

static const struct {
    const char *labels[2];
    char keys[2];
} ANSWERS[] = {
    [QUESTION_UNSAVED] = {{"Save (S)", "Discard (D)"}, {'s', 'd'}},
    [QUESTION_CHANGED] = {{"Save as… (S)", "Overwrite (O)"}, {'s', 'o'}},
    [QUESTION_TAKEN] = {{"Save as… (S)", "Overwrite (O)"}, {'s', 'o'}},
};

static void forget(Intent *intent) {
    source_free(&intent->source);
    settings_free(&intent->settings);
    *intent = (Intent){0};
}

// Starting again from a save means the one that the scene was last saved to. If another has written
// that since, its parameters may differ too.
static void follow_save(const App *app, Intent *intent) {
    const SaveFile *file = &app->saving.file;
    if (intent->kind != INTENT_REBUILD || !intent->settings.resumes || !file->path[0]) {
        return;
    }
    if (file_stamp(file->path) == file->stamp) {
        memcpy(intent->settings.save, file->path, sizeof file->path);
    } else {
        intent->kind = INTENT_OPEN;
        memcpy(intent->source.name, file->path, sizeof file->path);
    }
}

static void carry_out(App *app) {
    Intent *intent = &app->guard.intent;
    follow_save(app, intent);
    app->saving.edits_allowed = app->saving.edits;
    app->is_reloading = intent->is_reload;
    if (intent->kind == INTENT_QUIT) {
        app->is_done = true;
    } else if (intent->kind == INTENT_REBUILD) {
        intent->settings.resumes &= !recovery_holds(intent->settings.save); // which has the edits
        app->load_ticket = runner_rebuild(app->runner, &intent->settings);
    } else if (intent->kind == INTENT_OPEN) {
        source_free(&app->requested);
        app->requested = source_copy(&intent->source);
        app->load_ticket = runner_open(app->runner, &app->requested, 0);
    }
    forget(intent);
}

void guard_ask(App *app, Question question) {
    const bool is_sudden = app->walk.is_on || app->guard.intent.is_reload;
    app->guard.question = question;
    app->guard.keys_count_from = is_sudden ? clock_seconds() + RESTING_SECONDS : 0;
    app->browser.is_open = false;
    app->ui_frames_due = 3;
    walk_end(app);
    brush_release(app);
}

void guard_request(App *app, const Intent *intent) {
    Guard *guard = &app->guard;
    forget(&guard->intent);
    guard->intent = *intent;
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
        forget(&guard->intent);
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
    forget(&app->guard.intent);
}

static const char *ask_about_edits(const Intent *intent) {
    if (intent->kind == INTENT_QUIT) {
        return "Save them before quitting?";
    }
    if (intent->is_reload) {
        return "The file has changed on disk. Save them before it is loaded again?";
    }
    return intent->kind == INTENT_OPEN ? "Save them before opening another scene?"
                                       : "Save them before the world starts again?";
}

static void draw_question(const App *app) {
    const Question question = app->guard.question;
    if (question == QUESTION_UNSAVED) {
        ui_text("There are unsaved edits.", UI_ACCENT, 0);
        ui_text(ask_about_edits(&app->guard.intent), UI_PLAIN, 0);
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
    ui_begin_box("question", (UiPoint){0.5F, 0.4F}, (UiPoint){27, 0}, true);
    draw_question(app);
    ui_space();
    for (Answer answer = ANSWER_KEEP; answer <= ANSWER_CANCEL; answer++) {
        if (ui_button(answer == ANSWER_CANCEL ? "Cancel (Esc)" : ANSWERS[question].labels[answer],
                      1.0F / (float)(3 - answer), answer == ANSWER_KEEP)) {
            guard_answer(app, answer);
        }
    }
    ui_end_box();
}
