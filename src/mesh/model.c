#include "mesh/model.h"

#include <string.h>

#include "mesh/weld.h"

typedef struct Face {
    uint32_t corners[4]; // in the weld, anticlockwise
    int8_t normals[4][3];
    int32_t primitive; // -1 once it is found to be hidden
    bool conforms;     // known to have no T junction
    bool is_exposed;   // known to have no face against it
} Face;

typedef struct Modeller {
    Model *model;
    const Stage *stage;
    Point origin;
    Weld weld;
    Face *faces;
    uint32_t figures; // so far
} Modeller;

bool model_refuse_size(Error *error) {
    return FAIL(error, "the scene is past the limit of %d faces for a mesh", MODEL_MAX_QUADS);
}

void model_free(Model *model) {
    for (ptrdiff_t i = 0; i < arrlen(model->primitives); i++) {
        arrfree(model->primitives[i].vertices);
        arrfree(model->primitives[i].indices);
    }
    arrfree(model->primitives);
    arrfree(model->paints);
    arrfree(model->lights);
}

// Flat meshes that move, blobs and painted plans are only shading.
static bool is_modelled(const Mesh *mesh) {
    return mesh->surface != SURFACE_BLOB && mesh->surface != SURFACE_PAINTED &&
           !(mesh->surface == SURFACE_TORCHLIT && mesh->moves);
}

static Paint paint_of(const Material *material, Surface surface, bool is_top) {
    const bool is_water = surface == SURFACE_WATER || surface == SURFACE_FLOW;
    const bool is_unlit = surface == SURFACE_UNLIT || surface == SURFACE_LINES;
    const float *colour = is_top && material->covered > 0 ? material->cover : material->colour;
    Paint paint = {{},
                   is_water                   ? 0.72F
                   : surface == SURFACE_GLASS ? 0.4F
                                              : 1,
                   is_unlit ? 0.6F : material->glow,
                   is_water || surface == SURFACE_GLASS || surface == SURFACE_GLOSSY ? 0.2F : 0.9F};
    for (int channel = 0; channel < 3; channel++) {
        paint.colour[channel] = CLAMP(colour[channel], 0.0F, 1.0F);
    }
    return paint;
}

static bool paints_match(const Paint *a, const Paint *b) {
    return a->colour[0] == b->colour[0] && a->colour[1] == b->colour[1] &&
           a->colour[2] == b->colour[2] && a->opacity == b->opacity && a->glow == b->glow &&
           a->roughness == b->roughness;
}

static int32_t find_primitive(Model *model, const char *part, Paint paint, bool is_lines) {
    int index = 0;
    while (index < arrlen(model->paints) && !paints_match(&model->paints[index], &paint)) {
        index++;
    }
    if (index == arrlen(model->paints)) {
        arrput(model->paints, paint);
    }
    for (int32_t i = 0; i < arrlen(model->primitives); i++) {
        const Primitive *primitive = &model->primitives[i];
        if (primitive->paint == index && primitive->is_lines == is_lines &&
            strcmp(primitive->part, part) == 0) {
            return i;
        }
    }
    arrput(model->primitives, ((Primitive){part, index, is_lines}));
    return (int32_t)arrlen(model->primitives) - 1;
}

// As the vertex shader does it.
static Point posed(const Mesh *mesh, const Vertex *vertex, const Pose *pose, int8_t normal[3]) {
    const double swing = SLIDE_STEPS * (double)pose->swing;
    const double z = (vertex->position[2] + swing * vertex->slide[2]) * mesh->cell.z / VERTEX_STEPS;
    const double x =
        ((vertex->position[0] + swing * vertex->slide[0]) * mesh->cell.x / VERTEX_STEPS +
         pose->lean * z) *
        pose->width;
    const double y = (vertex->position[1] + swing * vertex->slide[1]) * mesh->cell.y /
                     VERTEX_STEPS * pose->width;
    const double cosine = cosf(pose->yaw);
    const double sine = sinf(pose->yaw);
    normal[0] =
        (int8_t)CLAMP(lround(cosine * vertex->normal[0] - sine * vertex->normal[1]), -127, 127);
    normal[1] =
        (int8_t)CLAMP(lround(sine * vertex->normal[0] + cosine * vertex->normal[1]), -127, 127);
    return point_add(mesh->origin, (Point){pose->position[0] + cosine * x - sine * y,
                                           pose->position[1] + sine * x + cosine * y,
                                           pose->position[2] + z * pose->height});
}

