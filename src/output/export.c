#include "output/export.h"

static const struct {
    const char *extension;
    MapWriter *write;
} WRITERS[] = {{"txt", text_map_write}, {"map", moving_ai_write}, {"tmj", tmj_write}};

static MapWriter *writer_for(const char *path) {
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        if (path_has_extension(path, WRITERS[i].extension)) {
            return WRITERS[i].write;
        }
    }
    return NULL;
}

bool export_check_path(const char *path, Error *error) {
    return writer_for(path) || FAIL(error, "%s: the name must end in .txt, .map or .tmj", path);
}

bool export_scene(Scene *scene, const char *path, Notice *notice, Error *error) {
    const Dungeon *dungeon = scene_dungeon(scene);
    if (!export_check_path(path, error)) {
        return false;
    }
    if (!dungeon) {
        return FAIL(error, "%s: only a dungeon can be written as a map, and this is a %s world",
                    path, world_name((World)scene_settings(scene)->world));
    }
    const int32_t level = CLAMP(scene_settings(scene)->display.level, 1, dungeon->size.z);
    if (dungeon->size.z > 1) {
        notice_add(notice, "wrote storey %d of %d; dungeon.level picks another", level,
                   dungeon->size.z);
    }
    FileWriter writer;
    if (!file_begin(&writer, path, error)) {
        return FAIL_AT(error, "%s", path);
    }
    writer_for(path)(dungeon, level - 1, file_sink(&writer), notice);
    return file_commit(&writer, error) || FAIL_AT(error, "%s", path);
}
