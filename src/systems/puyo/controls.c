// Puyo's keys and buttons, and the brush that paints a field.
#include "systems/puyo/state.h"

static int32_t number_in(const Command *command) {
    int32_t number;
    command_read(command, &number, sizeof number);
    return number;
}

static void press(void *state, const Command *command) {
    game_press(&((PuyoWorld *)state)->game, (PuyoAction)number_in(command));
}

static void release(void *state, const Command *command) {
    game_release(&((PuyoWorld *)state)->game, (PuyoAction)number_in(command));
}

static void paint(void *state, const Command *command) {
    game_paint(&((PuyoWorld *)state)->game, (int)floor(CLAMP(command->point.x, -1, FIELD_COLUMNS)),
               (int)floor(CLAMP(command->point.z, -1, FIELD_ROWS)), (Puyo)number_in(command));
}

const Verb PUYO_VERBS[] = {{"press", press}, {"release", release}, {"paint", paint}, {}};

static const char *const COLOURS[] = {"erase",  "red",    "green",   "blue",
                                      "yellow", "purple", "garbage", nullptr};
static_assert(COUNT_OF(COLOURS) == PUYO_KINDS + 1, "each kind of puyo can be painted");
static const Param OPTIONS[] = {
    {"colour", PARAM_CHOICE, 0, "red", "What to paint", .choices = COLOURS}};
const ParamTable PUYO_TOOL_OPTIONS = PARAM_TABLE(OPTIONS);

#define PRESS(action) .suits = shows_game, .verb = "press", .argument = (action)
#define HOLD(action) PRESS(action), .release_verb = "release"

static bool shows_game(const Settings *settings) {
    return !((const PuyoOptions *)settings_part(settings, &PUYO_SYSTEM))->is_chart;
}

#define RUN_IT                                                                                     \
    {"Run it", "let a painted field fall and pop", PRESS(ACTION_RUN), .edit = EDIT_ALWAYS,         \
     .plays = true}

static const Action PAINT_ACTIONS[] = {RUN_IT, {}};

const Tool PUYO_TOOLS[] = {
    {"Paint",
     "Drag to paint a field. The game stops until you run it.",
     {'b'},
     "paint",
     TOOL_DRAWS,
     AIM_AT_BOARD,
     0xFF6B6B,
     shows_game,
     .options = "colour",
     .actions = PAINT_ACTIONS},
    {},
};

const Action PUYO_ACTIONS[] = {
    {nullptr, "move the pair left", {{KEY_LEFT}}, HOLD(ACTION_LEFT), .plays = true},
    {nullptr, "move the pair right", {{KEY_RIGHT}}, HOLD(ACTION_RIGHT), .plays = true},
    {nullptr, "let it fall faster", {{KEY_DOWN}}, HOLD(ACTION_SOFT_DROP), .plays = true},
    {nullptr, "turn it clockwise", {{'x'}, {KEY_UP}}, PRESS(ACTION_TURN_RIGHT), .plays = true},
    // Many layouts have their Z far from X.
    {nullptr,
     "turn it the other way",
     {{'z'}},
     .also_by_place = true,
     PRESS(ACTION_TURN_LEFT),
     .plays = true},
    {nullptr, "drop it", {{KEY_ENTER}}, PRESS(ACTION_HARD_DROP), .plays = true},
    {"New game",
     "start a game of your own",
     {{'n'}},
     PRESS(ACTION_NEW_GAME),
     .edit = EDIT_AFTER_OTHERS,
     .plays = true},
    {"Self-play", "let the computer play", PRESS(ACTION_SELF_PLAY), .plays = true},
    {"Clear", "empty the field", PRESS(ACTION_CLEAR), .edit = EDIT_ALWAYS},
    RUN_IT,
    {},
};
