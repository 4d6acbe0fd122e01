// The systems' tables name one another's rows in text, which no compiler checks.
#include "scene/registry.h"
#include "support/shortcuts.h"
#include "support/support.h"
#include "systems/dungeon/state.h"

static void require(bool is_there, const System *system, const char *kind, const char *name) {
    if (!is_there) {
        fail_msg("%s names the %s '%s', which is not there", system->name, kind, name);
    }
}

static void check_verb(const System *system, const char *name) {
    bool found = false;
    for (const Verb *verb = system->verbs; name && verb && verb->name; verb++) {
        found |= strcmp(verb->name, name) == 0 && verb->obey;
    }
    require(!name || found, system, "verb", name);
}

static void check_option(const System *system, const char *name) {
    require(system->tool_options && params_find(system->tool_options, name), system, "option",
            name);
}

static void check_parameter(const System *system, const char *name) {
    require(settings_param(name) != nullptr, system, "parameter", name);
}

// One that ends with a dot stands for all that start so.
static void check_key(const System *system, const char *key) {
    const size_t length = strlen(key);
    if (key[length - 1] != '.') {
        check_parameter(system, key);
        return;
    }
    bool found = false;
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            found |= strncmp(group->table->params[i].name, key, length) == 0;
        }
    }
    require(found, system, "section", key);
}

static void check_words(const System *system, const char *words,
                        void (*check)(const System *, const char *)) {
    char text[1024];
    assert_true(snprintf(text, sizeof text, "%s", words ? words : "") < (int)sizeof text);
    for (char *rest = text; rest && *rest;) {
        check(system, strsep(&rest, " "));
    }
}

static void check_change(const System *system, const Action *action) {
    check_parameter(system, action->parameter);
    if (!action->value) {
        assert_int_equal(settings_param(action->parameter)->type, PARAM_INT);
        assert_int_not_equal(action->step, 0);
        return;
    }
    Settings settings;
    settings_init(&settings);
    Error error;
    require(settings_set(&settings, action->parameter, action->value, &error), system, "value",
            action->value);
    settings_free(&settings);
}

static void check_actions(const System *system, const Action *actions) {
    for (const Action *action = actions; action && action->help; action++) {
        assert_int_equal(!!action->verb + !!action->parameter + !!action->option + !!action->copy,
                         1);
        assert_true(action->label || action->shortcuts[0].key);
        assert_true(!action->copy || action->copied);
        check_verb(system, action->verb);
        check_verb(system, action->release_verb);
        if (action->parameter) {
            check_change(system, action);
        }
        if (action->option) {
            check_option(system, action->option);
            assert_int_equal(params_find(system->tool_options, action->option)->type, PARAM_CHOICE);
        }
    }
}

TEST(tools_and_actions_name_what_is_there) {
    for (int i = 0; SYSTEMS[i]; i++) {
        const System *system = SYSTEMS[i];
        check_actions(system, system->actions);
        for (const Tool *tool = system->tools; tool && tool->name; tool++) {
            assert_true(tool->verb && tool->help);
            check_verb(system, tool->verb);

            check_words(system, tool->options, check_option);
            check_words(system, tool->parameters, check_parameter);
            check_actions(system, tool->actions);
        }
    }
}

TEST(the_keys_that_may_have_no_effect_are_parameters) {
    for (int i = 0; SYSTEMS[i]; i++) {
        const System *system = SYSTEMS[i];
        for (const IdleKeys *idle = system->idle_keys; idle && idle->keys; idle++) {
            assert_true(idle->holds && idle->reason);
            check_words(system, idle->keys, check_key);
        }
        for (const KeyUses *uses = system->key_uses; uses && uses->keys; uses++) {
            check_words(system, uses->keys, check_key);
        }
    }
}

static size_t end_of(const Param *param) {
    static const size_t SIZES[] = {[PARAM_BOOL] = sizeof(bool),
                                   [PARAM_INT] = sizeof(int32_t),
                                   [PARAM_NUMBER] = sizeof(double),
                                   [PARAM_SEED] = sizeof(uint64_t),
                                   [PARAM_CHOICE] = sizeof(int32_t),
                                   [PARAM_TEXT] = 1,
                                   [PARAM_PATH] = 1};
    if (param->type == PARAM_ROWS) {
        return param->offset + sizeof(int32_t *);
    }
    return param->offset + SIZES[param->type] * (size_t)param_count(param);
}

