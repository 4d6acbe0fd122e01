#include "output/export.h"

#include "format/pattern.h"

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

static bool is_pattern_path(const char *path) {
    return path_has_extension(path, "rle") || path_has_extension(path, "cells");
}

bool export_check_path(const char *path, Error *error) {
    return writer_for(path) || is_pattern_path(path) ||
           FAIL(error, "%s: the name must end in .txt, .map, .tmj, .rle or .cells", path);
}

static bool export_pattern(const Life *life, const char *path, Notice *notice, Error *error) {
    const bool is_plain = path_has_extension(path, "cells");
    FileWriter writer;
    if (!life) {
        return FAIL(error, "only Life in two dimensions can be written as a pattern");
    }
    if ((is_plain && !plaintext_check(life, notice, error)) || !file_begin(&writer, path, error)) {
        return false;
    }
    (is_plain ? plaintext_write : rle_write)(life, file_sink(&writer));
    return file_commit(&writer, error);
}

bool export_scene(Scene *scene, const char *path, Notice *notice, Error *error) {
    const Dungeon *dungeon = scene_dungeon(scene);
    if (!export_check_path(path, error)) {
        return false;
    }
    if (is_pattern_path(path)) {
        return export_pattern(scene_life(scene), path, notice, error) || FAIL_AT(error, "%s", path);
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
