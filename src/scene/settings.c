#include "scene/settings.h"

#include <stdio.h>
#include <string.h>

#include "base/bundle.h"
#include "scene/registry.h"

#define FIELD(name) offsetof(Settings, name)
static const Param GENERAL[] = {
    {"seed", PARAM_SEED, FIELD(seed), "1", .help = "Decides everything that is random"},
    {"rate", PARAM_NUMBER, FIELD(rate), "30",
     "Ticks a second in the window; 10000 is as fast as possible", RATE_SLOWEST, RATE_UNLIMITED,
     .effect = PARAM_VIEW},
    {"ground.kind", PARAM_CHOICE, FIELD(world), "auto",
     "The kind of world; auto follows from the file, or from the other keys",
     .choices = WORLD_NAMES},
    {"ground.file", PARAM_PATH, FIELD(file), "", "A map, model or pattern to load, not generate",
     .count = PATH_SIZE},
    {"ground.format", PARAM_TEXT, FIELD(format), "",
     "That file's format, if its extension does not tell", .count = MEMBER_SIZE(Settings, format)},
};
static const ParamTable GENERAL_PARAMS = PARAM_TABLE(GENERAL);

const SettingsGroup FIRST_GROUPS[] = {{&GENERAL_PARAMS}, {}};
const SettingsGroup LAST_GROUPS[] = {
    {&LOOK_PARAMS, FIELD(look), .title = "View"},
    {&CAMERA_PARAMS, FIELD(camera)},
    {},
};

const World *settings_world(const Settings *settings) {
    const World *world = registry_world(settings->world);
    assert(world);
    return world;
}

bool settings_have(const Settings *settings, const System *system) {
    return system_is_in(system, settings_world(settings));
}

void *settings_part(const Settings *settings, const System *system) {
    return settings->parts[registry_index(system)];
}

void *group_settings(const SettingsGroup *group, const Settings *settings) {
    const void *start = group->system ? settings_part(settings, group->system) : settings;
    return (char *)start + group->offset;
}

bool group_applies(const SettingsGroup *group, const Settings *settings) {
    if (group->applies) {
        return group->applies(settings);
    }
    return !group->system || settings_have(settings, group->system);
}

static void for_each_table(Settings *settings, void (*act)(const ParamTable *, void *)) {
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        if (!group->system || settings_part(settings, group->system)) {
            act(group->table, group_settings(group, settings));
        }
    }
}

void settings_init(Settings *settings) {
    *settings = (Settings){};
    for (int i = 0; SYSTEMS[i]; i++) {
        settings->parts[i] = memory_zeroed(1, MAX(SYSTEMS[i]->settings_size, 1));
    }
    for_each_table(settings, params_init);
}

void settings_free(Settings *settings) {
    for_each_table(settings, params_free);
    for (int i = 0; SYSTEMS[i]; i++) {
        free(settings->parts[i]);
        settings->parts[i] = nullptr;
    }
    blob_release(settings->contents);
    blob_release(settings->references);
    settings->contents = settings->references = nullptr;
    assignments_free(&settings->given);
}

Settings settings_copy(const Settings *settings) {
    Settings copy = *settings;
    for (int i = 0; SYSTEMS[i] && settings->parts[i]; i++) {
        const size_t size = MAX(SYSTEMS[i]->settings_size, 1);
        copy.parts[i] = memcpy(memory_zeroed(1, size), settings->parts[i], size);
    }
    for_each_table(&copy, params_unshare);
    blob_retain(copy.contents);
    blob_retain(copy.references);
    copy.given = assignments_copy(settings->given);
    return copy;
}

const Param *settings_find(const char *name, const SettingsGroup **group) {
    for (const SettingsGroup *at = registry_groups(); at->table; at++) {
        const Param *param = params_find(at->table, name);
        if (param && group) {
            *group = at;
        }
        if (param) {
            return param;
        }
    }
    return nullptr;
}

char *settings_text(const Settings *settings, const char *name) {
    const SettingsGroup *group;
    const Param *param = settings_find(name, &group);
    assert(param);
    return param_text(param, group_settings(group, settings));
}

static Assignment *list(const Settings *settings, bool only_live) {
    Assignment *assignments = nullptr;
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        if (!group_applies(group, settings)) {
            continue;
        }
        for (size_t i = 0; i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            if (!only_live || param->effect == PARAM_LIVE) {
                char *value = param_text(param, group_settings(group, settings));
                assignments_add(&assignments, param->name, value);
                free(value);
            }
        }
    }
    return assignments;
}

Assignment *settings_list(const Settings *settings) {
    return list(settings, false);
}

Assignment *settings_list_live(const Settings *settings) {
    return list(settings, true);
}

Assignment *settings_list_to_keep(const Settings *settings) {
    Assignment *assignments = settings_list(settings);
    for (Assignment *kept = assignments; kept < arrend(assignments); kept++) {
        if (settings_param(kept->key)->type == PARAM_PATH) {
            const char *name = path_name(kept->value);
            memmove(kept->value, name, strlen(name) + 1);
        }
    }
    return assignments;
}

// The prefix keeps it apart from the files that a map refers to.
static void spell_held_name(const char *name, char held[PATH_SIZE]) {
    snprintf(held, PATH_SIZE, "parameter:%s", name);
}

void settings_hold(uint8_t **references, const char *name, Bytes contents) {
    char held[PATH_SIZE];
    spell_held_name(name, held);
    bundle_add(references, held, contents);
}

bool settings_find_held(const Settings *settings, const char *name, Bytes *contents) {
    char held[PATH_SIZE];
    spell_held_name(name, held);
    return bundle_find(blob_bytes(settings->references), held, contents);
}

uint64_t settings_stamp_of_files(const Settings *settings) {
    uint64_t stamp = 0;
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; i < group->table->count && group_applies(group, settings); i++) {
            const char *file =
                param_file(&group->table->params[i], group_settings(group, settings));
            if (file) {
                stamp = stamp * 31 + file_stamp(file) + 1;
            }
        }
    }
    return stamp;
}

bool settings_set(Settings *settings, const char *name, const char *value, Error *error) {
    const SettingsGroup *group;
    const Param *param = settings_find(name, &group);
    if (param) {
        return param_parse(param, group_settings(group, settings), value, error) ||
               FAIL_AT(error, "%s", name);
    }
    Suggestion suggestion = {.typed = name};
    for (group = registry_groups(); group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            suggestion_offer(&suggestion, group->table->params[i].name);
        }
    }
    return FAIL(error, "unknown key '%.80s'; did you mean '%s'?", name, suggestion.nearest);
}

void settings_leave_world(Settings *settings) {
    settings->resumes = false;
    if (!settings_are_generated(settings)) { // the file gives the same ground again
        return;
    }
    for (int i = 0; SYSTEMS[i]; i++) {
        if (SYSTEMS[i]->leave_world && settings_have(settings, SYSTEMS[i])) {
            SYSTEMS[i]->leave_world(settings);
        }
    }
}
