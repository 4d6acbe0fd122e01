#include <endian.h>
#include <string.h>

#include "base/memory.h"
#include "format/codec/json.h"
#include "format/model/models.h"
#include <stdio.h>

static_assert(BYTE_ORDER == LITTLE_ENDIAN, "vertices are written as they lie in memory");

enum {
    LINES = 1,
    TRIANGLES = 4,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963
};
#define LIGHTS "KHR_lights_punctual"
constexpr double TORCH_CANDELA = 5.0;

static json_object *append(json_object *root, const char *list) {
    json_object *item = json_object_new_object();
    json_object_array_add(
        json_member(root, list) ? json_member(root, list) : json_put_array(root, list), item);
    return item;
}

static int64_t last_of(const json_object *root, const char *list) {
    return (int64_t)json_length(json_member(root, list)) - 1;
}

static void put_floats(json_object *object, const char *key, const float *values, int count) {
    json_object *array = json_put_array(object, key);
    for (int i = 0; i < count; i++) {
        json_object_array_add(array, json_object_new_double(values[i]));
    }
}

static void add_material(json_object *root, const Paint *paint) {
    json_object *material = append(root, "materials");
    char name[16];
    snprintf(name, sizeof name, "%06x", colour_to_srgb(paint->colour));
    json_put_text(material, "name", name);
    json_object *surface = json_put_object(material, "pbrMetallicRoughness");
    put_floats(surface, "baseColorFactor",
               (float[]){paint->colour[0], paint->colour[1], paint->colour[2], paint->opacity}, 4);
    json_put_integer(surface, "metallicFactor", 0);
    json_put_number(surface, "roughnessFactor", paint->roughness);
    const float glow = fminf(paint->glow, 1);
    if (glow > 0) {
        put_floats(
            material, "emissiveFactor",
            (float[]){glow * paint->colour[0], glow * paint->colour[1], glow * paint->colour[2]},
            3);
    }
    if (paint->opacity < 1) {
        json_put_text(material, "alphaMode", "BLEND");
    }
}

static size_t index_size(const Primitive *primitive) {
    return arrlen(primitive->vertices) < UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static json_object *add_view(json_object *root, size_t *offset, size_t size, int target) {
    json_object *view = append(root, "bufferViews");
    json_put_integer(view, "buffer", 0);
    json_put_integer(view, "byteOffset", (int64_t)*offset);
    json_put_integer(view, "byteLength", (int64_t)size);
    json_put_integer(view, "target", target);
    *offset += padded(size);
    return view;
}

// Into the last view. `user` gets its number under `key`.
static json_object *add_accessor(json_object *root, json_object *user, const char *key, int type,
                                 ptrdiff_t count) {
    json_object *accessor = append(root, "accessors");
    json_put_integer(user, key, last_of(root, "accessors"));
    json_put_integer(accessor, "bufferView", last_of(root, "bufferViews"));
    json_put_integer(accessor, "componentType", type);
    json_put_integer(accessor, "count", count);
    json_put_text(accessor, "type", type == FLOAT ? "VEC3" : "SCALAR");
    return accessor;
}

static void put_bounds(json_object *accessor, const ModelVertex *vertices) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (const ModelVertex *vertex = vertices; vertex < arrend(vertices); vertex++) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], vertex->position[axis]);
            high[axis] = MAX(high[axis], vertex->position[axis]);
        }
    }
    put_floats(accessor, "min", low, 3);
    put_floats(accessor, "max", high, 3);
}

static void add_primitive(json_object *root, json_object *mesh, const Primitive *primitive,
                          size_t *offset) {
    json_object *entry = append(mesh, "primitives");
    json_object *attributes = json_put_object(entry, "attributes");
    const ptrdiff_t count = arrlen(primitive->vertices);
    json_put_integer(add_view(root, offset, (size_t)count * sizeof(ModelVertex), VERTEX_BUFFER),
                     "byteStride", sizeof(ModelVertex));
    put_bounds(add_accessor(root, attributes, "POSITION", FLOAT, count), primitive->vertices);
    json_put_integer(add_accessor(root, attributes, "NORMAL", FLOAT, count), "byteOffset",
                     offsetof(ModelVertex, normal));
    add_view(root, offset, arrlenu(primitive->indices) * index_size(primitive), INDEX_BUFFER);
    add_accessor(root, entry, "indices",
                 index_size(primitive) == sizeof(uint16_t) ? UNSIGNED_SHORT : UNSIGNED_INT,
                 arrlen(primitive->indices));
    json_put_integer(entry, "material", primitive->paint);
    json_put_integer(entry, "mode", primitive->is_lines ? LINES : TRIANGLES);
}

static json_object *add_node(json_object *root, json_object *parent, const char *name) {
    json_object *node = append(root, "nodes");
    json_put_text(node, "name", name);
    json_object_array_add(parent, json_object_new_int64(last_of(root, "nodes")));
    return node;
}

static json_object *add_light_node(json_object *root, json_object *parent, const char *name,
                                   int64_t light) {
    json_object *node = add_node(root, parent, name);
    json_put_integer(json_put_object(json_put_object(node, "extensions"), LIGHTS), "light", light);
    return node;
}

