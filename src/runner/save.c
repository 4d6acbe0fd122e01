#include "runner/save.h"

#include <string.h>

#include "scene/plugins.h"

enum { MOST_SETTINGS_MEGABYTES = 32, OWN_SECTIONS_VERSION = 1 };

static void write_text(Sink sink, const char *text) {
    sink_bytes(sink, text, strlen(text) + 1);
}

static void write_settings(const void *scene, Sink sink) {
    Assignment *assignments = settings_list_to_keep(scene_settings(scene));
    scene_list_references(scene, &assignments);
    for (ptrdiff_t i = 0; i < arrlen(assignments); i++) {
        write_text(sink, assignments[i].key);
        write_text(sink, assignments[i].value);
    }
    assignments_free(&assignments);
}

static void write_materials(const void *scene, Sink sink) {
    if (settings_world(scene_settings(scene))->is_of_blocks) {
        for (int number = BLOCK_BUILT_IN_COUNT; number < material_count(); number++) {
            write_text(sink, MATERIAL_NAMES[number]);
        }
    }
}

bool save_write(const Scene *scene, Sink sink, Error *error) {
    DioSection *sections = nullptr;
    const Packed settings = pack(write_settings, scene, PACK_SMALL);
    dio_add(&sections, DIO_SETTINGS, OWN_SECTIONS_VERSION, settings);
    dio_add(&sections, DIO_MATERIALS, OWN_SECTIONS_VERSION,
            pack(write_materials, scene, PACK_SMALL));
    dio_add(&sections, DIO_GROUND, OWN_SECTIONS_VERSION,
            pack_bytes(scene_ground_file(scene), PACK_SMALL));
    scene_pack_parts(scene, &sections);
    const bool is_good = (settings.size >> 20 < MOST_SETTINGS_MEGABYTES ||
                          FAIL(error, "the settings are past the limit of %d MiB for a save",
                               MOST_SETTINGS_MEGABYTES)) &&
                         dio_write(sections, (size_t)FILE_MAX_MEGABYTES << 20, sink, error);
    dio_free(&sections);
    return is_good;
}

bool save_section_holds_state(const DioEntry *entry) {
    const char *name = entry->name.text;
    return strcmp(name, DIO_SETTINGS) != 0 && strcmp(name, DIO_MATERIALS) != 0 &&
           strcmp(name, DIO_GROUND) != 0;
}

// A section of texts that each end with a zero, as an stb_ds array.
static bool read_texts(const DioFile *file, const char *section, uint8_t **texts, Error *error) {
    return dio_read(file, section, texts, error) &&
           (arrlen(*texts) == 0 ||
            (arrlast(*texts) == '\0' && arrlen(*texts) >> 20 < MOST_SETTINGS_MEGABYTES) ||
            FAIL(error, "the save is damaged"));
}

static const char *next_text(const char *text) {
    return text + strlen(text) + 1;
}

static bool check_materials(const char *name, const char *end, Error *error) {
    for (int number = BLOCK_BUILT_IN_COUNT; name < end; name = next_text(name), number++) {
        if (number >= material_count() || strcmp(MATERIAL_NAMES[number], name) != 0) {
            return FAIL(error,
                        "the save needs the material '%.24s'; give the same --plugin options, in "
                        "the same order",
                        name);
        }
    }
    return true;
}

bool save_read_ground(const DioFile *file, uint8_t **ground, Error *error) {
    return dio_read(file, DIO_GROUND, ground, error) &&
           (arrlenu(*ground) <= (size_t)FILE_MAX_MEGABYTES << 20 ||
            FAIL(error, "the save is damaged"));
}

static bool check_own_versions(const DioFile *file, Error *error) {
    for (const DioEntry *entry = file->entries; entry < file->entries + file->count; entry++) {
        if (!save_section_holds_state(entry) &&
            !dio_check_version(entry->name.text, entry->version, OWN_SECTIONS_VERSION, error)) {
            return false;
        }
    }
    return true;
}

bool save_read_settings(const DioFile *file, Assignment **assignments, Error *error) {
    enum { MOST_KEYS = 1000 };
    uint8_t *texts = nullptr;
    uint8_t *names = nullptr;
    const bool is_good = check_own_versions(file, error) &&
                         read_texts(file, DIO_SETTINGS, &texts, error) &&
                         read_texts(file, DIO_MATERIALS, &names, error) &&
                         check_materials((const char *)names, (const char *)arrend(names), error);
    const char *end = is_good ? (const char *)arrend(texts) : nullptr;
    for (const char *key = (const char *)texts;
         is_good && key < end && next_text(key) < end && arrlen(*assignments) < MOST_KEYS;
         key = next_text(next_text(key))) {
        assignments_add(assignments, key, next_text(key));
    }
    arrfree(texts);
    arrfree(names);
    return is_good;
}
