#include "runner/source.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "format/codec/scene_file.h"
#include "runner/save.h"
#include "scene/registry.h"

Source source_copy(const Source *source) {
    Source copy = *source;
    copy.overrides = assignments_copy(source->overrides);
    return copy;
}

void source_free(Source *source) {
    assignments_free(&source->overrides);
}

bool bundled_scene(size_t index, BundledScene *scene) {
    const EmbeddedFile *file = EMBEDDED_SCENES;
    for (; file->name && index > 0; index--) {
        file++;
    }
    if (file->name) { // each starts with a comment that says what it is
        const char *summary = (const char *)file->bytes.data + strlen("// ");
        snprintf(scene->name, sizeof scene->name, "%.*s", (int)strcspn(file->name, "."),
                 file->name);
        snprintf(scene->summary, sizeof scene->summary, "%.*s", (int)strcspn(summary, "\n"),
                 summary);
    }
    return file->name != nullptr;
}

static const EmbeddedFile *find_bundled(const char *name) {
    char file_name[64];
    snprintf(file_name, sizeof file_name, "%.40s.json", name);
    return embedded_find(EMBEDDED_SCENES, file_name);
}

bool is_bundled_scene(const char *name) {
    return find_bundled(name) != nullptr;
}

static bool fail_as_missing(const char *name, Error *error) {
    if (strpbrk(name, "./")) {
        return FAIL(error, "%s", strerror(errno));
    }
    if (is_bundled_scene(name)) {
        return FAIL(error, "--format is for files, and this is a bundled scene");
    }
    BundledScene scenes[64];
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(scenes) && bundled_scene(i, &scenes[i]); i++) {
        suggestion_offer(&suggestion, scenes[i].name);
    }
    return FAIL(error, "no such scene or file; did you mean '%s'?", suggestion.nearest);
}

static const Param *find_param(const char *name) {
    const size_t length = strlen(name);
    for (const SettingsGroup *group = registry_groups(); group->table; group++) {
        for (const Param *param = group->table->params;
             param < group->table->params + group->table->count; param++) {
            if (strncmp(param->name, name, length) == 0 &&
                (param->name[length] == '.' || !param->name[length])) {
                return param;
            }
        }
    }
    return nullptr;
}

static bool read_scene(Bytes bytes, Assignment **assignments, Error *error) {
    json_object *root = json_from_bytes(bytes, error);
    const bool is_good = root && scene_file_read(root, find_param, assignments, error);
    json_object_put(root);
    return is_good;
}

static void hold_ground(Settings *settings, uint8_t *ground) {
    blob_release(settings->contents);
    settings->contents =
        arrlen(ground) > 0 ? blob_create((Bytes){ground, arrlenu(ground)}) : nullptr;
    arrfree(ground);
}

static bool read_save(Bytes bytes, Settings *settings, Assignment **assignments, Error *error) {
    uint8_t *ground = nullptr;
    DioFile file;
    const bool is_good = dio_open(&file, bytes, error) &&
                         save_read_settings(&file, assignments, error) &&
                         save_read_ground(&file, &ground, error);
    hold_ground(settings, ground);
    return is_good;
}

// The assignments that a source stands for: a scene file's or a save's own, or the naming of a
// ground.
static bool gather(const Source *source, Settings *settings, Assignment **assignments,
                   Error *error) {
    if (is_bundled_scene(source->name) && !source->format[0]) {
        return read_scene(find_bundled(source->name)->bytes, assignments, error);
    }
    if (access(source->name, R_OK) != 0) {
        return fail_as_missing(source->name, error);
    }
    const Format *format = format_pick(source->format, source->name, error);
    if (format && format->world) {
        assignments_add(assignments, "ground.file", source->name);
        assignments_add(assignments, "ground.format", format->name);
        return true;
    }
    size_t size;
    uint8_t *data = format ? file_read(source->name, &size, error) : nullptr;
    settings->resumes = format && strcmp(format->name, "dio") == 0;
    snprintf(settings->save, sizeof settings->save, "%s", settings->resumes ? source->name : "");
    const bool is_good =
        data && (settings->resumes ? read_save((Bytes){data, size}, settings, assignments, error)
                                   : read_scene((Bytes){data, size}, assignments, error));
    free(data);
    return is_good;
}

