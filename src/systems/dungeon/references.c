// A bundle is, for each file, its name and its contents, each after its length.
#include "systems/dungeon/references.h"

#include <string.h>

#include "format/codec/scene_file.h"

static uint8_t *copy_of(Bytes bytes) {
    uint8_t *copy = NULL;
    sink_bytes(sink_to_array(&copy), bytes.data, bytes.size);
    return copy;
}

static uint8_t *find_in_bundle(Bytes bundle, const char *name) {
    for (Reader reader = {bundle, false}; reader.rest.size > 0 && !reader.failed;) {
        const Bytes stored = reader_take(&reader, reader_u32(&reader));
        const Bytes contents = reader_take(&reader, reader_u32(&reader));
        if (!reader.failed && stored.size == strlen(name) &&
            memcmp(stored.data, name, stored.size) == 0) {
            return copy_of(contents);
        }
    }
    return NULL;
}

// Only a plain file, since a pipe or a device could keep the reader waiting.
static uint8_t *find_on_disk(const Scene *scene, const char *name) {
    char folder[PATH_SIZE];
    char path[2 * PATH_SIZE];
    path_folder(scene->settings.file, folder);
    const char *start = *name == '/' ? "" : folder;
    snprintf(path, sizeof path, "%s%s", start, name);
    for (char *slash = strchr(path + strlen(start), '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    struct stat status;
    const size_t room = ((size_t)REFERENCES_MAX_MEGABYTES << 20) -
                        MIN(arrlenu(scene->references), (size_t)REFERENCES_MAX_MEGABYTES << 20);
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size > room) {
        return NULL;
    }
    Error error;
    Bytes contents = {0};
    contents.data = file_read(path, &contents.size, &error);
    uint8_t *copy = contents.data ? copy_of(contents) : NULL;
    free((void *)contents.data);
    return copy;
}

// A map that is held in a save or a scene file has no folder, and so reaches nothing on disk.
static uint8_t *fetch(void *context, const char *name) {
    const Scene *scene = context;
    uint8_t *found = scene->settings.contents ? NULL : find_on_disk(scene, name);
    return found ? found : find_in_bundle(blob_bytes(scene->settings.references), name);
}

static void keep(void *context, const char *name, Bytes contents) {
    Scene *scene = context;
    const Sink sink = sink_to_array(&scene->references);
    sink_counted_text(sink, name);
    sink_u32(sink, (uint32_t)contents.size);
    sink_bytes(sink, contents.data, contents.size);
}

MapFile scene_map_file(Scene *scene) {
    return (MapFile){scene->ground_file, fetch, keep, scene};
}
