// Reads Tiled's JSON maps.
#include <stdio.h>
#include <string.h>

#include "format/json_lists.h"
#include "format/tiled.h"

// `patch` is the layer itself, or one of its chunks.
static bool read_patch(TiledMap *map, const json_object *layer, const json_object *patch,
                       Error *error) {
    int32_t x = 0;
    int32_t y = 0;
    int32_t width;
    int32_t height;
    if ((patch != layer &&
         (!json_integer(patch, "x", &x, error) || !json_integer(patch, "y", &y, error))) ||
        !json_integer(patch, "width", &width, error) ||
        !json_integer(patch, "height", &height, error) ||
        !tiled_begin_patch(map, x, y, width, height, error)) {
        return false;
    }
    const json_object *data = json_member(patch, "data");
    for (size_t i = 0; i < json_length(data); i++) {
        const json_object *id = json_object_array_get_idx(data, i);
        if (!json_object_is_type(id, json_type_int)) {
            return FAIL(error, "data[%zu] is not a tile number", i);
        }
        tiled_add_tile(map, (uint64_t)json_object_get_int64(id));
    }
    char *text = (char *)json_text(patch, "data"); // only comma-separated text is cut up in place
    return (!*text ||
            tiled_add_text(map, text, "base64", json_text(layer, "compression"), error)) &&
           tiled_end_patch(map, error);
}

static bool read_tiles(TiledMap *map, const json_object *layer, Error *error) {
    tiled_begin_layer(map, json_text(layer, "name"));
    const json_object *chunks = json_member(layer, "chunks");
    for (size_t i = 0; i < json_length(chunks); i++) {
        if (!read_patch(map, layer, json_object_array_get_idx(chunks, i), error)) {
            return FAIL_AT(error, "chunks[%zu]", i);
        }
    }
    return chunks || read_patch(map, layer, layer, error);
}

static double number_or_zero(const json_object *object, const char *key) {
    double value;
    Error ignored;
    return json_number(object, key, &value, &ignored) ? value : 0;
}

// NULL if the owner has no such property.
static const json_object *find_property(const json_object *owner, const char *name) {
    const json_object *properties = json_member(owner, "properties");
    for (size_t i = 0; i < json_length(properties); i++) {
        const json_object *property = json_object_array_get_idx(properties, i);
        if (strcmp(json_text(property, "name"), name) == 0) {
            return property;
        }
    }
    return NULL;
}

static void read_object(void *map, const json_object *item) {
    TiledObject object = {.x = number_or_zero(item, "x"),
                          .y = number_or_zero(item, "y"),
                          .width = number_or_zero(item, "width"),
                          .height = number_or_zero(item, "height")};
    object.y -= json_member(item, "gid") ? object.height : 0; // a tile stands on its place
    snprintf(object.type, sizeof object.type, "%s%s", json_text(item, "type"),
             json_text(item, "class"));
    object.name = (char *)json_text(item, "name");
    const json_object *points = json_member(item, "polyline");
    if (json_length(points) > 0) {
        const json_object *last = json_object_array_get_idx(points, json_length(points) - 1);
        object.width = number_or_zero(last, "x");
        object.height = number_or_zero(last, "y");
        object.is_line = true;
    }
    object.key = (int32_t)number_or_zero(find_property(item, "key"), "value");
    tiled_add_object(map, &object);
}

static bool read_layers(TiledMap *map, JsonDocument *document, const json_object *parent,
                        Error *error) {
    const json_object *layers = json_member(parent, "layers");
    for (size_t i = 0; i < json_length(layers); i++) {
        const json_object *layer = json_object_array_get_idx(layers, i);
        const bool has_tiles = strcmp(json_text(layer, "type"), "tilelayer") == 0;
        if (!json_visit_list(document, json_member(layer, TILED_OBJECTS), read_object, map,
                             error) ||
            !(has_tiles ? read_tiles(map, layer, error)
                        : read_layers(map, document, layer, error))) {
            return FAIL_AT(error, "layer '%s'", json_text(layer, "name"));
        }
    }
    return true;
}

static bool read_map(TiledMap *map, JsonDocument *document, Error *error) {
    const json_object *root = document->root;
    map->title = text_plain_copy(json_text(find_property(root, TILED_TITLE), "value"));
    map->tile_width = number_or_zero(root, "tilewidth");
    map->tile_height = number_or_zero(root, "tileheight");
    return tiled_check_orientation(json_text(root, "orientation"), error) &&
           (json_object_get_boolean(json_member(root, "infinite")) ||
            (json_integer(root, "width", &map->width, error) &&
             json_integer(root, "height", &map->height, error))) &&
           read_layers(map, document, root, error);
}

Dungeon *tmj_read(Bytes bytes, const MapSettings *settings, Notice *notice, Error *error) {
    JsonDocument document;
    TiledMap map = {.settings = settings};
    const bool is_good = json_document_open(&document, bytes, TILED_OBJECTS, error) &&
                         read_map(&map, &document, error);
    json_document_close(&document);
    return tiled_finish(&map, is_good, notice, error);
}
