#include "scene/unused.h"

#include <string.h>

#include "scene/registry.h"

static bool is_among(const char *key, const char *keys) {
    char section[32];
    snprintf(section, sizeof section, "%.*s.", (int)strcspn(key, "."), key);
    return text_has_word(keys, key) || text_has_word(keys, section);
}

static bool is_generated(const Scene *scene) {
    return settings_are_generated(&scene->settings);
}

static bool has_nothing_random(const Scene *scene) {
    FOR_EACH_SLOT(scene, uses_seed) {
        if (slot->system->uses_seed(slot->state)) {
            return false;
        }
    }
    return true;
}

bool scene_starts_on_foot(const Scene *scene) {
    return scene->settings.camera.projection == PROJECTION_WALK && scene->ground;
}

static bool stands_back_on_foot(const Scene *scene) {
    return scene_starts_on_foot(scene) && scene->settings.camera.distance != 0;
}

static bool starts_on_foot_anywhere(const Scene *scene) {
    return scene_starts_on_foot(scene) && isnan(scene->settings.camera.target[0]);
}

static bool cannot_walk(const Scene *scene) {
    return scene->settings.camera.projection == PROJECTION_WALK && !scene->ground;
}

static bool has_nothing_to_cut(const Scene *scene) {
    return !scene->slots[0].system->can_be_sliced;
}

static const IdleKeys IDLE_KEYS[] = {
    {"seed", has_nothing_random, "here, where nothing is random"},
    {"ground.format", is_generated, "without ground.file"},
    {"view.slice", has_nothing_to_cut, "on this kind of world"},
    {"view.slice camera.zoom", scene_starts_on_foot, "on foot"},
    {"camera.distance", stands_back_on_foot, "on foot"},
    {"camera.yaw camera.pitch", starts_on_foot_anywhere, "on foot without camera.target"},
    {"camera.projection", cannot_walk, "with no ground to walk on"},
    {},
};

static const KeyUses KEY_USES[] = {
    {"rate", USE_WINDOW | USE_VIDEO},
    {"camera. view.backdrop view.wireframe", USES_DRAWN},
    {"view.time", USES_DRAWN | USE_TABLETOP},
    {"view.slice", USES_MODELLED | USE_VOXELS},
    {},
};

static const char *reason_in(const IdleKeys *rows, const Scene *scene, const char *key) {
    for (const IdleKeys *row = rows; row->keys; row++) {
        if (is_among(key, row->keys) && row->holds(scene)) {
            return row->reason;
        }
    }
    return nullptr;
}

static const char *reason_unused(const Scene *scene, const char *key) {
    const char *reason = reason_in(IDLE_KEYS, scene, key);
    FOR_EACH_SLOT(scene, idle_keys) {
        if (!reason) {
            reason = reason_in(slot->system->idle_keys, scene, key);
        }
    }
    return reason;
}

IdleList scene_list_idle_keys(const Scene *scene) {
    IdleList list = {""};
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; group_applies(group, &scene->settings) && i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            if (param->effect == PARAM_REBUILDS && reason_unused(scene, param->name)) {
                text_append(list.keys, sizeof list.keys, "%s ", param->name);
            }
        }
    }
    return list;
}

// 0 if no row fits.
static unsigned uses_in(const KeyUses *rows, const Scene *scene, const char *key) {
    for (const KeyUses *row = rows; row->keys; row++) {
        if (is_among(key, row->keys) && (!row->holds || row->holds(scene))) {
            return row->uses;
        }
    }
    return 0;
}

static bool reaches(const Scene *scene, const char *key, Use use) {
    unsigned uses = 0;
    FOR_EACH_SLOT(scene, key_uses) {
        if (!uses) {
            uses = uses_in(slot->system->key_uses, scene, key);
        }
    }
    if (!uses) {
        uses = uses_in(KEY_USES, scene, key);
    }
    return !uses || use == USE_SETTINGS || (uses & use);
}

// The last of each key that applies to the scene.
static bool counts(const Scene *scene, const Assignment *given, ptrdiff_t index) {
    const SettingsGroup *group;
    return settings_find(given[index].key, &group) && group_applies(group, &scene->settings) &&
           assignments_find(given, given[index].key) == given[index].value;
}

// Keys with the same reason are named together.
void note_keys_unused_by_world(const Scene *scene, const Assignment *given, Notice *notice) {
    const char **reasons = NEW_ARRAY(const char *, arrlenu(given) + 1);
    for (ptrdiff_t i = 0; i < arrlen(given); i++) {
        if (counts(scene, given, i)) {
            reasons[i] = reason_unused(scene, given[i].key);
        }
    }
    for (ptrdiff_t first = 0; first < arrlen(given); first++) {
        const char *reason = reasons[first];
        char keys[512] = "";
        for (ptrdiff_t i = first; reason && i < arrlen(given); i++) {
            if (reasons[i] && strcmp(reasons[i], reason) == 0) {
                text_append_item(keys, sizeof keys, given[i].key);
                reasons[i] = nullptr;
            }
        }
        note_no_effect(notice, keys, reason);
    }
    free(reasons);
}

void note_keys_unused_by(const Scene *scene, Use use, const char *product, const Assignment *given,
                         Notice *notice) {
    char keys[1024] = "";
    for (ptrdiff_t i = 0; i < arrlen(given); i++) {
        if (!reaches(scene, given[i].key, use) && counts(scene, given, i) &&
            !reason_unused(scene, given[i].key)) {
            text_append_item(keys, sizeof keys, given[i].key);
        }
    }
    char where[64];
    snprintf(where, sizeof where, "on %s", product);
    note_no_effect(notice, keys, where);
}

void note_no_effect(Notice *notice, const char *things, const char *where) {
    if (*things) {
        notice_add(notice, "%s %s no effect %s", things, strchr(things, ',') ? "have" : "has",
                   where);
    }
}