static void add_piece(Modeller *modeller, const Piece *piece) {
    const Mesh *mesh = piece->mesh;
    int32_t primitives[2][PALETTE_SIZE];
    memset(primitives, -1, sizeof primitives);
    for (uint32_t copy = 0; copy < MAX(mesh->instance_count, 1); copy++) {
        const Instance *instance = mesh->instances ? &mesh->instances[copy] : nullptr;
        // Glossy figures fuse, and so are part of one body with the ground.
        const uint32_t body = instance && mesh->surface != SURFACE_GLOSSY ? ++modeller->figures : 0;
        for (const Quad *quad = mesh->quads; quad < mesh->quads + mesh_quad_count(mesh); quad++) {
            const int material =
                quad->corners[0].material + (instance ? (int)instance->first_material : 0);
            const bool is_top = quad->corners[0].normal[2] > 64;
            if (primitives[is_top][material] < 0) {
                const Paint paint =
                    paint_of(&modeller->stage->palettes[piece->palette].materials[material],
                             mesh->surface, is_top);
                primitives[is_top][material] = find_primitive(modeller->model, piece->part, paint,
                                                              mesh->surface == SURFACE_LINES);
            }
            Face face = {.primitive = primitives[is_top][material],
                         .conforms = mesh->surface == SURFACE_GLOSSY,
                         .is_exposed = mesh->surface <= SURFACE_HEXES && !mesh->moves};
            for (int i = 0; i < 4; i++) {
                const Vertex *vertex = &quad->corners[(4 - i) % 4];
                memcpy(face.normals[i], vertex->normal, sizeof vertex->normal);
                const Point at = instance ? posed(mesh, vertex, &instance->now, face.normals[i])
                                          : mesh_position(mesh, vertex->position);
                face.corners[i] = weld_add(&modeller->weld, point_sub(at, modeller->origin), body);
            }
            arrput(modeller->faces, face);
        }
    }
}

// The same for a face and for its reverse, wherever each starts.
static uint64_t key_of(const Face *face) {
    uint64_t sum = 0;
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < 4; i++) {
        least = MIN(least, face->corners[i]);
    }
    for (int i = 0; i < 4; i++) {
        sum += face->corners[i] != face->corners[(i + 1) % 4]
                   ? random_scramble(face->corners[i] - least + 1)
                   : 0;
    }
    return key_in_group(sum + least / 64, least % 64);
}

// Two opaque faces that lie back to back hide each other.
static void drop_hidden_pairs(Modeller *modeller) {
    const Model *model = modeller->model;
    assert(model->primitives || !modeller->faces);
    KeyTable seen = key_table_create(0);
    for (uint32_t i = 0; i < arrlenu(modeller->faces); i++) {
        Face *face = &modeller->faces[i];
        const Primitive *primitive = &model->primitives[face->primitive];
        if (face->is_exposed || primitive->is_lines ||
            model->paints[primitive->paint].opacity < 1) {
            continue;
        }
        Face *twin = &modeller->faces[key_table_add(&seen, key_of(face), i)];
        if (twin != face && twin->primitive >= 0) {
            const bool is_reverse = point_dot(weld_area(&modeller->weld, face->corners),
                                              weld_area(&modeller->weld, twin->corners)) < 0;
            if (is_reverse) {
                twin->primitive = -1;
            }
            face->primitive = -1;
        }
    }
    key_table_free(&seen);
}

typedef struct Emitter {
    const Weld *weld;
    Primitive *primitive;
    KeyTable vertices;
} Emitter;

