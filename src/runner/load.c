#include "runner/load.h"

#include <string.h>

#include "runner/save.h"
#include "scene/system.h"

// The sections of a save that hold its state.
typedef struct Unpacked {
    uint8_t *contents[DIO_MAX_SECTIONS]; // stb_ds arrays
    Reader readers[DIO_MAX_SECTIONS];
    StoredPart *parts; // stb_ds array
} Unpacked;

// Version 1 does not tell where one system's state ends. So its parts share a reader, and each
// takes up where the last left off.
static void add_parts(Unpacked *unpacked, const DioFile *file, int index) {
    const DioEntry *entry = &file->entries[index];
    Reader *reader = &unpacked->readers[index];
    if (file->version == 1) {
        for (int i = 0; DIO_1_PARTS[i]; i++) {
            arrput(unpacked->parts, ((StoredPart){DIO_1_PARTS[i], 1, reader}));
        }
    } else {
        arrput(unpacked->parts, ((StoredPart){entry->name.text, entry->version, reader}));
    }
}

static bool unpack_state(Unpacked *unpacked, const DioFile *file, Error *error) {
    for (int i = 0; i < file->count; i++) {
        if (!save_section_holds_state(&file->entries[i])) {
            continue;
        }
        if (!dio_read(file, file->entries[i].name.text, &unpacked->contents[i], error)) {
            return false;
        }
        unpacked->readers[i] = (Reader){{unpacked->contents[i], arrlenu(unpacked->contents[i])}};
        add_parts(unpacked, file, i);
    }
    return true;
}

// A save's state was reached under its own rules. So they are put back, and the changes to them are
// made afterwards, as they would be to a running scene.
static bool hold_back_changes(Settings *settings, const DioFile *file, Command **changes,
                              Error *error) {
    Assignment *stored = nullptr;
    Assignment *wanted = settings_list_live(settings);
    bool is_good = save_read_settings(file, &stored, error);
    for (const Assignment *rule = wanted; is_good && rule < arrend(wanted); rule++) {
        const char *value = assignments_find(stored, rule->key);
        if (value && strcmp(value, rule->value) != 0) {
            arrput(*changes, command_to_set(rule->key, rule->value));
            is_good = settings_set(settings, rule->key, value, error);
        }
    }
    assignments_free(&stored);
    assignments_free(&wanted);
    return is_good;
}

static Scene *resume_from(Settings *settings, const DioFile *file, Progress *progress,
                          Error *error) {
    Command *changes = nullptr;
    Unpacked unpacked = {};
    Scene *scene = nullptr;
    if (hold_back_changes(settings, file, &changes, error) &&
        unpack_state(&unpacked, file, error)) {
        scene = scene_resume(settings, unpacked.parts, progress, error);
    }
    if (scene) {
        for (const Command *change = changes; change < arrend(changes); change++) {
            scene_submit(scene, change);
        }
        scene->is_edited = false;
    }
    for (int i = 0; i < file->count; i++) {
        arrfree(unpacked.contents[i]);
    }
    arrfree(unpacked.parts);
    arrfree(changes);
    return scene;
}

static Scene *resume(const Settings *wanted, Progress *progress, Error *error) {
    Settings settings = settings_copy(wanted);
    settings.save_stamp = file_stamp(settings.save);
    assignments_free(&settings.given);
    size_t size;
    uint8_t *data = file_read(settings.save, &size, error);
    DioFile file;
    Scene *scene = nullptr;
    if (data && dio_open(&file, (Bytes){data, size}, error)) {
        scene = resume_from(&settings, &file, progress, error);
    }
    if (scene) { // only now do the rules stand as they were given
        note_keys_unused_by_world(scene, wanted->given, &scene->notice);
    }
    free(data);
    settings_free(&settings);
    return scene;
}

Scene *scene_load(const Settings *settings, Progress *progress, Error *error) {
    Scene *scene = settings->resumes ? resume(settings, progress, error)
                                     : scene_create(settings, progress, error);
    if (!scene && settings_source_file(settings)[0]) {
        error_prefix(error, "%s", settings_source_file(settings));
    }
    return scene;
}
