// Drawing, erasing and stamping cells, and the clipboard.
#include <string.h>

#include "format/pattern/pattern.h"
#include "systems/life/state.h"

static void paint(LifeWorld *world, const Command *command, int state) {
    int64_t at[2];
    life_cell_at(&world->view, command->point, at);
    const double radius = fmin(command->radius, TOOL_MAX_RADIUS);
    for (int64_t down = -(int64_t)radius; down <= (int64_t)radius; down++) {
        const int64_t reach = (int64_t)sqrt(radius * radius - (double)(down * down));
        Error error;
        if (!life_set_run(world->life, at[0] - reach, at[1] + down, 2 * reach + 1, state, &error)) {
            notice_add(&world->scene->notice, "%s", error.message);
            break;
        }
    }
    life_world_note_edit(world);
}

static void draw(void *state, const Command *command) {
    paint(state, command, 1);
}

static void erase(void *state, const Command *command) {
    paint(state, command, 0);
}

// From the command's text if it has one. It has as many states as the world, and no bounds.
static Life *make_pattern(const LifeWorld *world, const Command *command, int32_t choice,
                          const int64_t at[2], Error *error) {
    LifeSettings settings = world->options->start;
    life_rule_format(
        &(LifeRule){.birth = 1 << 3, .dying_states = life_rule(world->life)->dying_states},
        settings.rule);
    if (command->text) {
        return pattern_read((Bytes){(const uint8_t *)command->text, strlen(command->text)},
                            settings.rule, &world->scene->notice, error);
    }
    settings.start = choice == 0 ? START_SOUP : START_FIRST_CLASSIC + choice - 1;
    const uint64_t seed = world->scene->settings.seed +
                          (uint64_t)(at[0] * 31 + at[1] + life_generation(world->life) * 1009);
    return life_start(&settings, seed, nullptr, error);
}

static void stamp(void *state, const Command *command) {
    LifeWorld *world = state;
    LifeToolOptions options;
    command_read(command, &options, sizeof options);
    int64_t at[2];
    life_cell_at(&world->view, command->point, at);
    Error error;
    Life *pattern = make_pattern(world, command, options.pattern, at, &error);
    if (!pattern || !life_stamp(world->life, pattern, at[0], at[1], options.turns, &error)) {
        notice_add(&world->scene->notice, "%s%s", command->text ? "the clipboard: " : "",
                   error.message);
    }
    life_destroy(pattern);
    life_world_note_edit(world);
}

const Verb LIFE_VERBS[] = {{"draw", draw}, {"erase", erase}, {"stamp", stamp}, {}};

static const char *const PATTERNS[] = {"soup", LIFE_CLASSIC_NAMES, nullptr};
static const char *const TURNS[] = {"none", "right", "half", "left", nullptr};
static const Param OPTIONS[] = {
    {"pattern", PARAM_CHOICE, offsetof(LifeToolOptions, pattern), "glider",
     "A classic, or a soup of life.size and life.density", .choices = PATTERNS},
    {"turn", PARAM_CHOICE, offsetof(LifeToolOptions, turns), "none",
     "How the pattern is turned; T takes the next", .choices = TURNS},
};
const ParamTable LIFE_TOOL_OPTIONS = PARAM_TABLE(OPTIONS);

const Tool LIFE_TOOLS[] = {
    {"Draw", "Drag to bring cells to life.", {'b'}, "draw", TOOL_DRAWS, AIM_AT_BOARD, 0xFFE066},
    {"Erase",
     "Drag to clear cells.",
     {'e'},
     "erase",
     TOOL_DRAWS,
     AIM_AT_BOARD,
     0xFF8A5C,
     .has_radius = true},
    {"Stamp",
     "Click to put a pattern down. T turns it.",
     {'s'},
     "stamp",
     TOOL_STAMPS,
     AIM_AT_BOARD,
     0x6FE8C8,
     .options = "pattern turn"},
    {"Paste",
     "Click to put down the pattern on the clipboard. T turns it.",
     {'v', .with_control = true},
     "stamp",
     TOOL_STAMPS,
     AIM_AT_BOARD,
     0xB8A6E8,
     .takes_clipboard = true,
     .options = "turn"},
    {},
};

static void copy_pattern(void *state, Sink sink) {
    rle_write(((const LifeWorld *)state)->life, sink);
}

const Action LIFE_ACTIONS[] = {
    {"Copy pattern",
     "copy the pattern as RLE",
     {{'c', .with_control = true}},
     .copy = copy_pattern,
     .copied = "Copied the pattern as RLE."},
    {nullptr, "turn the pattern to be stamped", {{'t'}}, .option = "turn"},
    {},
};
