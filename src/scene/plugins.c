#include "scene/plugins.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

const char *MATERIAL_NAMES[] = {BLOCK_NAMES,
                                [BLOCK_BUILT_IN_COUNT + PLUGIN_MAX_MATERIALS] = nullptr};

static struct {
    DioramaMaterial material;
    char name[24];
} added[PLUGIN_MAX_MATERIALS];

int material_count(void) {
    int count = 0;
    while (MATERIAL_NAMES[count]) {
        count++;
    }
    return count;
}

const DioramaMaterial *plugin_material(int number) {
    return &added[number - BLOCK_BUILT_IN_COUNT].material;
}

static int find(const char *name) {
    for (int number = 0; name && MATERIAL_NAMES[number]; number++) {
        if (strcmp(MATERIAL_NAMES[number], name) == 0) {
            return number;
        }
    }
    return -1;
}

static int add(const DioramaMaterial *material) {
    const int number = material_count();
    const int slot = number - BLOCK_BUILT_IN_COUNT;
    const size_t length = material->name ? strspn(material->name, "abcdefghijklmnopqrstuvwxyz") : 0;
    if (slot == PLUGIN_MAX_MATERIALS || length == 0 || length >= sizeof added->name ||
        material->name[length] || find(material->name) >= 0) {
        return -1;
    }
    added[slot].material = *material;
    added[slot].material.glow = fminf(fmaxf(material->glow, 0), 8);
    MATERIAL_NAMES[number] = added[slot].material.name =
        memcpy(added[slot].name, material->name, length);
    return number;
}

static bool load(const char *path, Error *error) {
    char whole[PATH_SIZE]; // a bare name would be looked for among the system's libraries
    if (!realpath(path, whole)) {
        return FAIL(error, "%s", strerror(errno));
    }
    void *library = dlopen(whole, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        return FAIL(error, "it cannot be loaded as a plugin: %s", dlerror());
    }
    const int *version = dlsym(library, "diorama_plugin_version");
    if (version && *version != DIORAMA_PLUGIN_VERSION) {
        return FAIL(error,
                    "the plugin is for interface version %d, and this program has version %d",
                    *version, DIORAMA_PLUGIN_VERSION);
    }
    bool (*const start)(const DioramaRegistry *) =
        (bool (*)(const DioramaRegistry *))dlsym(library, "diorama_plugin_register");
    if (!version || !start) {
        return FAIL(error, "the plugin lacks the symbol diorama_plugin_%s",
                    version ? "register" : "version");
    }
    static const DioramaRegistry REGISTRY = {add, find};
    return start(&REGISTRY) ||
           FAIL(error, "the plugin failed to register its materials; is it loaded twice?");
}

static const char **paths; // stb_ds array

const char *plugin_path(int index) {
    return index < arrlen(paths) ? paths[index] : nullptr;
}

bool plugin_load(const char *path, Error *error) {
    arrput(paths, path);
    return load(path, error) || FAIL_AT(error, "%s", path);
}
