#include "output/export.h"

#include "format/model/models.h"
#include "format/model/vox.h"
#include "output/obj_export.h"
#include "output/scene_export.h"
#include "output/shot.h"
#include "runner/save.h"
#include "scene/registry.h"

static bool write_save(const ExportJob *job) {
    return save_write(job->scene, job->sink, job->error);
}

static bool write_parameters(const ExportJob *job) {
    return scene_export(job->scene, job->path, job->sink, job->notice, job->error);
}

static bool write_glb(const ExportJob *job) {
    Model model = {};
    const bool is_good = scene_model(job->scene, &model, job->progress, job->error);
    if (is_good) {
        glb_write(&model, job->sink);
    }
    model_free(&model);
    return is_good;
}

static bool write_obj(const ExportJob *job) {
    Model model = {};
    const bool is_good = scene_model(job->scene, &model, job->progress, job->error) &&
                         obj_export(&model, job->path, job->writer, job->notice, job->error);
    if (model.lights) {
        notice_add(job->notice, "this format leaves out the lights, which a .glb keeps");
    }
    model_free(&model);
    return is_good;
}

static bool write_vox(const ExportJob *job) {
    BlockLooks looks;
    BlockStore *store = scene_voxels(job->scene, &looks, job->error);
    const bool is_good = store && vox_write(store, &looks, job->sink, job->error);
    store_destroy(store);
    return is_good;
}

// Those that need no system's help. The systems declare the rest.
static const Exporter EXPORTERS[] = {
    {"dio", "Save", "Everything, to go on later exactly where you are", USE_SETTINGS, write_save},
    {"json", "Scene file", "The settings as text, to edit or share; it starts from the beginning",
     USE_SETTINGS, write_parameters, .is_timeless = true},
    {"glb", "3D model", "With its colours and lights, for Blender, Godot, Unity or the web",
     USE_MESH, write_glb},
    {"obj", "Plain 3D model", "With a file of colours beside it, for programs that read no glTF",
     USE_MESH, write_obj},
    {"vox", "Voxel model", "Coloured cubes, for MagicaVoxel and Goxel", USE_VOXELS, write_vox},
    {},
};

const Exporter *export_format(const World *world, size_t index) {
    for (const Exporter *exporter = EXPORTERS; exporter->extension; exporter++) {
        const bool suits = !world || exporter->use != USE_VOXELS || world->has_voxels;
        if (suits && index-- == 0) {
            return exporter;
        }
    }
    for (int i = 0; SYSTEMS[i]; i++) {
        if (!SYSTEMS[i]->exporters || (world && !system_is_in(SYSTEMS[i], world))) {
            continue;
        }
        for (const Exporter *exporter = SYSTEMS[i]->exporters; exporter->extension; exporter++) {
            if (index-- == 0) {
                return exporter;
            }
        }
    }
    return nullptr;
}

const Exporter *export_find(const char *path, Error *error) {
    char extensions[256] = "";
    const Exporter *exporter;
    for (size_t i = 0; (exporter = export_format(nullptr, i)); i++) {
        if (path_has_extension(path, exporter->extension)) {
            return exporter;
        }
        text_append(extensions, sizeof extensions, "%s.%s", i > 0 ? ", " : "", exporter->extension);
    }
    text_end_list(extensions, sizeof extensions, "or");
    error_set(error, "%s: the name must end in %s", path, extensions);
    return nullptr;
}

static bool suits(const Exporter *exporter, const World *world) {
    for (size_t i = 0; export_format(world, i); i++) {
        if (export_format(world, i) == exporter) {
            return true;
        }
    }
    return false;
}

bool export_ignores_ticks(const Scene *scene, const Exporter *exporter) {
    const Ground *ground = scene->ground;
    const bool has_still_ground = ground && !ground->blocks && !ground->water.flows;
    return suits(exporter, settings_world(&scene->settings)) &&
           (exporter->is_timeless || (has_still_ground && exporter_holds_only_ground(exporter)));
}

static bool check_world(const Exporter *exporter, const World *world, Error *error) {
    if (suits(exporter, world)) {
        return true;
    }
    char worlds[256] = "";
    for (int32_t number = WORLD_AUTO + 1; registry_world(number); number++) {
        if (suits(exporter, registry_world(number))) {
            text_append_item(worlds, sizeof worlds, registry_world(number)->name);
        }
    }
    text_end_list(worlds, sizeof worlds, "or");
    return FAIL(error, "only a %s world can be written as .%s, and this is a %s world", worlds,
                exporter->extension, world->name);
}

// Whatever is written in a format that is also read can be opened again.
static bool check_size(const char *path, FileWriter *writer, Error *error) {
    return !format_is_known(path) || ftello(writer->stream) <= (off_t)FILE_MAX_MEGABYTES << 20 ||
           FAIL(error, "it would be past the limit of %d MiB for a file that Diorama opens",
                FILE_MAX_MEGABYTES);
}

static void note_what_it_holds(Scene *scene, const Exporter *exporter, Notice *notice) {
    const Notice remarks = scene_take_notice(scene);
    notice_join(notice, &remarks);
    Omissions omissions = {exporter};
    FOR_EACH_SLOT(scene, list_omissions) {
        slot->system->list_omissions(slot->state, &omissions);
    }
    if (omissions.list[0]) {
        notice_add(notice, "this format leaves out %s", omissions.list);
    }
    notice_join(notice, &omissions.remarks);
}

bool export_scene(Scene *scene, const char *path, Progress *progress, Notice *notice,
                  Error *error) {
    const Exporter *exporter = export_find(path, error);
    if (!exporter) {
        return false;
    }
    FileWriter writer;
    if (!check_world(exporter, settings_world(&scene->settings), error) ||
        !file_begin(&writer, path, error)) {
        return FAIL_AT(error, "%s", path);
    }
    const ExportJob job = {scene,    path,   &writer, file_sink(&writer), shot_write_headless,
                           progress, notice, error};
    if (!file_end(&writer, exporter->write(&job) && check_size(path, &writer, error), error)) {
        return FAIL_AT(error, "%s", path);
    }
    note_what_it_holds(scene, exporter, notice);
    return true;
}
