#include "scene/system.h"

#include <xxhash.h>

// Grounds come before what stands on them.
static const System *const SYSTEMS[] = {&DUNGEON_SYSTEM, &BLOCKS_SYSTEM, &WATER_SYSTEM,
                                        &LIFE_SYSTEM,    &SPACE_SYSTEM,  &PERSON_SYSTEM,
                                        &WALKER_SYSTEM,  &ROUTE_SYSTEM};

// Runs `slot` over the systems that have a hook.
#define FOR_EACH_SLOT(scene, hook)                                                                 \
    for (const Slot *slot = (scene)->slots; slot < (scene)->slots + (scene)->slot_count; slot++)   \
        if (slot->system->hook)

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

Scene *scene_create(const Settings *settings, Progress *progress, Error *error) {
    Scene *scene = NEW(Scene);
    scene->settings = settings_copy(settings);
    if (create_systems(scene, progress, error)) {
        return scene;
    }
    if (settings->file[0]) {
        error_prefix(error, "%s", settings->file);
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

uint8_t *scene_read_file(const Scene *scene, size_t *size, Error *error) {
    uint8_t *data = file_read(scene->settings.file, size, error);
    if (data && *size == 0) {
        error_set(error, "the file is empty");
        free(data);
        return NULL;
    }
    return data;
}

void scene_submit(Scene *scene, const Command *command) {
    if (command->tick > scene->tick) {
        arrput(scene->waiting, *command);
        return;
    }
    if (command->kind == COMMAND_CLICK) {
        Status status;
        scene_inspect(scene, &command->point, &status);
        scene_submit(scene, &(Command){status.hovers_on_walker ? COMMAND_SELECT : COMMAND_USE_DOOR,
                                       .point = command->point});
        return;
    }
    if (command->begins_edit) {
        history_remember(&scene->history, scene);
    }
    if (command->kind == COMMAND_UNDO || command->kind == COMMAND_REDO) {
        history_travel(&scene->history, scene, command->kind == COMMAND_REDO);
    } else if (command->kind == COMMAND_SET) {
        const Param *param = settings_find(command->key, NULL);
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

void scene_write(const Scene *scene, Sink sink) {
    sink_u64(sink, (uint64_t)scene->tick);
    FOR_EACH_SLOT(scene, write) {
        slot->system->write(slot->state, sink);
    }
}

bool scene_read(Scene *scene, Bytes state, Error *error) {
    Reader reader = {state, false};
    scene->tick = (int64_t)(reader_u64(&reader) & INT64_MAX / 2);
    if (scene->ground.spans) {
        spans_forget(scene->ground.spans);
    }
    FOR_EACH_SLOT(scene, read) {
        if (!slot->system->read(slot->state, &reader, error)) {
            return false;
        }
    }
    return (!reader.failed && reader.rest.size == 0) || FAIL(error, "the stored state is damaged");
}

static void add_to_hash(void *state, const void *data, size_t size) {
    XXH3_64bits_update(state, data, size);
}

uint64_t scene_hash(const Scene *scene) {
    XXH3_state_t *state = memory_checked(XXH3_createState());
    XXH3_64bits_reset(state);
    scene_write(scene, (Sink){add_to_hash, state});
    const uint64_t hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return hash;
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

Box *scene_outline(Scene *scene) {
    Box *boxes = NULL;
    FOR_EACH_SLOT(scene, outline) {
        slot->system->outline(slot->state, &boxes);
    }
    assert(arrlen(boxes) > 0);
    return boxes;
}

Camera scene_first_camera(Scene *scene, double aspect) {
    const CameraSettings *settings = &scene->settings.camera;
    Box *boxes = scene_outline(scene);
    Camera camera = camera_from_settings(settings, boxes, arrlenu(boxes), aspect);
    arrfree(boxes);
    Status status;
    if (camera.projection != PROJECTION_WALK) {
        scene_inspect(scene, NULL, &status);
        camera.target =
            status.has_focus && isnan(settings->target[0]) ? status.focus : camera.target;
        return camera;
    }
    const Point start = {settings->target[0], settings->target[1], settings->target[2]};
    scene_submit(scene, &(Command){COMMAND_START_WALK, .point = start});
    scene_inspect(scene, NULL, &status);
    if (!status.walk.is_walking) { // there is nothing to stand on
        camera.projection = PROJECTION_PERSPECTIVE;
        return camera;
    }
    return isnan(start.x) ? (Camera){status.walk.eye, status.walk.first_yaw, 5, 0, PROJECTION_WALK}
                          : (Camera){status.walk.eye, camera.yaw, camera.pitch, 0, PROJECTION_WALK};
}

Stage scene_draw(Scene *scene, const Viewpoint *viewpoint, Progress *progress) {
    Stage stage;
    stage_init(&stage);
    FOR_EACH_SLOT(scene, draw) {
        slot->system->draw(slot->state, &(Drawing){viewpoint, progress, &stage});
    }
    return stage;
}

void scene_inspect(Scene *scene, const Point *pointer, Status *status) {
    *status = (Status){.has_ground = scene->ground.spans != NULL};
    FOR_EACH_SLOT(scene, inspect) {
        slot->system->inspect(slot->state, pointer, status);
    }
}
