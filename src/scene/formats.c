#include "scene/formats.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/codec/json_lists.h"
#include "format/map/tiled.h"

// Ends with a NULL name.
static const Format FORMATS[] = {
    {"scene", NULL, "diorama", WORLD_AUTO, NULL},
    {"dio", "dio", NULL, WORLD_AUTO, NULL},
    {"txt", "txt", NULL, WORLD_DUNGEON, text_map_read},
    {"xsb", "xsb", NULL, WORLD_DUNGEON, sokoban_read},
    {"sok", "sok", NULL, WORLD_DUNGEON, sokoban_read},
    {"map", "map", NULL, WORLD_DUNGEON, moving_ai_read},
    {"watabou", NULL, "rects", WORLD_DUNGEON, watabou_read},
    {"donjon", NULL, "cell_bit", WORLD_DUNGEON, donjon_read},
    {"tmx", "tmx", NULL, WORLD_DUNGEON, tmx_read},
    {"tmj", "tmj", "layers", WORLD_DUNGEON, tmj_read},
    {"dd2vtt", "dd2vtt", "line_of_sight", WORLD_DUNGEON, vtt_read},
    {"uvtt", "uvtt", NULL, WORLD_DUNGEON, vtt_read},
    {"df2vtt", "df2vtt", NULL, WORLD_DUNGEON, vtt_read},
    {"vox", "vox", NULL, WORLD_CUBE, NULL},
    {"png", "png", NULL, WORLD_HEX, NULL},
    {"rle", "rle", NULL, WORLD_LIFE, NULL},
    {"cells", "cells", NULL, WORLD_LIFE, NULL},
    {"lif", "lif", NULL, WORLD_LIFE, NULL},
    {"life", "life", NULL, WORLD_LIFE, NULL},
    {"mc", "mc", NULL, WORLD_LIFE, NULL},
    {"gz", "gz", NULL, WORLD_LIFE, NULL},
    {"puyo", "puyo", NULL, WORLD_PUYO, NULL},
    {0},
};

static const Format *pick_by_keys(const char *path, Error *error) {
    size_t size;
    uint8_t *data = file_read(path, &size, error);
    JsonDocument document = {0};
    if (data) {
        json_document_open(&document, (Bytes){data, size}, TILED_OBJECTS, error);
    }
    const json_object *root = document.root;
    const Format *format = FORMATS;
    while (format->name && !(format->json_key && json_member(root, format->json_key))) {
        format++;
    }
    if (root && !format->name) {
        error_set(error,
                  "this JSON is not a Watabou, donjon, Tiled or VTT map, and a scene file needs "
                  "the key \"diorama\": 1");
    }
    json_document_close(&document);
    free(data);
    return format->name ? format : NULL;
}

static const Format *find(const char *name, const char *path) {
    for (const Format *format = FORMATS; format->name; format++) {
        if (*name ? strcasecmp(name + (*name == '.'), format->name) == 0
                  : format->extension && path_has_extension(path, format->extension)) {
            return format;
        }
    }
    return NULL;
}

const Format *format_pick(const char *name, const char *path, Error *error) {
    if (*name ? strcasecmp(name, "json") == 0 : path_has_extension(path, "json")) {
        return pick_by_keys(path, error);
    }
    const Format *found = find(name, path);
    if (!found) {
        char names[200] = "json";
        for (const Format *format = FORMATS; format->name; format++) {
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

bool format_heeds(const char *name, const char *key) {
    const Format *format = *name ? find(name, "") : NULL;
    MapReader *read = format ? format->read_map : NULL;
    const bool is_for_text = strstr("map.dialect map.legend map.level", key) != NULL;
    return is_for_text ? read == text_map_read || read == sokoban_read
                       : read == tmx_read || read == tmj_read;
}

bool format_is_known(const char *path) {
    return path_has_extension(path, "json") || find("", path);
}