static void emit(Emitter *emitter, uint32_t corner, const int8_t normal[3]) {
    Primitive *primitive = emitter->primitive;
    const uint32_t count = (uint32_t)arrlen(primitive->vertices);
    const uint32_t direction =
        (uint32_t)((uint8_t)normal[0] << 16 | (uint8_t)normal[1] << 8 | (uint8_t)normal[2]);
    const uint32_t index =
        key_table_add(&emitter->vertices,
                      key_in_group((uint64_t)(corner / 64) << 24 | direction, corner % 64), count);
    if (index == count) {
        const Point at = weld_point(emitter->weld, corner);
        Point out = direction ? (Point){normal[0], normal[1], normal[2]} : (Point){0, 0, 1};
        out = point_scale(out, 1 / point_length(out));
        arrput(primitive->vertices, ((ModelVertex){{(float)at.x, (float)at.z, (float)at.y},
                                                   {(float)out.x, (float)out.z, (float)out.y}}));
    }
    arrput(primitive->indices, index);
}

// On a twisted or a tiny face, a smooth normal may lean a little behind it, and its own is taken.
static void emit_facing_out(Emitter *emitter, const uint32_t corners[3],
                            const int8_t *const normals[3]) {
    const Point first = weld_point(emitter->weld, corners[0]);
    const Point area = point_cross(point_sub(weld_point(emitter->weld, corners[2]), first),
                                   point_sub(weld_point(emitter->weld, corners[1]), first));
    for (int i = 0; i < 3; i++) {
        const double facing = point_dot(area, (Point){normals[i][0], normals[i][1], normals[i][2]});
        if (facing > 0 || facing < -0.7 * INT8_MAX * point_length(area)) {
            emit(emitter, corners[i], normals[i]);
        } else {
            const Point own = point_scale(area, INT8_MAX / point_length(area));
            emit(emitter, corners[i], (int8_t[]){(int8_t)own.x, (int8_t)own.y, (int8_t)own.z});
        }
    }
}

// Splits the triangle at each vertex that lies on one of its edges. The bits of `clean` are the
// edges that are known to have none.
static void emit_triangle(Emitter *emitter, const uint32_t corners[3],
                          const int8_t *const normals[3], unsigned clean, int depth) {
    enum { MOST_DEPTH = 48 };
    if (weld_is_sliver(emitter->weld, corners)) {
        return;
    }
    for (int i = 0; i < 3 && depth < MOST_DEPTH; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const uint32_t middle =
            clean >> i & 1 ? WELD_NONE : weld_find_between(emitter->weld, corners[i], corners[j]);
        if (middle != WELD_NONE && middle != corners[k]) {
            emit_triangle(emitter, (uint32_t[]){corners[i], middle, corners[k]},
                          (const int8_t *[]){normals[i], normals[i], normals[k]},
                          (clean >> k & 1) << 2, depth + 1);
            emit_triangle(emitter, (uint32_t[]){middle, corners[j], corners[k]},
                          (const int8_t *[]){normals[i], normals[j], normals[k]},
                          (clean >> j & 1) << 1, depth + 1);
            return;
        }
        clean |= 1U << i;
    }
    emit_facing_out(emitter, corners, normals);
}

static void emit_face(Emitter *emitter, const Face *face) {
    static const int8_t NO_NORMAL[3];
    for (int i = 0; emitter->primitive->is_lines && i < 8; i++) {
        emit(emitter, face->corners[(i + 1) / 2 % 4], NO_NORMAL);
    }
    for (int i = 1; !emitter->primitive->is_lines && i < 3; i++) {
        emit_triangle(emitter,
                      (uint32_t[]){face->corners[0], face->corners[i], face->corners[i + 1]},
                      (const int8_t *[]){face->normals[0], face->normals[i], face->normals[i + 1]},
                      face->conforms ? 7 : 0, 0);
    }
}

