#include "systems/dungeon/references.h"

#include <string.h>

#include "base/bundle.h"
#include "format/codec/scene_file.h"

// Only a plain file, since a pipe or a device could keep the reader waiting.
uint8_t *references_read_beside(const char *owner, const char *name, size_t most) {
    char folder[PATH_SIZE];
    char path[2 * PATH_SIZE];
    path_folder(owner, folder);
    const char *start = *name == '/' ? "" : folder;
    snprintf(path, sizeof path, "%s%s", start, name);
    for (char *slash = strchr(path + strlen(start), '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size > most) {
        return nullptr;
    }
    Error error;
    Bytes contents = {};
    contents.data = file_read(path, &contents.size, &error);
    uint8_t *copy = nullptr;
    if (contents.data) {
        sink_bytes(sink_to_array(&copy), contents.data, contents.size);
    }
    free((void *)contents.data);
    return copy;
}

// A map that is held in a save or a scene file has no folder, and so reaches nothing on disk.
static uint8_t *fetch(void *context, const char *name) {
    const Scene *scene = context;
    const size_t most = (size_t)REFERENCES_MAX_MEGABYTES << 20;
    const size_t room = most - MIN(arrlenu(scene->references), most);
    uint8_t *found = scene->settings.contents
                         ? nullptr
                         : references_read_beside(scene->settings.file, name, room);
    return found ? found : bundle_copy(blob_bytes(scene->settings.references), name);
}

static void keep(void *context, const char *name, Bytes contents) {
    bundle_add(&((Scene *)context)->references, name, contents);
}

MapFile scene_map_file(Scene *scene) {
    return (MapFile){scene->ground_file, fetch, keep, scene};
}
