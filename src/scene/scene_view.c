// How a scene is looked at: its camera, its picture, and what is under the pointer.
#include "scene/registry.h"

Box *scene_outline(Scene *scene) {
    Box *boxes = nullptr;
    FOR_EACH_SLOT(scene, outline) {
        slot->system->outline(slot->state, &boxes);
    }
    assert(arrlen(boxes) > 0);
    return boxes;
}

void scene_frame_whole(Scene *scene) {
    scene->is_framed_whole = true;
}

void scene_set_view(Scene *scene, const Camera *camera, const Look *look, double rate) {
    scene->settings.camera = camera_to_settings(camera);
    scene->settings.look = *look;
    scene->settings.rate = rate;
}

Camera scene_first_camera(Scene *scene, double aspect) {
    const CameraSettings *settings = &scene->settings.camera;
    Box *boxes = scene_outline(scene);
    Camera camera = camera_from_settings(settings, boxes, arrlenu(boxes), aspect);
    arrfree(boxes);
    const Point target = {settings->target[0], settings->target[1], settings->target[2]};
    if (camera.projection == PROJECTION_WALK && !scene->person) {
        scene_submit(scene, &(Command){.verb = VERB_START_WALK, .point = target});
    }
    Status status;
    scene_inspect(scene, nullptr, &status);
    if (camera.projection == PROJECTION_WALK && status.walk.is_walking) {
        return isnan(target.x)
                   ? (Camera){status.walk.eye, status.walk.first_yaw, 5, 0, PROJECTION_WALK}
                   : (Camera){status.walk.eye, camera.yaw, camera.pitch, 0, PROJECTION_WALK};
    }
    if (camera.projection == PROJECTION_WALK) { // there is nothing to stand on
        camera.projection = PROJECTION_PERSPECTIVE;
    }
    if (status.has_focus && isnan(target.x)) {
        camera.target = status.focus;
    }
    return camera;
}

Stage scene_draw(Scene *scene, const Viewpoint *viewpoint, Progress *progress) {
    Stage stage;
    stage_init(&stage);
    scene->purpose = viewpoint->purpose;
    scene->viewer = viewpoint->camera.projection == PROJECTION_WALK ? scene->person : nullptr;
    scene->workers.quads_left = viewpoint->purpose == PURPOSE_MODEL ? MODEL_MAX_QUADS : INT64_MAX;
    FOR_EACH_SLOT(scene, draw) {
        const ptrdiff_t first = arrlen(stage.pieces);
        slot->system->draw(slot->state, &(Drawing){viewpoint, progress, &stage});
        for (ptrdiff_t i = first; i < arrlen(stage.pieces); i++) {
            const Mesh *mesh = stage.pieces[i].mesh;
            stage.pieces[i].part = mesh->part ? mesh->part : slot->system->part;
        }
    }
    scene->purpose = PURPOSE_PICTURE;
    scene->viewer = nullptr;
    return stage;
}

bool scene_model(Scene *scene, Model *model, Progress *progress, Error *error) {
    const CameraSettings *camera = &scene->settings.camera;
    const Viewpoint viewpoint = {{.yaw = camera->yaw, .pitch = camera->pitch, .distance = 1},
                                 scene->settings.look,
                                 1,
                                 1,
                                 QUALITY_BEST,
                                 PURPOSE_MODEL};
    Stage stage = scene_draw(scene, &viewpoint, progress);
    const bool is_good = progress_check(progress, 0, 1, error) &&
                         (scene->workers.quads_left >= 0 || model_refuse_size(error)) &&
                         model_from_stage(model, &stage, progress, error);
    stage_free(&stage);
    return is_good;
}

BlockStore *scene_voxels(Scene *scene, BlockLooks *looks, Error *error) {
    assert(settings_world(&scene->settings)->has_voxels);
    return scene->slots[0].system->voxelise(scene->slots[0].state, looks, error);
}

void scene_describe(Scene *scene, void *descriptions[MAX_SYSTEMS]) {
    FOR_EACH_SLOT(scene, describe) {
        descriptions[registry_index(slot->system)] = slot->system->describe(slot->state);
    }
}

void scene_inspect(Scene *scene, const Point *pointer, Status *status) {
    *status = (Status){.keeps_secrets = scene->ground && scene->ground->is_for_players};
    if (!status->keeps_secrets) {
        text_copy_plain(status->reading, sizeof status->reading, scene->reading.text);
    }
    FOR_EACH_SLOT(scene, inspect) {
        slot->system->inspect(slot->state, pointer, status);
    }
}
