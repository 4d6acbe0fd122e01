#include <string.h>

#include "runner/save.h"
#include "scene/system.h"
#include "scene/unused.h"

// Grounds come before what stands on them.
static const System *const SYSTEMS[] = {&DUNGEON_SYSTEM, &BLOCKS_SYSTEM, &WATER_SYSTEM,
                                        &LIFE_SYSTEM,    &SPACE_SYSTEM,  &PERSON_SYSTEM,
                                        &WALKER_SYSTEM,  &ROUTE_SYSTEM,  &PUYO_SYSTEM};

// A small file could otherwise ask for hours of filling.
static bool check_fill(const Settings *settings, Error *error) {
    const bool is_dungeon = settings->world == WORLD_DUNGEON;
    const int64_t most = is_dungeon ? DUNGEON_MAX_CELLS : FILL_MAX_BLOCKS;
    int64_t total = 0;
    for (const int32_t *row = settings->fill; row < arrend(settings->fill); row += FILL_WIDTH) {
        total += (int64_t)(abs(row[3] - row[0]) + 1) * (abs(row[4] - row[1]) + 1) *
                 (is_dungeon ? 1 : abs(row[5] - row[2]) + 1);
    }
    return total <= most ||
           FAIL(error, "ground.fill: the boxes are past the limit of %lld cells in all",
                (long long)most);
}

static bool check_setting(const Scene *scene, const char *key, Error *error) {
    FOR_EACH_SLOT(scene, check) {
        if (!slot->system->check(scene, key, error)) {
            return false;
        }
    }
    return true;
}