// Viewers switch their own lamps off for a file that has lights, so it brings daylight too. Its
// lamps stand in the sky above the others, as VTK shines even these from where they are.
static void add_daylight(json_object *root, json_object *definitions, json_object *parent,
                         Box lit) {
    static const struct {
        const char *name;
        float yaw, pitch; // in radians
        float colour[3], lux;
    } LAMPS[] = {{"sun", -0.7F, 0.8F, {1, 0.93F, 0.8F}, 2.6F},
                 {"sky", 2.0F, 0.7F, {0.7F, 0.8F, 1}, 1.4F}};
    for (size_t i = 0; i < COUNT_OF(LAMPS); i++) {
        json_object *light = append(definitions, "lights");
        json_put_text(light, "type", "directional");
        put_floats(light, "color", LAMPS[i].colour, 3);
        json_put_number(light, "intensity", LAMPS[i].lux);
        const float turn[] = {sinf(LAMPS[i].yaw / 2), cosf(LAMPS[i].yaw / 2)};
        const float tilt[] = {-sinf(LAMPS[i].pitch / 2), cosf(LAMPS[i].pitch / 2)};
        json_object *node =
            add_light_node(root, parent, LAMPS[i].name, last_of(definitions, "lights"));
        put_floats(
            node, "rotation",
            (float[]){turn[1] * tilt[0], turn[0] * tilt[1], -turn[0] * tilt[0], turn[1] * tilt[1]},
            4);
        const Point back = {sinf(LAMPS[i].yaw) * cosf(LAMPS[i].pitch), sinf(LAMPS[i].pitch),
                            cosf(LAMPS[i].yaw) * cosf(LAMPS[i].pitch)};
        const Point at = point_along(box_centre(lit), back, box_diagonal(lit) + 30);
        put_floats(node, "translation", (float[]){(float)at.x, (float)at.y, (float)at.z}, 3);
    }
}

// A dungeon's lights are all alike, so they share one definition.
static void add_lights(json_object *root, json_object *scene_nodes, const ModelLight *lights) {
    json_object_array_add(json_put_array(root, "extensionsUsed"), json_object_new_string(LIGHTS));
    json_object *definitions = json_put_object(json_put_object(root, "extensions"), LIGHTS);
    json_object *light = append(definitions, "lights");
    json_put_text(light, "type", "point");
    put_floats(light, "color", lights->colour, 3);
    json_put_number(light, "intensity", TORCH_CANDELA);
    json_put_number(light, "range", lights->range);
    json_object *children = json_put_array(add_node(root, scene_nodes, "lights"), "children");
    Box lit = BOX_EMPTY;
    for (ptrdiff_t i = 0; i < arrlen(lights); i++) {
        const Point at = {lights[i].position[0], lights[i].position[1], lights[i].position[2]};
        lit = box_union(lit, (Box){at, at});
        char name[32];
        snprintf(name, sizeof name, "light %td", i + 1);
        put_floats(add_light_node(root, children, name, 0), "translation", lights[i].position, 3);
    }
    add_daylight(root, definitions, children, lit);
}

static json_object *describe(const Model *model, size_t *buffer_size) {
    json_object *root = json_object_new_object();
    json_object *asset = json_put_object(root, "asset");
    json_put_text(asset, "version", "2.0");
    json_put_text(asset, "generator", "Diorama");
    json_put_integer(root, "scene", 0);
    json_object *scene_nodes = json_put_array(append(root, "scenes"), "nodes");
    for (ptrdiff_t i = 0; i < arrlen(model->paints); i++) {
        add_material(root, &model->paints[i]);
    }
    json_object *mesh = nullptr;
    for (const Primitive *primitive = model->primitives; primitive < arrend(model->primitives);
         primitive++) {
        if (strcmp(json_text(mesh, "name"), primitive->part) != 0) {
            mesh = append(root, "meshes");
            json_put_text(mesh, "name", primitive->part);
            json_put_integer(add_node(root, scene_nodes, primitive->part), "mesh",
                             last_of(root, "meshes"));
        }
        add_primitive(root, mesh, primitive, buffer_size);
    }
    if (arrlen(model->lights) > 0) {
        add_lights(root, scene_nodes, model->lights);
    }
    json_put_integer(append(root, "buffers"), "byteLength", (int64_t)*buffer_size);
    return root;
}

static void write_primitive(const Primitive *primitive, Sink sink) {
    const size_t count = arrlenu(primitive->indices);
    sink_bytes(sink, primitive->vertices, arrlenu(primitive->vertices) * sizeof(ModelVertex));
    if (index_size(primitive) == sizeof(uint32_t)) {
        sink_bytes(sink, primitive->indices, count * sizeof(uint32_t));
        return;
    }
    uint16_t *narrow = NEW_ARRAY(uint16_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        narrow[i] = (uint16_t)primitive->indices[i];
    }
    sink_bytes(sink, narrow, padded(count * sizeof *narrow));
    free(narrow);
}

void glb_write(const Model *model, Sink sink) {
    size_t buffer_size = 0;
    json_object *root = describe(model, &buffer_size);
    const char *text =
        memory_checked((void *)json_object_to_json_string_ext(root, JSON_C_TO_STRING_PLAIN));
    const size_t length = strlen(text);
    sink_bytes(sink, "glTF", 4);
    sink_u32(sink, 2);
    sink_u32(sink, (uint32_t)(12 + 8 + padded(length) + 8 + buffer_size));
    sink_u32(sink, (uint32_t)padded(length));
    sink_bytes(sink, "JSON", 4);
    sink_bytes(sink, text, length);
    sink_bytes(sink, "   ", padded(length) - length);
    sink_u32(sink, (uint32_t)buffer_size);
    sink_bytes(sink, "BIN", 4);
    for (ptrdiff_t i = 0; i < arrlen(model->primitives); i++) {
        write_primitive(&model->primitives[i], sink);
    }
    json_object_put(root);
}
