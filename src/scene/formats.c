#include "scene/formats.h"

#include <string.h>
#include <strings.h>

#include "format/codec/json_lists.h"
#include "scene/registry.h"

const Format SCENE_FORMATS[] = {
    {"scene", nullptr, "a scene", .json_key = "diorama"},
    {"dio", "dio", "a save"},
    {},
};

static const char *key_of_long_lists(void) {
    for (const Format *format = registry_formats(); format->name; format++) {
        if (format->long_lists) {
            return format->long_lists;
        }
    }
    return "";
}

static void refuse_json(Error *error) {
    char names[200] = "";
    for (const Format *format = registry_formats(); format->name; format++) {
        if (format->json_name) {
            text_append_item(names, sizeof names, format->json_name);
        }
    }
    text_end_list(names, sizeof names, "or");
    error_set(error, "this JSON is not a %s map, and a scene file needs the key \"diorama\": 1",
              names);
}

static const Format *pick_by_keys(const char *path, Error *error) {
    size_t size;
    uint8_t *data = file_read(path, &size, error);
    JsonDocument document = {};
    if (data) {
        json_document_open(&document, (Bytes){data, size}, key_of_long_lists(), error);
    }
    const json_object *root = document.root;
    const Format *format = registry_formats();
    while (format->name && !(format->json_key && json_member(root, format->json_key))) {
        format++;
    }
    if (root && !format->name) {
        refuse_json(error);
    }
    json_document_close(&document);
    free(data);
    return format->name ? format : nullptr;
}

static const Format *find(const char *name, const char *path) {
    for (const Format *format = registry_formats(); format->name; format++) {
        if (*name ? strcasecmp(name + (*name == '.'), format->name) == 0
                  : format->extension && path_has_extension(path, format->extension)) {
            return format;
        }
    }
    return nullptr;
}

const Format *format_pick(const char *name, const char *path, Error *error) {
    if (*name ? strcasecmp(name, "json") == 0 : path_has_extension(path, "json")) {
        return pick_by_keys(path, error);
    }
    const Format *found = find(name, path);
    if (!found) {
        char names[200] = "json";
        for (const Format *format = registry_formats(); format->name; format++) {
            text_append(names, sizeof names, ", %s", format->name);
        }
        if (*name) {
            error_set(error, "unknown format '%s'; the formats are %s", name, names);
        } else if (path_has_extension(path, "glb") || path_has_extension(path, "obj")) {
            error_set(error, "Diorama writes %s files, but cannot open them", strrchr(path, '.'));
        } else {
            error_set(error, "the extension names no format; give --format with one of %s", names);
        }
    }
    return found;
}

bool format_is_known(const char *path) {
    return path_has_extension(path, "json") || find("", path);
}
