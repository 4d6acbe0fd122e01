// How a running scene is changed: by commands, and through its ground.
#include <string.h>

#include "scene/system.h"

// Null if the command is not for that system.
static const Verb *find_verb(const System *system, const Command *command) {
    if (command->system && strcmp(command->system, system->name) != 0) {
        return nullptr;
    }
    for (const Verb *verb = system->verbs; verb->name; verb++) {
        if (strcmp(verb->name, command->verb) == 0) {
            return verb;
        }
    }
    return nullptr;
}

Command scene_interpret(Scene *scene, const Command *command) {
    Command meant = *command;
    if (meant.is_picked) {
        return meant;
    }
    meant.is_picked = true;
    if (scene->ground) {
        meant.pick = ground_pick(scene->ground, meant.point);
    }
    if (command_is(command, VERB_CLICK)) {
        Status status;
        scene_inspect(scene, &command->point, &status);
        if (status.click.verb) {
            meant.system = status.click.system;
            meant.verb = status.click.verb;
        }
    }
    return meant;
}

bool scene_is_changed_by(const Scene *scene, const Command *command) {
    if (command_is(command, VERB_SET)) {
        SettingChange change;
        command_read(command, &change, sizeof change);
        const Param *param = settings_param(change.key);
        return param && param->effect == PARAM_LIVE;
    }
    FOR_EACH_SLOT(scene, verbs) {
        const Verb *verb = find_verb(slot->system, command);
        if (verb && !verb->is_only_shown) {
            return true;
        }
    }
    return false;
}

bool scene_is_edited(const Scene *scene) {
    return scene->is_edited;
}

// It passes the checks that the value would meet in a file, so whatever runs can be saved.
static bool change_setting(Scene *scene, const Command *command) {
    SettingChange change;
    command_read(command, &change, sizeof change);
    const Param *param = settings_param(change.key);
    if (!param || (param->effect != PARAM_LIVE && param->effect != PARAM_SHOWN)) {
        return false;
    }
    char *before = settings_text(&scene->settings, change.key);
    Error error;
    const bool is_good = settings_set(&scene->settings, change.key, change.value, &error) &&
                         scene_check_setting(scene, change.key, &error);
    if (is_good) {
        FOR_EACH_SLOT(scene, follow_setting) {
            slot->system->follow_setting(slot->state, change.key);
        }
    } else {
        notice_add(&scene->notice, "%s", error.message);
        settings_set(&scene->settings, change.key, before, &error);
    }
    free(before);
    return is_good;
}

bool scene_submit(Scene *scene, const Command *command) {
    const Command meant = scene_interpret(scene, command);
    if (command_is(&meant, VERB_SET) && !change_setting(scene, &meant)) {
        return false;
    }
    scene->is_edited |= scene_is_changed_by(scene, &meant);
    FOR_EACH_SLOT(scene, verbs) {
        const Verb *verb = find_verb(slot->system, &meant);
        if (verb) {
            verb->obey(slot->state, &meant);
        }
    }
    return true;
}

void scene_ground_changed(Scene *scene, int32_t x, int32_t y, GroundChange change) {
    ColumnEdit edit; // too large to clear
    edit.x = x;
    edit.y = y;
    if (change == GROUND_RESHAPED) {
        scene->ground->revision++;
    }
    spans_refresh(scene->ground->spans, &edit);
    FOR_EACH_SLOT(scene, follow_edit) {
        slot->system->follow_edit(slot->state, &edit);
    }
}