// A save is never refused for a setting, since its user could not mend that.
static bool check_settings(Scene *scene, Error *error) {
    for (const SettingsGroup *group = SETTINGS_GROUPS; group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            if (check_setting(scene, param->name, error)) {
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

static bool create_systems(Scene *scene, Progress *progress, Error *error) {
    for (size_t i = 0; i < COUNT_OF(SYSTEMS); i++) {
        if (SYSTEMS[i]->worlds >> scene->settings.world & 1) {
            void *state = SYSTEMS[i]->create(scene, progress, error);
            if (!state) {
                return false;
            }
            assert(scene->slot_count < MAX_SYSTEMS);
            scene->slots[scene->slot_count++] = (Slot){SYSTEMS[i], state};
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

static bool read_ground(Scene *scene, Error *error) {
    Bytes *ground = &scene->ground_file;
    if (scene->settings.contents || !scene->settings.file[0]) {
        *ground = blob_bytes(scene->settings.contents);
        return true;
    }
    ground->data = file_read(scene->settings.file, &ground->size, error);
    return ground->data && (ground->size > 0 || FAIL(error, "the file is empty"));
}

// A save's state was reached under its own rules. So they are put back, and the changes to them are
// made afterwards, as they would be to a running scene.
static bool hold_back_changes(Scene *scene, Bytes save, Command **changes, Error *error) {
    Assignment *stored = NULL;
    Assignment *wanted = settings_list_live(&scene->settings);
    bool is_good = save_read_settings(save, &stored, error);
    for (const Assignment *rule = wanted; is_good && rule < arrend(wanted); rule++) {
        const char *value = assignments_find(stored, rule->key);
        if (value && strcmp(value, rule->value) != 0) {
            arrput(*changes, command_to_set(rule->key, rule->value));
            is_good = settings_set(&scene->settings, rule->key, value, error);
        }
    }
    assignments_free(&stored);
    assignments_free(&wanted);
    return is_good;
}

static bool resume(Scene *scene, Progress *progress, Error *error) {
    scene->settings.save_stamp = file_stamp(scene->settings.save);
    Bytes save = {0};
    save.data = file_read(scene->settings.save, &save.size, error);
    Command *changes = NULL;
    uint8_t *state = NULL;
    bool is_good = save.data && hold_back_changes(scene, save, &changes, error) &&
                   dio_read(save, DIO_STATE, &state, error);
    Reader after_tick = {{state, arrlenu(state)}, false};
    reader_u64(&after_tick);
    scene->stored_state = after_tick.rest;
    is_good = is_good && create_systems(scene, progress, error);
    scene->stored_state = (Bytes){0};
    scene->notice.text[0] = '\0'; // it was told when the scene was first made
    is_good = is_good && scene_read(scene, (Bytes){state, arrlenu(state)}, error);
    for (ptrdiff_t i = 0; is_good && i < arrlen(changes); i++) {
        scene_submit(scene, &changes[i]);
    }
    scene->is_edited = false;
    arrfree(changes);
    arrfree(state);
    free((void *)save.data);
    return is_good;
}

Scene *scene_create(const Settings *settings, Progress *progress, Error *error) {
    Scene *scene = NEW(Scene);
    scene->settings = settings_copy(settings);
    if (check_fill(settings, error) && read_ground(scene, error) &&
        (settings->resumes ? resume : create_systems)(scene, progress, error)) {
        notice_join(&scene->notice, &scene->settings.notice);
        note_keys_unused_by_world(scene, settings->given, &scene->notice);
        scene->settings.notice.text[0] = '\0'; // so that a rebuild does not tell it again
        assignments_free(&scene->settings.given);
        return scene;
    }
    if (settings_source_file(settings)[0]) {
        error_prefix(error, "%s", settings_source_file(settings));
    }
    scene_destroy(scene);
    return NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene) {
        return;
    }
    for (int i = scene->slot_count - 1; i >= 0; i--) {
        scene->slots[i].system->destroy(scene->slots[i].state);
    }
    history_free(&scene->history);
    workshop_free(&scene->workshop);
    arrfree(scene->waiting);
    arrfree(scene->references);
    if (!scene->settings.contents) {
        free((void *)scene->ground_file.data);
    }
    settings_free(&scene->settings);
    free(scene);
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

const Dungeon *scene_dungeon(const Scene *scene) {
    return scene->ground.dungeon;
}

Bytes scene_ground_file(const Scene *scene) {
    return scene->ground_file;
}

const Life *scene_life(const Scene *scene) {
    return scene->life;
}

const Game *scene_game(const Scene *scene) {
    return scene->game;
}

Command scene_interpret(Scene *scene, const Command *command) {
    Command meant = *command;
    if (command->kind == COMMAND_CLICK) {
        Status status;
        scene_inspect(scene, &command->point, &status);
        meant.kind = status.hovers_on_walker ? COMMAND_SELECT
                     : status.hovers_on_door ? COMMAND_USE_DOOR
                                             : COMMAND_CLICK;
    }
    return meant;
}

Command command_to_set(const char *key, const char *value) {
    Command command = {.kind = COMMAND_SET};
    snprintf(command.key, sizeof command.key, "%s", key);
    snprintf(command.value, sizeof command.value, "%s", value);
    return command;
}

bool command_changes_state(const Command *command) {
    const CommandKind kind = command->kind;
    const Param *param = kind == COMMAND_SET ? settings_param(command->key) : NULL;
    return param ? param->effect == PARAM_LIVE
                 : kind != COMMAND_SET && kind != COMMAND_CLICK && kind != COMMAND_SELECT &&
                       kind != COMMAND_ROUTE_FROM && kind != COMMAND_ROUTE_TO;
}

bool scene_is_edited(const Scene *scene) {
    return scene->is_edited;
}

// It passes the checks that the value would meet in a file, so whatever runs can be saved.
static bool change_setting(Scene *scene, const char *key, const char *value) {
    const Param *param = settings_param(key);
    if (!param || (param->effect != PARAM_LIVE && param->effect != PARAM_SHOWN)) {
        return false;
    }
    char *before = settings_text(&scene->settings, key);
    Error error;
    const bool is_good =
        settings_set(&scene->settings, key, value, &error) && check_setting(scene, key, &error);
    if (!is_good) {
        notice_add(&scene->notice, "%s", error.message);
        settings_set(&scene->settings, key, before, &error);
    }
    free(before);
    return is_good;
}

void scene_submit(Scene *scene, const Command *command) {
    if (command->tick > scene->tick) {
        arrput(scene->waiting, *command);
        return;
    }
    const Command meant = scene_interpret(scene, command);
    command = &meant;
    scene->is_edited |= command_changes_state(command);
    if (command->begins_edit) {
        history_remember(&scene->history, scene);
    }
    if (command->kind == COMMAND_UNDO || command->kind == COMMAND_REDO) {
        history_travel(&scene->history, scene, command->kind == COMMAND_REDO);
    } else if (command->kind == COMMAND_SET &&
               !change_setting(scene, command->key, command->value)) {
        return;
    }
    FOR_EACH_SLOT(scene, obey) {
        slot->system->obey(slot->state, command);
    }
}

bool scene_tick(Scene *scene, Error *error) {
    FOR_EACH_SLOT(scene, tick) {
        if (!slot->system->tick(slot->state, error)) {
            return false;
        }
    }
    scene->tick++;
    Command *waiting = scene->waiting;
    scene->waiting = NULL;
    for (ptrdiff_t i = 0; i < arrlen(waiting); i++) {
        scene_submit(scene, &waiting[i]);
    }
    arrfree(waiting);
    return true;
}

bool scene_advance(Scene *scene, int64_t ticks, Progress *progress, Error *error) {
    const Slot *first = scene->slots;
    for (const int64_t end = scene->tick + ticks; scene->tick < end;) {
        const int64_t leapt = first->system->leap && !scene->waiting
                                  ? first->system->leap(first->state, end - scene->tick)
                                  : 0;
        scene->tick += leapt;
        if (!progress_check(progress, (size_t)(ticks - (end - scene->tick)), (size_t)ticks,
                            error) ||
            (!leapt && !scene_tick(scene, error))) {
            return FAIL_AT(error, "at tick %lld", (long long)scene->tick);
        }
    }
    return true;
}

void scene_announce_edit(Scene *scene, int32_t x, int32_t y) {
    ColumnEdit edit; // too large to clear
    edit.x = x;
    edit.y = y;
    spans_refresh(scene->ground.spans, &edit);
    FOR_EACH_SLOT(scene, follow_edit) {
        slot->system->follow_edit(slot->state, &edit);
    }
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
