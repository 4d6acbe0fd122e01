// Makes a scene, runs it, and gathers its report.
#include <string.h>

#include "format/codec/scene_file.h"
#include "scene/fill.h"
#include "scene/registry.h"

#include "scene/state.h"

bool scene_check_setting(const Scene *scene, const char *key, Error *error) {
    FOR_EACH_SLOT(scene, check) {
        if (!slot->system->check(scene, key, error)) {
            return false;
        }
    }
    return true;
}

// A save is never refused for a setting, since its user could not mend that.
static bool check_settings(Scene *scene, Error *error) {
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            if (scene_check_setting(scene, param->name, error)) {
                continue;
            }
            if (!scene->settings.resumes) {
                return false;
            }
            notice_add(&scene->settings.notice, "%s, so it is %s", error->message, param->initial);
            settings_set(&scene->settings, param->name, param->initial, error);
        }
    }
    return true;
}

// The world's own system reads its state at once, so that the others are made on the true ground.
static bool add_system(Scene *scene, const System *system, const StateSource *stored,
                       Progress *progress, Error *error) {
    const bool reads_now = stored && scene->slot_count == 0;
    if (reads_now && !state_peek(stored, system, &scene->stored_state, error)) {
        return false;
    }
    void *state = system->create(scene, progress, error);
    scene->stored_state = (Bytes){};
    if (!state) {
        return false;
    }
    scene->slots[scene->slot_count++] = (Slot){system, state};
    return !reads_now || state_read_first(scene, stored, error);
}

static bool create_systems(Scene *scene, const StateSource *stored, Progress *progress,
                           Error *error) {
    for (int i = 0; SYSTEMS[i]; i++) {
        if (settings_have(&scene->settings, SYSTEMS[i]) &&
            !add_system(scene, SYSTEMS[i], stored, progress, error)) {
            return false;
        }
    }
    if (!check_settings(scene, error)) {
        return false;
    }
    FOR_EACH_SLOT(scene, begin) {
        if (!slot->system->begin(slot->state, progress, error)) {
            return false;
        }
    }
    return true;
}

static bool resume_systems(Scene *scene, const StateSource *stored, Progress *progress,
                           Error *error) {
    if (!state_read_tick(scene, stored, error) || !create_systems(scene, stored, progress, error)) {
        return false;
    }
    scene->notice.text[0] = '\0'; // it was told when the scene was first made
    return state_read_rest(scene, stored, error);
}

static bool read_ground_file(Scene *scene, Error *error) {
    Bytes *ground = &scene->ground_file;
    if (scene->settings.contents || settings_are_generated(&scene->settings)) {
        *ground = blob_bytes(scene->settings.contents);
        return true;
    }
    ground->data = file_read(scene->settings.file, &ground->size, error);
    return ground->data && (ground->size > 0 || FAIL(error, "the file is empty"));
}

static Scene *make(const Settings *settings, const StateSource *stored, Progress *progress,
                   Error *error) {
    assert(settings->resumes == (stored != nullptr));
    Scene *scene = NEW(Scene);
    scene->settings = settings_copy(settings);
    const bool is_made = fill_check_size(settings, error) && read_ground_file(scene, error) &&
                         (stored ? resume_systems(scene, stored, progress, error)
                                 : create_systems(scene, nullptr, progress, error));
    if (!is_made) {
        scene_destroy(scene);
        return nullptr;
    }
    notice_join(&scene->notice, &scene->settings.notice);
    note_keys_unused_by_world(scene, settings->given, &scene->notice);
    scene->settings.notice.text[0] = '\0'; // so that a rebuild does not tell it again
    assignments_free(&scene->settings.given);
    return scene;
}

Scene *scene_create(const Settings *settings, Progress *progress, Error *error) {
    return make(settings, nullptr, progress, error);
}

Scene *scene_resume(const Settings *settings, const StoredPart *parts, Progress *progress,
                    Error *error) {
    return make(settings, &(StateSource){parts}, progress, error);
}

void scene_destroy(Scene *scene) {
    if (!scene) {
        return;
    }
    for (int i = scene->slot_count - 1; i >= 0; i--) {
        scene->slots[i].system->destroy(scene->slots[i].state);
    }
    mesh_workers_free(&scene->workers);
    arrfree(scene->references);
    if (!scene->settings.contents) {
        free((void *)scene->ground_file.data);
    }
    settings_free(&scene->settings);
    free(scene);
}

void *scene_state(const Scene *scene, const System *system) {
    for (int i = 0; i < scene->slot_count; i++) {
        if (scene->slots[i].system == system) {
            return scene->slots[i].state;
        }
    }
    return nullptr;
}

const Settings *scene_settings(const Scene *scene) {
    return &scene->settings;
}

int64_t scene_tick_count(const Scene *scene) {
    return scene->tick;
}

Notice scene_take_notice(Scene *scene) {
    const Notice notice = scene->notice;
    scene->notice.text[0] = '\0';
    return notice;
}

Bytes scene_ground_file(const Scene *scene) {
    return scene->ground_file;
}

void scene_list_references(const Scene *scene, Assignment **assignments) {
    if (arrlen(scene->references) > 0) {
        char *text = scene_file_pack((Bytes){scene->references, arrlenu(scene->references)});
        assignments_add(assignments, SCENE_FILE_REFERENCES, text);
        arrfree(text);
    }
}

bool scene_tick(Scene *scene, Error *error) {
    FOR_EACH_SLOT(scene, tick) {
        if (!slot->system->tick(slot->state, error)) {
            return false;
        }
    }
    scene->tick++;
    return true;
}

bool scene_advance(Scene *scene, int64_t ticks, Progress *progress, Error *error) {
    const Slot *first = scene->slots;
    for (const int64_t end = scene->tick + ticks; scene->tick < end;) {
        const int64_t leapt =
            first->system->leap ? first->system->leap(first->state, end - scene->tick) : 0;
        scene->tick += leapt;
        if (!progress_check(progress, (size_t)(ticks - (end - scene->tick)), (size_t)ticks,
                            error) ||
            (!leapt && !scene_tick(scene, error))) {
            return FAIL_AT(error, "at tick %lld", (long long)scene->tick);
        }
    }
    return true;
}

void scene_report(Scene *scene, json_object *report) {
    FOR_EACH_SLOT(scene, report) {
        slot->system->report(slot->state, report);
    }
}

void scene_report_details(Scene *scene, json_object *report) {
    FOR_EACH_SLOT(scene, report_details) {
        slot->system->report_details(slot->state, report);
    }
}