static void emit_primitives(Modeller *modeller, Progress *progress) {
    Primitive *primitives = modeller->model->primitives;
    const size_t count = arrlenu(primitives);
    assert(primitives || !modeller->faces);
    uint32_t **members = NEW_ARRAY(uint32_t *, count);
    for (uint32_t i = 0; i < arrlenu(modeller->faces); i++) {
        const Face *face = &modeller->faces[i];
        for (int k = 0; k < 4 && face->primitive >= 0 && !face->conforms &&
                        !primitives[face->primitive].is_lines;
             k++) {
            weld_file(&modeller->weld, face->corners[k]);
        }
        if (face->primitive >= 0) {
            arrput(members[face->primitive], i);
        }
    }
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        Emitter emitter = {&modeller->weld, &primitives[i],
                           key_table_create(2 * arrlenu(members[i]))};
        for (size_t k = 0;
             k < arrlenu(members[i]) && (k % 4096 || progress_report(progress, i, count)); k++) {
            emit_face(&emitter, &modeller->faces[members[i][k]]);
        }
        key_table_free(&emitter.vertices);
        arrfree(members[i]);
    }
    free(members);
}

static int by_part(const void *a, const void *b) {
    const Primitive *p = a;
    const Primitive *q = b;
    const int order = strcmp(p->part, q->part);
    return order ? order : 2 * (p->paint - q->paint) + p->is_lines - q->is_lines;
}

// Drops the primitives that came to nothing, and the paints that only they had.
static void tidy(Model *model) {
    Paint *paints = nullptr;
    int *numbers = NEW_ARRAY(int, arrlenu(model->paints));
    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0; i < arrlen(model->primitives); i++) {
        Primitive primitive = model->primitives[i];
        if (primitive.indices && !numbers[primitive.paint]) {
            arrput(paints, model->paints[primitive.paint]);
            numbers[primitive.paint] = (int)arrlen(paints);
        }
        primitive.paint = numbers[primitive.paint] - 1;
        model->primitives[kept] = primitive;
        kept += primitive.indices != nullptr;
    }
    arrsetlen(model->primitives, (size_t)kept);
    arrfree(model->paints);
    model->paints = paints;
    free(numbers);
    arrsort(model->primitives, by_part);
}

static void add_lights(Model *model, const Stage *stage) {
    for (const StageLight *light = stage->lights; light < arrend(stage->lights); light++) {
        const Light *own = &light->light;
        arrput(model->lights, ((ModelLight){{own->position[0], light->height, own->position[1]},
                                            {own->colour[0], own->colour[1], own->colour[2]},
                                            own->range}));
    }
}

bool model_from_stage(Model *model, const Stage *stage, Progress *progress, Error *error) {
    *model = (Model){};
    size_t quads = 0;
    for (ptrdiff_t i = 0; i < arrlen(stage->pieces); i++) {
        quads += (size_t)mesh_quad_count(stage->pieces[i].mesh) *
                 MAX(stage->pieces[i].mesh->instance_count, 1);
    }
    const Point size = point_sub(stage->bounds.high, stage->bounds.low);
    if (quads > MODEL_MAX_QUADS) {
        return model_refuse_size(error);
    }
    if (fmax(size.x, fmax(size.y, size.z)) > MODEL_MAX_SIDE) {
        return FAIL(error, "the scene is past the limit of %d cells a side for a mesh",
                    MODEL_MAX_SIDE);
    }
    // Floats are too coarse far from the origin, so a scene that lies there is brought to it.
    const bool is_far = quads > 0 && point_length(stage->bounds.low) > MODEL_MAX_SIDE;
    Modeller modeller = {model, stage, is_far ? stage->bounds.low : (Point){}, weld_create(quads)};
    arrsetcap(modeller.faces, quads);
    for (ptrdiff_t i = 0; i < arrlen(stage->pieces); i++) {
        if (is_modelled(stage->pieces[i].mesh)) {
            add_piece(&modeller, &stage->pieces[i]);
        }
    }
    drop_hidden_pairs(&modeller);
    emit_primitives(&modeller, progress);
    weld_free(&modeller.weld);
    arrfree(modeller.faces);
    tidy(model);
    add_lights(model, stage);
    return progress_check(progress, 1, 1, error) &&
           (arrlen(model->primitives) > 0 || FAIL(error, "the scene has nothing in it to write"));
}
