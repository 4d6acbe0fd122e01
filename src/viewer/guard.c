// Asks before anything that would lose unsaved edits.
#include <string.h>

#include "viewer/app.h"

void app_edit(App *app, const Command *command) {
    app->saving.edits += command->begins_edit || app->saving.edits > 0;
    runner_command(app->runner, command);
}

static void forget(Intent *intent) {
    source_free(&intent->source);
    settings_free(&intent->settings);
    *intent = (Intent){0};
}

static void carry_out(App *app) {
    Intent *intent = &app->saving.intent;
    app->saving.edits_allowed = app->saving.edits;
    app->is_reloading = intent->is_reload;
    if (intent->kind == INTENT_QUIT) {
        app->is_done = true;
    } else if (intent->kind == INTENT_REBUILD) {
        runner_rebuild(app->runner, &intent->settings);
    } else if (intent->kind == INTENT_OPEN) {
        source_free(&app->requested);
        app->requested = source_copy(&intent->source);
        runner_open(app->runner, &app->requested, 0);
    }
    forget(intent);
}

void guard_request(App *app, const Intent *intent) {
    Saving *saving = &app->saving;
    forget(&saving->intent);
    saving->intent = *intent;
    saving->goes_on = false;
    app->ui_frames_due = 3;
    if (saving->edits == saving->edits_saved ||
        (saving->edits == saving->edits_allowed && runner_is_busy(app->runner))) {
        carry_out(app);
    } else {
        walk_end(app);
        brush_release(app);
    }
}

void guard_answer(App *app, Answer answer) {
    if (answer == ANSWER_SAVE) {
        app->saving.goes_on = true;
        app_save(app);
    } else if (answer == ANSWER_DISCARD) {
        carry_out(app);
    } else {
        forget(&app->saving.intent);
        runner_step(app->runner, 0); // the snapshot that follows puts the panel back
    }
}

void guard_take_news(App *app, const RunnerNews *news) {
    Saving *saving = &app->saving;
    if (news->ticket != 0 && news->ticket == saving->ticket) {
        saving->edits_saved = news->is_error ? saving->edits_saved : saving->edits_sent;
        if (saving->goes_on && !news->is_error) {
            carry_out(app);
        }
        saving->goes_on = false;
    }
}

void guard_start_afresh(App *app, const char *save) {
    Saving *saving = &app->saving;
    saving->edits = saving->edits_saved = saving->edits_allowed = saving->edits_sent = 0;
    snprintf(saving->path, sizeof saving->path, "%s", save);
}

void guard_free(App *app) {
    forget(&app->saving.intent);
}

void guard_draw(App *app) {
    const Intent *intent = &app->saving.intent;
    if (intent->kind == INTENT_NONE || app->saving.goes_on) {
        return;
    }
    ui_begin_box("unsaved", (UiPoint){0.5F, 0.4F}, (UiPoint){27, 0}, true);
    ui_text("There are unsaved edits.", UI_ACCENT, 0);
    ui_text(intent->kind == INTENT_QUIT ? "Save them before quitting?"
            : intent->is_reload
                ? "The file has changed on disk. Save them before it is loaded again?"
            : intent->kind == INTENT_OPEN ? "Save them before opening another scene?"
                                          : "Save them before the world starts again?",
            UI_PLAIN, 0);
    ui_space();
    static const char *const LABELS[] = {"Save (S)", "Discard (D)", "Cancel (Esc)"};
    for (Answer answer = ANSWER_SAVE; answer <= ANSWER_CANCEL; answer++) {
        if (ui_button(LABELS[answer], 1.0F / (float)(3 - answer), answer == ANSWER_SAVE)) {
            guard_answer(app, answer);
        }
    }
    ui_end_box();
}
