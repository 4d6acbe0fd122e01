#include "output/export.h"

#include <string.h>

#include "base/file_writer.h"
#include "format/model/models.h"
#include "format/model/vox.h"
#include "format/pattern/pattern.h"
#include "format/pattern/puyo.h"
#include "output/obj_export.h"
#include "output/scene_export.h"
#include "runner/save.h"
#include "scene/formats.h"
#include "systems/dungeon/omissions.h"
#include "systems/dungeon/tabletop.h"

typedef struct Job {
    Scene *scene;
    const char *path;
    FileWriter *writer;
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
    const Dungeon *dungeon = scene_show_dungeon(job->scene, PURPOSE_MODEL, NULL);
    const int32_t level = choose_storey(job);
    if (dungeon_count_floor(dungeon, level) == 0) {
        return FAIL(job->error, "the players know nothing of storey %d", level + 1);
    }
    return job->write_map(dungeon, level, job->sink, job->notice, job->error);
}

static bool write_tabletop(const Job *job) {
    return tabletop_write(job->scene, choose_storey(job), job->sink, job->progress, job->notice,
                          job->error);
}

static bool write_rle(const Job *job) {
    const bool fits = rle_check(scene_life(job->scene), job->error);
    if (fits) {
        rle_write(scene_life(job->scene), job->sink);
    }
    return fits;
}

static bool write_cells(const Job *job) {
    const bool fits = plaintext_check(scene_life(job->scene), job->notice, job->error);
    if (fits) {
        plaintext_write(scene_life(job->scene), job->sink);
    }
    return fits;
}

static bool write_puyo(const Job *job) {
    const Game *game = scene_game(job->scene);
    puyo_write(&game->field, job->sink);
    if (game->pairs > 0) {
        notice_add(job->notice,
                   "it holds the field only; a .dio keeps the pairs and the score too");
    }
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

static bool write_obj(const Job *job) {
    Model model = {0};
    const bool is_good = scene_model(job->scene, &model, job->progress, job->error) &&
                         obj_export(&model, job->path, job->writer, job->notice, job->error);
    if (model.lights) {
        notice_add(job->notice, "this format leaves out the lights, which a .glb keeps");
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
    return scene_export(job->scene, job->path, job->sink, job->notice, job->error);
}

static bool write_save(const Job *job) {
    return save_write(job->scene, job->sink, job->error);
}

typedef struct Exporter {
    const char *extension;
    unsigned worlds;
    const char *needs; // those worlds, in words
    Use use;
    bool (*write)(const Job *job);
    unsigned omits;
    MapWriter *write_map;
} Exporter;

enum {
    OMITS_INHABITANTS = OMITS_TROLLS | OMITS_ROUTE | OMITS_GAUGES,
    OMITS_WORDS = OMITS_TITLE | OMITS_NOTES,
    OMITTED_BY_VOXELS = OMITS_INHABITANTS | OMITS_WORDS | OMITS_TAPS | OMITS_PLUGIN_LOGIC |
                        OMITS_LOCKS | OMITS_SMALL_PROPS | OMITS_TRAPS_AND_KEYS | OMITS_WAYS,
    OMITTED_BY_TABLETOPS =
        OMITS_TROLLS | OMITS_ROUTE | OMITS_WORDS | OMITS_LOCKS | OMITS_TRAPS_AND_KEYS,
    OMITTED_BY_MAPS = OMITS_INHABITANTS | OMITS_FLOOD | OMITS_TAPS | OMITS_HEIGHTS | OMITS_CURVES,
    OMITTED_BY_CELLS = OMITTED_BY_MAPS | OMITS_NOTES | OMITS_STAIRS | OMITS_COLUMNS | OMITS_TORCHES,
    OMITTED_BY_TEXT = OMITTED_BY_CELLS | OMITS_DOOR_KINDS,
    OMITTED_BY_MOVING_AI = OMITTED_BY_CELLS | OMITS_TITLE | OMITS_DOORS | OMITS_FURNITURE |
                           OMITS_SMALL_PROPS | OMITS_TRAPS_AND_KEYS | OMITS_WAYS,
};

static const Exporter EXPORTERS[] = {
    {"dio", WORLDS_ALL, NULL, USE_SETTINGS, write_save},
    {"json", WORLDS_ALL, NULL, USE_SETTINGS, write_parameters},
    {"glb", WORLDS_ALL, NULL, USE_MESH, write_glb, OMITS_WORDS},
    {"obj", WORLDS_ALL, NULL, USE_MESH, write_obj, OMITS_WORDS},
    {"vox", WORLDS_DUNGEON | WORLDS_LIFE | 1 << WORLD_CUBE | 1 << WORLD_SPACE,
     "cubes, a dungeon or Life", USE_VOXELS, write_vox, OMITTED_BY_VOXELS},
    {"dd2vtt", WORLDS_DUNGEON, "a dungeon", USE_TABLETOP, write_tabletop, OMITTED_BY_TABLETOPS},
    {"txt", WORLDS_DUNGEON, "a dungeon", USE_CELLS, write_map, OMITTED_BY_TEXT, text_map_write},
    {"map", WORLDS_DUNGEON, "a dungeon", USE_CELLS, write_map, OMITTED_BY_MOVING_AI,
     moving_ai_write},
    {"tmj", WORLDS_DUNGEON, "a dungeon", USE_CELLS, write_map, OMITTED_BY_MAPS, tmj_write},
    {"rle", WORLDS_LIFE, "Life in two dimensions", USE_CELLS, write_rle},
    {"cells", WORLDS_LIFE, "Life in two dimensions", USE_CELLS, write_cells},
    {"puyo", 1 << WORLD_PUYO, "Puyo", USE_CELLS, write_puyo},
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

Use export_use(const char *path, Error *error) {
    const Exporter *exporter = find_exporter(path, error);
    return exporter ? exporter->use : 0;
}

bool export_shows_ticks(const Scene *scene, const char *path) {
    Error error;
    const Exporter *exporter = find_exporter(path, &error);
    if (!exporter || exporter->write == write_parameters || exporter->write_map) {
        return false;
    }
    const bool shows_only_water = exporter->use & (USE_TABLETOP | USE_VOXELS);
    return !scene_dungeon(scene) || !shows_only_water || scene_inhabitants(scene).has_flood;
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
    if (exporter->omits) {
        note_omissions(scene,
                       scene_dungeon(scene) ? scene_show_dungeon(scene, PURPOSE_MODEL, NULL) : NULL,
                       exporter->omits, notice);
    }
    if (exporter->use == USE_SETTINGS && scene_dungeon(scene) &&
        scene_settings(scene)->display.for_players) {
        notice_add(notice, "it holds the whole dungeon with its secrets, so it is not for players");
    }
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
    if (!file_begin(&writer, path, error)) {
        return FAIL_AT(error, "%s", path);
    }
    const Job job = {scene,    path,   &writer, file_sink(&writer), exporter->write_map,
                     progress, notice, error};
    if (!file_end(&writer, exporter->write(&job) && check_size(path, &writer, error), error)) {
        return FAIL_AT(error, "%s", path);
    }
    note_what_it_holds(scene, exporter, notice);
    return true;
}