// Takes a file that is held under this key out of the assignments.
static bool take_held(Assignment *own, const char *key, int megabytes, Blob **held, Error *error) {
    const char *value = assignments_find(own, key);
    if (!value) {
        return true;
    }
    uint8_t *bytes = nullptr;
    const bool is_good = scene_file_unpack(value, (size_t)megabytes << 20, &bytes, error) &&
                         (bytes || FAIL(error, "it holds no file"));
    *held = is_good ? blob_create((Bytes){bytes, arrlenu(bytes)}) : nullptr;
    arrfree(bytes);
    for (ptrdiff_t i = arrlen(own) - 1; i >= 0; i--) {
        if (strcmp(own[i].key, key) == 0) {
            free(own[i].key);
            free(own[i].value);
            arrdel(own, (size_t)i);
        }
    }
    return is_good || FAIL_AT(error, "%s", key);
}

static bool take_contents(Settings *settings, Assignment *own, Error *error) {
    if (!take_held(own, SCENE_FILE_REFERENCES, 3 * REFERENCES_MAX_MEGABYTES, &settings->references,
                   error)) {
        return false;
    }
    if (settings->resumes) {
        return true;
    }
    const char *name = assignments_find(own, "ground.file");
    return take_held(own, SCENE_FILE_CONTENTS, FILE_MAX_MEGABYTES, &settings->contents, error) &&
           (!settings->contents || (name && *name) ||
            FAIL(error, SCENE_FILE_CONTENTS " needs its file's name in ground.file"));
}

static bool apply(Settings *settings, const Assignment *assignments, Error *error) {
    for (ptrdiff_t i = 0; i < arrlen(assignments); i++) {
        if (!settings_set(settings, assignments[i].key, assignments[i].value, error)) {
            return false;
        }
    }
    return true;
}

static bool anchor_file(Settings *settings, const Source *source, Error *error) {
    const char *scene_path = source->name;
    if (!settings->file[0] || settings->save[0] || strcmp(settings->file, scene_path) == 0) {
        return true;
    }
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s",
             settings->file[0] == '/' ? 0 : (int)(path_name(scene_path) - scene_path), scene_path,
             settings->file);
    if (!settings->contents) {
        return settings_set(settings, "ground.file", path, error);
    }
    if (!assignments_find(source->overrides, "ground.file") && file_exists(path) &&
        !file_holds(path, blob_bytes(settings->contents))) {
        notice_add(&settings->notice,
                   "took its own copy of %s, from which the file of that name differs; to follow "
                   "the file, delete " SCENE_FILE_CONTENTS,
                   settings->file);
    }
    return true;
}

// Other files that a scene file names are counted from its folder too, unless it holds them.
static bool anchor_other_files(Settings *settings, const Source *source, const Assignment *own,
                               Error *error) {
    for (const Assignment *given = own; given < arrend(own) && !settings->resumes; given++) {
        const SettingsGroup *group;
        const Param *param = settings_find(given->key, &group);
        const char *file = param_file(param, group_settings(group, settings));
        Bytes held;
        if (!file || *file == '/' || settings_find_held(settings, file, &held)) {
            continue;
        }
        char path[2 * PATH_SIZE];
        snprintf(path, sizeof path, "%.*s%s", (int)(path_name(source->name) - source->name),
                 source->name, given->value);
        if (!settings_set(settings, given->key, path, error)) {
            return false;
        }
    }
    return true;
}

// A file that the user names is the one on disk, even if the scene file holds one of that name.
static bool free_named_files(Settings *settings, const Assignment *overrides, Error *error) {
    for (const Assignment *given = overrides; given < arrend(overrides); given++) {
        const SettingsGroup *group;
        const Param *param = settings_find(given->key, &group);
        const char *file = param_file(param, group_settings(group, settings));
        Bytes held;
        if (!file || !settings_find_held(settings, file, &held) || !file_exists(file)) {
            continue;
        }
        char path[2 * PATH_SIZE];
        snprintf(path, sizeof path, "./%s", file);
        if (!settings_set(settings, given->key, path, error)) {
            return false;
        }
    }
    return true;
}

// The first key that has no meaning for these settings, or null.
static const char *stray_key(const Settings *settings, const Assignment *assignments) {
    for (ptrdiff_t i = 0; i < arrlen(assignments); i++) {
        const SettingsGroup *group;
        settings_find(assignments[i].key, &group);
        if (!group_applies(group, settings)) {
            return assignments[i].key;
        }
    }
    return nullptr;
}

// The first that all the keys have a meaning in.
static bool guess_world(Settings *settings, const Assignment *own, Error *error) {
    for (settings->world = WORLD_AUTO + 1; registry_world(settings->world); settings->world++) {
        if (!stray_key(settings, own)) {
            return true;
        }
    }
    settings->world = WORLD_AUTO;
    return FAIL(error, "the keys belong to different kinds of world; set ground.kind");
}

