// Puyo's keys, and its part of the panel.
#include "viewer/app.h"

static void send(App *app, CommandKind kind, PuyoAction action) {
    const bool is_edit = action == ACTION_CLEAR || action == ACTION_RUN ||
                         (action == ACTION_NEW_GAME && app->saving.edits > 0);
    app_edit(app, &(Command){kind, .action = action, .begins_edit = is_edit});
    app->is_playing |= kind == COMMAND_PRESS && action != ACTION_CLEAR;
}

void puyo_handle_key(App *app, const InputEvent *event) {
    static const struct {
        int key;
        PuyoAction action;
    } KEYS[] = {{GLFW_KEY_LEFT, ACTION_LEFT},       {GLFW_KEY_RIGHT, ACTION_RIGHT},
                {GLFW_KEY_DOWN, ACTION_SOFT_DROP},  {GLFW_KEY_UP, ACTION_TURN_RIGHT},
                {GLFW_KEY_X, ACTION_TURN_RIGHT},    {GLFW_KEY_Z, ACTION_TURN_LEFT},
                {GLFW_KEY_ENTER, ACTION_HARD_DROP}, {GLFW_KEY_KP_ENTER, ACTION_HARD_DROP},
                {GLFW_KEY_N, ACTION_NEW_GAME}};
    const bool is_for_game = !ui_is_typing() && !app->browser.is_open &&
                             app->guard.question == QUESTION_NONE &&
                             !(event->modifiers & GLFW_MOD_CONTROL);
    // The key beside X is a Z too, since many layouts have their own far from it.
    const int key =
        event->code == GLFW_KEY_Z && event->sign != 'x' ? GLFW_KEY_Z : key_by_letter(event);
    for (size_t i = 0; app->settings.world == WORLD_PUYO && i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].key != key || event->action == GLFW_REPEAT) {
            continue;
        }
        const bool was_down = app->game_keys >> i & 1;
        app->game_keys &= ~(1U << i);
        if (event->action == GLFW_PRESS && is_for_game) {
            app->game_keys |= 1U << i;
            app->brush.is_on = false;
            send(app, COMMAND_PRESS, KEYS[i].action);
        } else if (event->action == GLFW_RELEASE && was_down &&
                   KEYS[i].action <= ACTION_SOFT_DROP) {
            send(app, COMMAND_RELEASE, KEYS[i].action);
        }
    }
}

void puyo_draw_panel(App *app) {
    static const char *const NAMES[PUYO_KINDS] = {"Erase",  "Red",    "Green",  "Blue",
                                                  "Yellow", "Purple", "Garbage"};
    BrushState *brush = &app->brush;
    if (ui_button("New game", 0.5F, false)) {
        brush->is_on = false;
        send(app, COMMAND_PRESS, ACTION_NEW_GAME);
    }
    if (ui_button("Self-play", 1, false)) {
        brush->is_on = false;
        send(app, COMMAND_PRESS, ACTION_SELF_PLAY);
    }
    if (!ui_section("Paint a field", true)) {
        return;
    }
    for (int i = 0; i < PUYO_KINDS; i++) {
        const uint8_t puyo = (uint8_t)((i + 1) % PUYO_KINDS);
        const bool is_held = brush_is_held(app) && brush->puyo == puyo;
        if (ui_button(NAMES[puyo], 1.0F / (float)(4 - i % 4), is_held)) {
            brush->is_on = !is_held;
            brush->tool = BRUSH_PUYO;
            brush->puyo = puyo;
        }
    }
    if (ui_button("Clear", 1, false)) {
        send(app, COMMAND_PRESS, ACTION_CLEAR);
    }
    if (ui_button("Run it", 0.5F, false)) {
        send(app, COMMAND_PRESS, ACTION_RUN);
    }
    brush_draw_undo(app);
}
