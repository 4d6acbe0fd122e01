#include "output/scene_export.h"

#include "format/codec/scene_file.h"
#include "output/side_file.h"

// As an stb_ds array; null if that could not be opened again.
static uint8_t *spell(const Scene *scene, const char *name, Bytes ground, Error *error) {
    Assignment *files = nullptr;
    if (ground.size > 0) {
        char *packed = scene_file_pack(ground);
        assignments_add(&files, SCENE_FILE_CONTENTS, packed);
        arrfree(packed);
    }
    scene_list_references(scene, &files);
    Settings named = settings_copy(scene_settings(scene));
    snprintf(named.file, sizeof named.file, "%s", name);
    Assignment *assignments = settings_list_to_keep(&named);
    uint8_t *text = nullptr;
    scene_file_write(assignments, settings_param, files, sink_to_array(&text));
    assignments_free(&files);
    assignments_free(&assignments);
    settings_free(&named);
    if (!json_check_limits((Bytes){text, arrlenu(text)}, error)) {
        arrfree(text);
    }
    return text;
}

static uint8_t *spell_with_ground_beside(const Scene *scene, const char *path, Notice *notice,
                                         Error *error) {
    const Settings *settings = scene_settings(scene);
    char wanted[PATH_SIZE];
    path_folder(path, wanted);
    text_append(wanted, sizeof wanted, "%s", path_name(settings->file));
    SideFile side = side_file_choose(wanted, scene_ground_file(scene), "", notice);
    uint8_t *text = spell(scene, path_name(side.path), (Bytes){}, error);
    if (!side_file_end(&side, text, error)) {
        arrfree(text);
    }
    notice_add(notice, "the ground is too large for a scene file to hold, so keep %s beside it",
               path_name(side.path));
    return text;
}

bool scene_export(const Scene *scene, const char *path, Sink sink, Notice *notice, Error *error) {
    const Settings *settings = scene_settings(scene);
    uint8_t *text = spell(scene, path_name(settings->file), scene_ground_file(scene), error);
    if (!text && settings->file[0]) {
        text = spell_with_ground_beside(scene, path, notice, error);
    }
    if (scene_is_edited(scene) || settings->save[0]) {
        notice_add(notice, "it holds parameters only; a .dio keeps edits too");
    }
    const bool is_good = text;
    sink_bytes(sink, text, arrlenu(text));
    arrfree(text);
    return is_good;
}