static bool settle_world(Settings *settings, const Assignment *own, Error *error) {
    if (settings_are_generated(settings)) {
        return settings->world != WORLD_AUTO || guess_world(settings, own, error);
    }
    // A file that is held is never looked for on disk, not even to tell its format.
    const bool tells_format = settings->format[0] && strcasecmp(settings->format, "json") != 0;
    if (settings->save[0] && (!settings->contents || !tells_format)) {
        return FAIL(error, "the save is damaged");
    }
    if (settings->contents && !tells_format) {
        return FAIL(error, SCENE_FILE_CONTENTS " needs ground.format");
    }
    const Format *format = format_pick(settings->format, settings->file, error);
    if (!format) {
        return FAIL_AT(error, "%s", settings->file);
    }
    const int32_t usual = registry_world_number(format->world);
    if (settings->world == WORLD_AUTO) {
        settings->world = usual;
    }
    if (usual == WORLD_AUTO || (settings->world != usual &&
                                settings->world != registry_world_number(format->other_world))) {
        return FAIL(error, "ground.file: a %s file cannot be the ground where ground.kind is %s",
                    format->name, WORLD_NAMES[settings->world]);
    }
    snprintf(settings->format, sizeof settings->format, "%s", format->name);
    return true;
}

static bool check_keys(const Settings *settings, const Assignment *assignments, Error *error) {
    const char *key = stray_key(settings, assignments);
    return !key || FAIL(error, "%s does not apply to a %s world that is %s", key,
                        settings_world(settings)->name,
                        settings->file[0] ? "read from a file" : "generated");
}

static bool check_save_keys(const Assignment *overrides, Error *error) {
    for (ptrdiff_t i = 0; i < arrlen(overrides); i++) {
        if (settings_param(overrides[i].key)->effect == PARAM_REBUILDS) {
            return FAIL(error, "%s would start the world again, and a save goes on where it was",
                        overrides[i].key);
        }
    }
    return true;
}

// Each world is shown as suits it, unless the source says otherwise.
static void present_world(Settings *settings, const Assignment *own, const Assignment *overrides) {
    for (const ParamDefault *usual = settings_world(settings)->defaults; usual && usual->key;
         usual++) {
        Error error;
        if (!assignments_find(own, usual->key) && !assignments_find(overrides, usual->key)) {
            settings_set(settings, usual->key, usual->value, &error);
        }
    }
}

static const char *usual_value(const Settings *settings, const char *key) {
    for (const ParamDefault *usual = settings_world(settings)->defaults; usual && usual->key;
         usual++) {
        if (strcmp(usual->key, key) == 0) {
            return usual->value;
        }
    }
    return settings_param(key)->initial;
}

// A scene file that was exported names every key, so of a file's only those count that it changes.
static void list_given(Settings *settings, const Source *source, const Assignment *own) {
    const bool is_users_file =
        !settings->resumes && !(is_bundled_scene(source->name) && !source->format[0]);
    for (ptrdiff_t i = 0; is_users_file && i < arrlen(own); i++) {
        char *value = settings_text(settings, own[i].key);
        if (strcmp(value, usual_value(settings, own[i].key)) != 0) {
            assignments_add(&settings->given, own[i].key, "");
        }
        free(value);
    }
    for (ptrdiff_t i = 0; i < arrlen(source->overrides); i++) {
        assignments_add(&settings->given, source->overrides[i].key, "");
    }
}

bool source_resolve(const Source *source, Settings *settings, Error *error) {
    settings_init(settings);
    Assignment *own = nullptr;
    bool is_good = gather(source, settings, &own, error) && take_contents(settings, own, error) &&
                   apply(settings, own, error) && anchor_file(settings, source, error) &&
                   anchor_other_files(settings, source, own, error) &&
                   settle_world(settings, own, error) && check_keys(settings, own, error);
    if (assignments_find(source->overrides, "ground.file")) {
        hold_ground(settings, nullptr);
    }
    // An override may change the world, and what the scene said of the old one then falls away.
    is_good = is_good && apply(settings, source->overrides, error) &&
              (!settings->resumes || check_save_keys(source->overrides, error)) &&
              free_named_files(settings, source->overrides, error) &&
              settle_world(settings, source->overrides, error) &&
              check_keys(settings, source->overrides, error);
    if (is_good) {
        present_world(settings, own, source->overrides);
        list_given(settings, source, own);
    } else {
        settings_free(settings);
    }
    assignments_free(&own);
    return is_good || FAIL_AT(error, "%s", source->name);
}
