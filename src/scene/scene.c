#include <string.h>

#include "format/dio.h"
#include "scene/system.h"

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
    FOR_EACH_SLOT(scene, begin) {
        if (!slot->system->begin(slot->state, progress, error)) {
            return false;
        }
    }
    return true;
}

static bool read_ground(Scene *scene, Bytes save, Error *error) {
    Bytes *ground = &scene->ground_file;
    if (!scene->settings.file[0]) {
        return true;
    }
    if (!scene->settings.save[0]) {
        ground->data = file_read(scene->settings.file, &ground->size, error);
        return ground->data && (ground->size > 0 || FAIL(error, "the file is empty"));
    }
    uint8_t *saved = NULL;
    const bool is_good = dio_read(save, DIO_GROUND, &saved, error) &&
                         ((arrlen(saved) > 0 && arrlenu(saved) >> 20 < FILE_MAX_MEGABYTES) ||
                          FAIL(error, "the save is damaged"));
    if (is_good) {
        *ground = (Bytes){memcpy(NEW_ARRAY(uint8_t, arrlenu(saved)), saved, arrlenu(saved)),
                          arrlenu(saved)};
    }
    arrfree(saved);
    return is_good;
}

static bool resume(Scene *scene, Bytes save, Error *error) {
    uint8_t *state = NULL;
    scene->notice.text[0] = '\0'; // it was told when the scene was first made
    const bool is_good = dio_read(save, DIO_STATE, &state, error) &&
                         scene_read(scene, (Bytes){state, arrlenu(state)}, error);
    arrfree(state);
    return is_good;
}

Scene *scene_create(const Settings *settings, Progress *progress, Error *error) {
    Scene *scene = NEW(Scene);
    scene->settings = settings_copy(settings);
    Bytes save = {0};
    const bool is_good =
        (!settings->save[0] || (save.data = file_read(settings->save, &save.size, error))) &&
        check_fill(settings, error) && read_ground(scene, save, error) &&
        create_systems(scene, progress, error) &&
        (!settings->resumes || resume(scene, save, error));
    free((void *)save.data);
    if (is_good) {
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
    free((void *)scene->ground_file.data);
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
    } else if (command->kind == COMMAND_SET) {
        const Param *param = settings_param(command->key);
        Error error;
        if (!param || (param->effect != PARAM_LIVE && param->effect != PARAM_SHOWN) ||
            !settings_set(&scene->settings, command->key, command->value, &error)) {
            return;
        }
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
