#include "output/export.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

#include "base/text.h"
#include "format/models.h"
#include "format/pattern.h"
#include "format/puyo.h"
#include "format/scene_file.h"
#include "format/vox.h"
#include "output/tabletop.h"
#include "scene/save.h"

typedef struct Job {
    Scene *scene;
    const char *path;
    Sink sink;
    MapWriter *write_map;
    Progress *progress;
    Notice *notice;
    Error *error;
} Job;

// Counted from 0.
static int32_t choose_storey(const Job *job) {
    const Dungeon *dungeon = scene_dungeon(job->scene);
    const int32_t level = scene_exported_level(job->scene);
    if (dungeon->size.z > 1) {
        notice_add(job->notice, "wrote storey %d of %d; dungeon.level picks another", level + 1,
                   dungeon->size.z);
    }
    return level;
}

static bool write_map(const Job *job) {
    job->write_map(scene_dungeon(job->scene), choose_storey(job), job->sink, job->notice);
    return true;
}

static bool write_tabletop(const Job *job) {
    return tabletop_write(job->scene, choose_storey(job), job->sink, job->progress, job->notice,
                          job->error);
}

static bool write_rle(const Job *job) {
    rle_write(scene_life(job->scene), job->sink);
    return true;
}

static bool write_cells(const Job *job) {
    const bool fits = plaintext_check(scene_life(job->scene), job->notice, job->error);
    if (fits) {
        plaintext_write(scene_life(job->scene), job->sink);
    }
    return fits;
}

static bool write_puyo(const Job *job) {
    puyo_write(&scene_game(job->scene)->field, job->sink);
    return true;
}

static bool write_glb(const Job *job) {
    Model model = {0};
    const bool is_good = scene_model(job->scene, &model, job->progress, job->error);
    if (is_good) {
        glb_write(&model, job->sink);
    }
    model_free(&model);
    return is_good;
}

// OBJ would read a blank or a # as the end of the name. A name that had any gets a tag, so that it
// is not another model's.
static void name_materials(const char *model, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%.*s", (int)(strlen(model) - strlen(".obj")), model);
    char *name = path + (path_name(path) - path);
    const unsigned tag = (uint16_t)XXH3_64bits(name, strlen(name));
    bool is_changed = false;
    for (char *at = name; *at; at++) {
        const bool ends_it = isspace((unsigned char)*at) || *at == '#';
        *at = ends_it ? '_' : *at;
        is_changed |= ends_it;
    }
    if (is_changed) {
        text_append(path, PATH_SIZE, "-%04x", tag);
    }
    text_append(path, PATH_SIZE, ".mtl");
}

static bool write_obj(const Job *job) {
    char path[PATH_SIZE];
    name_materials(job->path, path);
    Model model = {0};
    FileWriter materials;
    bool is_good = scene_model(job->scene, &model, job->progress, job->error) &&
                   (file_begin(&materials, path, job->error) || FAIL_AT(job->error, "%s", path));
    if (is_good) {
        obj_write(&model, path_name(path), job->sink);
        mtl_write(&model, file_sink(&materials));
        is_good = file_end(&materials, file_sink_is_good(job->sink, job->error), job->error);
    }
    model_free(&model);
    return is_good;
}

static bool write_vox(const Job *job) {
    BlockLooks looks;
    BlockStore *store = scene_voxels(job->scene, &looks, job->error);
    const bool is_good = store && vox_write(store, &looks, job->sink, job->error);
    if (is_good && scene_dungeon(job->scene)) {
        choose_storey(job);
    }
    store_destroy(store);
    return is_good;
}

static bool write_parameters(const Job *job) {
    Settings settings = settings_copy(scene_settings(job->scene));
    if (settings.file[0] && settings.save[0]) {
        notice_add(job->notice, "it needs the file %s beside it, which only the save holds",
                   settings.file);
    } else if (settings.file[0]) {
        path_relative_to(scene_settings(job->scene)->file, job->path, settings.file);
    }
    if (scene_is_edited(job->scene) || settings.save[0]) {
        notice_add(job->notice, "it holds parameters only; a .dio keeps edits too");
    }
    Assignment *assignments = settings_list(&settings);
    scene_file_write(assignments, settings_param, job->sink);
    assignments_free(&assignments);
    settings_free(&settings);
    return true;
}

static bool write_save(const Job *job) {
    return save_write(job->scene, job->sink, job->error);
}

typedef struct Exporter {
    const char *extension;
    unsigned worlds;
    const char *needs; // those worlds, in words
    bool (*write)(const Job *job);
    MapWriter *write_map;
} Exporter;

static const Exporter EXPORTERS[] = {
    {"dio", WORLDS_ALL, NULL, write_save},
    {"json", WORLDS_ALL, NULL, write_parameters},
    {"glb", WORLDS_ALL, NULL, write_glb},
    {"obj", WORLDS_ALL, NULL, write_obj},
    {"vox", WORLDS_DUNGEON | WORLDS_LIFE | 1 << WORLD_CUBE | 1 << WORLD_SPACE,
     "cubes, a dungeon or Life", write_vox},
    {"dd2vtt", WORLDS_DUNGEON, "a dungeon", write_tabletop},
    {"txt", WORLDS_DUNGEON, "a dungeon", write_map, text_map_write},
    {"map", WORLDS_DUNGEON, "a dungeon", write_map, moving_ai_write},
    {"tmj", WORLDS_DUNGEON, "a dungeon", write_map, tmj_write},
    {"rle", WORLDS_LIFE, "Life in two dimensions", write_rle},
    {"cells", WORLDS_LIFE, "Life in two dimensions", write_cells},
    {"puyo", 1 << WORLD_PUYO, "Puyo", write_puyo},
};

const char *export_extension(World world, size_t index) {
    for (size_t i = 0; i < COUNT_OF(EXPORTERS); i++) {
        if ((EXPORTERS[i].worlds >> world & 1) && index-- == 0) {
            return EXPORTERS[i].extension;
        }
    }
    return NULL;
}

static const Exporter *find_exporter(const char *path, Error *error) {
    char extensions[128] = "";
    for (size_t i = 0; i < COUNT_OF(EXPORTERS); i++) {
        if (path_has_extension(path, EXPORTERS[i].extension)) {
            return &EXPORTERS[i];
        }
        text_append(extensions, sizeof extensions, "%s.%s",
                    i == 0                        ? ""
                    : i + 1 < COUNT_OF(EXPORTERS) ? ", "
                                                  : " or ",
                    EXPORTERS[i].extension);
    }
    error_set(error, "%s: the name must end in %s", path, extensions);
    return NULL;
}

bool export_check_path(const char *path, Error *error) {
    return find_exporter(path, error);
}

bool export_scene(Scene *scene, const char *path, Progress *progress, Notice *notice,
                  Error *error) {
    const Exporter *exporter = find_exporter(path, error);
    const World world = (World)scene_settings(scene)->world;
    if (!exporter) {
        return false;
    }
    if (!(exporter->worlds >> world & 1)) {
        return FAIL(error, "%s: only %s can be written as .%s, and this is a %s world", path,
                    exporter->needs, exporter->extension, world_name(world));
    }
    FileWriter writer;
    return (file_begin(&writer, path, error) &&
            file_end(&writer,
                     exporter->write(&(Job){scene, path, file_sink(&writer), exporter->write_map,
                                            progress, notice, error}),
                     error)) ||
           FAIL_AT(error, "%s", path);
}
