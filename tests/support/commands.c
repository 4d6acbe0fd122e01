#include "support/commands.h"

#include "systems/water/state.h"

Command command_at(const char *system, const char *verb, Point point, double radius) {
    return (Command){system, verb, point, radius};
}

Command edit_at(const char *system, const char *verb, Point point, double radius) {
    return (Command){system, verb, point, radius, .begins_edit = true};
}

static void submit(Scene *scene, Command command) {
    assert_true(scene_submit(scene, &command));
}

void dab(Scene *scene, const char *verb, Point point, double radius) {
    const Command command = command_at("water", verb, point, radius);
    assert_true(scene_is_changed_by(scene, &command));
    submit(scene, command);
}

void click(Scene *scene, Point point) {
    submit(scene, command_at(nullptr, VERB_CLICK, point, 0));
}

void use_door(Scene *scene, Point point) {
    submit(scene, command_at("dungeon", "use door", point, 0));
}

void start_walk(Scene *scene, Point point) {
    submit(scene, command_at(nullptr, VERB_START_WALK, point, 0));
}

void walk(Scene *scene, double x, double y, int steps) {
    for (int i = 0; i < steps; i++) {
        submit(scene, command_to_walk((Point){x / steps, y / steps, 0}, 0.05));
    }
}

void stop_walk(Scene *scene) {
    submit(scene, (Command){.verb = VERB_STOP_WALK});
}

void press(Scene *scene, const char *system, int32_t action) {
    submit(scene, command_with(system, "press", &action, sizeof action));
}

void set_block(Scene *scene, Cell cell, uint8_t material) {
    water_set_block(scene_water(scene)->water, cell, material, material == BLOCK_AIR);
    scene_ground_changed(scene, cell.x, cell.y, GROUND_RESHAPED);
}

static Command command_of_action(const System *system, const Action *action, const char *verb) {
    return command_with(system->name, verb, &action->argument, sizeof action->argument);
}

// A click if the world has none that sends a verb.
static Command first_action(const Scene *scene) {
    const System *system = scene->slots[0].system;
    for (const Action *action = system->actions; action && action->help; action++) {
        if (action->verb) {
            return command_of_action(system, action, action->verb);
        }
    }
    return (Command){.verb = VERB_CLICK};
}

Command usual_command(const Scene *scene, size_t index) {
    const Command commands[USUAL_COMMANDS] = {
        edit_at("water", "pour", (Point){10.5, 3.5, 14}, 2),
        command_at("water", "dig", (Point){12.5, 3.5, 3}, 3),
        command_at("life", "draw", (Point){2.5, 0.5, 0.5}, 2),
        command_to_set("walkers.speed", "2.1234567890123457"),
        command_to_set("water.rain", "1"),
        command_at(nullptr, VERB_START_WALK, AT_THE_START, 0),
        command_to_walk((Point){2, 1, 0}, 1),
        first_action(scene),
    };
    return commands[index];
}

// The ends of its range are as likely as all that lies between.
static double any_number(const Param *param, Random *random) {
    const int32_t choice = random_below(random, 4);
    double number = fmin(param->min + random_below(random, 240) / 8.0, param->max);
    if (choice < 2) {
        number = choice == 0 ? param->min : param->max;
    }
    return param->type == PARAM_INT ? floor(number) : number;
}

static SettingChange any_value(const Param *param, Random *random) {
    SettingChange change = {""};
    char *value = change.value;
    const size_t size = sizeof change.value;
    if (param->type == PARAM_BOOL) {
        text_append(value, size, "%d", random_below(random, 2));
    } else if (param->type == PARAM_CHOICE) {
        int32_t count = 0;
        while (param->choices[count]) {
            count++;
        }
        text_append(value, size, "%s", param->choices[random_below(random, MAX(count, 1))]);
    } else if (strcmp(param->initial, "auto") == 0 && random_chance(random, 0.25F)) {
        text_append(value, size, "auto");
    } else {
        const int count = param_count(param) - (param->last_is_optional && random_below(random, 2));
        for (int i = 0; i < count; i++) {
            text_append(value, size, "%s%.17g", i ? "," : "", any_number(param, random));
        }
    }
    return change;
}

static Command any_change(const Settings *settings, Random *random) {
    Assignment *all = settings_list(settings);
    const Param *param;
    do {
        param = settings_param(all[random_below(random, (int32_t)arrlen(all))].key);
    } while (param->effect == PARAM_REBUILDS);
    assignments_free(&all);
    const SettingChange change = any_value(param, random);
    return command_to_set(param->name, change.value);
}

static void add_tools(Command **commands, const System *system, Random *random) {
    Command command = {system->name};
    for (size_t i = 0; system->tool_options && i < system->tool_options->count; i++) {
        const Param *option = &system->tool_options->params[i];
        const SettingChange change = any_value(option, random);
        Error error;
        assert_true(param_parse(option, command.payload, change.value, &error));
    }
    for (const Tool *tool = system->tools; tool && tool->name; tool++) {
        command.verb = tool->verb;
        command.begins_edit = tool->use != TOOL_CLICKS && random_chance(random, 0.75F);
        arrput(*commands, command);
    }
}

static void add_actions(Command **commands, const System *system) {
    for (const Action *action = system->actions; action && action->help; action++) {
        if (action->verb) {
            Command command = command_of_action(system, action, action->verb);
            command.begins_edit = action->edit != EDIT_NEVER;
            arrput(*commands, command);
        }
        if (action->release_verb) {
            arrput(*commands, command_of_action(system, action, action->release_verb));
        }
    }
}

Command any_command(const Scene *scene, Random *random) {
    if (random_chance(random, 0.35F)) {
        return any_change(scene_settings(scene), random);
    }
    Command *commands = nullptr;
    arrput(commands, ((Command){.verb = VERB_CLICK}));
    FOR_EACH_SLOT(scene, verbs) {
        add_tools(&commands, slot->system, random);
        add_actions(&commands, slot->system);
    }
    if (scene->ground) {
        arrput(commands, ((Command){.verb = VERB_START_WALK}));
        arrput(commands, command_to_walk((Point){}, 0.5));
        arrput(commands, ((Command){.verb = VERB_STOP_WALK}));
        arrput(commands, ((Command){"dungeon", "use door"}));
        arrput(commands, ((Command){"walkers", "select"}));
    }
    Command command = commands[random_below(random, (int32_t)arrlen(commands))];
    arrfree(commands);
    command.point.x = random_below(random, 240) / 10.0 - 2;
    command.point.y = random_below(random, 240) / 10.0 - 2;
    command.point.z = random_below(random, 120) / 10.0;
    command.radius = random_below(random, 4);
    return command;
}