TEST(tool_options_fit_in_a_payload) {
    for (int i = 0; SYSTEMS[i]; i++) {
        const ParamTable *options = SYSTEMS[i]->tool_options;
        for (size_t k = 0; options && k < options->count; k++) {
            assert_in_range(end_of(&options->params[k]), 1, COMMAND_PAYLOAD_SIZE);
            assert_int_not_equal(options->params[k].type, PARAM_ROWS); // a payload owns nothing
        }
    }
}

TEST(parameters_have_names_of_their_own_and_fit_their_settings) {
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        const size_t room = group->system ? group->system->settings_size : sizeof(Settings);
        for (size_t i = 0; i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            assert_ptr_equal(settings_param(param->name), param);
            assert_in_range(group->offset + end_of(param), 1, room);
            assert_true(strlen(param->name) < MEMBER_SIZE(SettingChange, key));
        }
    }
}

TEST(each_system_can_be_named_and_reads_what_it_writes) {
    for (int i = 0; SYSTEMS[i]; i++) {
        const System *system = SYSTEMS[i];
        assert_true(system->name && system->create && system->destroy);
        assert_int_equal(!system->write, !system->read);
        assert_int_equal(!system->write, system->version == 0);
        assert_int_equal(!system->write_past, !system->read_past);
        assert_int_equal(system->version > 1, system->read_older != nullptr);
        for (int k = 0; k < i; k++) {
            assert_string_not_equal(system->name, SYSTEMS[k]->name);
        }
    }
}

static void check_world(const System *system, const char *name) {
    const World *world = registry_world(registry_world_number(name));
    require(world && system_is_in(system, world), system, "world", name);
}

TEST(formats_and_defaults_are_of_worlds_that_are_there) {
    for (int i = 0; SYSTEMS[i]; i++) {
        const System *system = SYSTEMS[i];
        for (const Format *format = system->formats; format && format->name; format++) {
            assert_true(format->world && (format->extension || format->json_key));
            check_world(system, format->world);
            check_words(system, format->other_world, check_world);
        }
        for (const World *world = system->worlds; world && world->name; world++) {
            assert_ptr_equal(registry_world(registry_world_number(world->name)), world);
            for (const ParamDefault *usual = world->defaults; usual && usual->key; usual++) {
                check_change(system, &(Action){.parameter = usual->key, .value = usual->value});
            }
        }
    }
}

TEST(every_format_of_a_dungeon_has_a_reader) {
    for (const Format *format = DUNGEON_FORMATS; format->name; format++) {
        require(dungeon_reader(format->name) != nullptr, &DUNGEON_SYSTEM, "reader", format->name);
    }
}

TEST(in_no_world_do_two_controls_share_a_key) {
    for (int32_t number = WORLD_AUTO + 1; registry_world(number); number++) {
        Shortcut *all = nullptr;
        for (int i = 0; SYSTEMS[i]; i++) {
            if (system_is_in(SYSTEMS[i], registry_world(number))) {
                add_shortcuts(&all, SYSTEMS[i]);
            }
        }
        for (ptrdiff_t i = 0; i < arrlen(all); i++) {
            for (ptrdiff_t k = 0; k < i; k++) {
                if (shortcuts_collide(all[i], all[k])) {
                    fail_msg("a %s world has the key %d twice", WORLD_NAMES[number], all[i].key);
                }
            }
        }
        arrfree(all);
    }
}

RUN_TESTS(CASE(tools_and_actions_name_what_is_there),
          CASE(the_keys_that_may_have_no_effect_are_parameters),
          CASE(tool_options_fit_in_a_payload),
          CASE(parameters_have_names_of_their_own_and_fit_their_settings),
          CASE(each_system_can_be_named_and_reads_what_it_writes),
          CASE(formats_and_defaults_are_of_worlds_that_are_there),
          CASE(every_format_of_a_dungeon_has_a_reader),
          CASE(in_no_world_do_two_controls_share_a_key))
