#include "render/buffers.h"

#include <string.h>

#include "base/memory.h"

static void delete_mesh(const MeshBuffers *mesh) {
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteTextures(1, &mesh->map);
}

void buffers_free(Buffers *buffers) {
    for (ptrdiff_t i = 0; i < hmlen(buffers->meshes); i++) {
        delete_mesh(&buffers->meshes[i]);
    }
    for (ptrdiff_t i = 0; i < arrlen(buffers->palettes); i++) {
        glDeleteBuffers(1, &buffers->palettes[i].name);
    }
    glDeleteBuffers(2, buffers->indices);
    hmfree(buffers->meshes);
    arrfree(buffers->palettes);
}

static int indices_a_quad(bool as_lines) {
    return as_lines ? 8 : 6;
}

static void bind_indices(Buffers *buffers, bool as_lines, uint32_t quads) {
    static const uint32_t PATTERNS[2][8] = {{0, 1, 2, 0, 2, 3}, {0, 1, 1, 2, 2, 3, 3, 0}};
    if (!buffers->indices[0]) {
        glGenBuffers(2, buffers->indices);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices[as_lines]);
    if (quads > buffers->indexed_quads[as_lines]) {
        const uint32_t width = (uint32_t)indices_a_quad(as_lines);
        const uint32_t count = width * (buffers->indexed_quads[as_lines] = 2 * quads);
        uint32_t *indices = NEW_ARRAY(uint32_t, count);
        for (uint32_t i = 0; i < count; i++) {
            indices[i] = i / width * 4 + PATTERNS[as_lines][i % width];
        }
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                     GL_STATIC_DRAW);
        free(indices);
    }
}

static const void *at_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers
}

static GLuint upload_map(const MeshMap *map) {
    GLuint name;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + UNIT_MESH_MAP);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, map->width, map->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 map->texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

static void describe_instances(void) {
    for (GLuint i = 0; i < sizeof(Instance) / sizeof(float[4]); i++) {
        glVertexAttribPointer(4 + i, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              at_offset(i * sizeof(float[4])));
        glVertexAttribDivisor(4 + i, 1);
        glEnableVertexAttribArray(4 + i);
    }
}

static size_t size_of(const Mesh *mesh) {
    return mesh->instances ? mesh->instance_count * sizeof(Instance)
                           : mesh_quad_count(mesh) * sizeof(Quad);
}

static MeshBuffers upload_mesh(Buffers *buffers, const Mesh *mesh) {
    MeshBuffers result = {.key = mesh->id, .map = mesh->map.texels ? upload_map(&mesh->map) : 0};
    glGenVertexArrays(1, &result.layout);
    glBindVertexArray(result.layout);
    glGenBuffers(1, &result.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, result.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size_of(mesh),
                 mesh->instances ? (const void *)mesh->instances : mesh->quads, GL_STATIC_DRAW);
    if (mesh->instances) {
        describe_instances();
        glBindBuffer(GL_ARRAY_BUFFER, hmgetp(buffers->meshes, mesh->source->id)->vertices);
    }
    glVertexAttribPointer(0, 3, GL_SHORT, GL_FALSE, sizeof(Vertex),
                          at_offset(offsetof(Vertex, position)));
    glVertexAttribIPointer(1, 2, GL_UNSIGNED_BYTE, sizeof(Vertex),
                           at_offset(offsetof(Vertex, material)));
    glVertexAttribIPointer(2, 4, GL_BYTE, sizeof(Vertex), at_offset(offsetof(Vertex, normal)));
    glVertexAttribIPointer(3, 4, GL_BYTE, sizeof(Vertex), at_offset(offsetof(Vertex, slide)));
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
    bind_indices(buffers, mesh->surface == SURFACE_LINES, mesh_quad_count(mesh));
    return result;
}

// Uploads it if need be, and returns the bytes that took.
static size_t keep(Buffers *buffers, const Mesh *mesh) {
    size_t spent = mesh->instances ? keep(buffers, mesh->source) : 0;
    if (hmgeti(buffers->meshes, mesh->id) < 0) {
        MeshBuffers uploaded = upload_mesh(buffers, mesh);
        hmputs(buffers->meshes, uploaded);
        spent += size_of(mesh) + 4 * (size_t)mesh->map.width * (size_t)mesh->map.height;
    }
    hmgetp(buffers->meshes, mesh->id)->is_in_use = true;
    return spent;
}

bool buffers_upload(Buffers *buffers, const Stage *stage, size_t budget) {
    size_t spent = 0;
    bool is_whole = true;
    for (ptrdiff_t i = 0; i < arrlen(stage->pieces); i++) {
        const Mesh *mesh = stage->pieces[i].mesh;
        if (spent < budget || hmgeti(buffers->meshes, mesh->id) >= 0) {
            spent += keep(buffers, mesh);
        } else {
            is_whole = false;
        }
    }
    return is_whole;
}

static void upload_palette(Buffers *buffers, ptrdiff_t index, const Palette *palette) {
    const bool is_new = index == arrlen(buffers->palettes);
    if (is_new) {
        glGenBuffers(1, &arraddnptr(buffers->palettes, 1)->name);
    }
    PaletteBuffer *buffer = &buffers->palettes[index];
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what is uploaded
    if (is_new || memcmp(&buffer->contents, palette, sizeof *palette) != 0) {
        buffer->contents = *palette;
        glBindBuffer(GL_UNIFORM_BUFFER, buffer->name);
        glBufferData(GL_UNIFORM_BUFFER, sizeof *palette, palette, GL_STATIC_DRAW);
    }
}

void buffers_settle(Buffers *buffers, const Stage *stage) {
    buffers_upload(buffers, stage, SIZE_MAX);
    for (ptrdiff_t i = 0; i < arrlen(stage->palettes); i++) {
        upload_palette(buffers, i, &stage->palettes[i]);
    }
    for (ptrdiff_t i = hmlen(buffers->meshes) - 1; i >= 0; i--) {
        const MeshBuffers mesh = buffers->meshes[i];
        buffers->meshes[i].is_in_use = false;
        if (!mesh.is_in_use) {
            delete_mesh(&mesh);
            (void)hmdel(buffers->meshes, mesh.key);
        }
    }
}

static bool can_face(const Mesh *mesh, Facing facing, const Vantage *vantage) {
    const Point normal = FACING_NORMALS[facing];
    return facing == FACING_ANY || mesh->surface == SURFACE_LINES ||
           (vantage->is_distant ? point_dot(normal, vantage->eye) > 0
                                : box_least_along(mesh->bounds, vantage->eye, normal) < 0);
}

static void place_mesh(const Program *program, const Mesh *mesh, GLuint map_name,
                       const Vantage *vantage) {
    const Point origin = point_sub(mesh->origin, vantage->centre);
    const Point step = point_scale(mesh->cell, 1.0 / VERTEX_STEPS);
    const float placement[] = {
        (float)origin.x, (float)origin.y, (float)origin.z, (float)vantage->spread,
        (float)step.x,   (float)step.y,   (float)step.z,   mesh->surface != SURFACE_BAKED};
    glUniform4fv(program->placement, 2, placement);
    if (map_name && program->map_placement >= 0) {
        const MeshMap *map = &mesh->map;
        const float across = 1 / ((float)map->width * map->texel_size);
        const float down = 1 / ((float)map->height * map->texel_size);
        const float mapping[] = {across,
                                 down,
                                 -(placement[0] + map->left) * across,
                                 -(placement[1] + map->top) * down,
                                 placement[2],
                                 0,
                                 0,
                                 0};
        glUniform4fv(program->map_placement, 2, mapping);
        glActiveTexture(GL_TEXTURE0 + UNIT_MESH_MAP);
        glBindTexture(GL_TEXTURE_2D, map_name);
    }
}

void buffers_draw(Buffers *buffers, const Program *program, const Piece *piece,
                  const Vantage *vantage) {
    const Mesh *mesh = piece->mesh;
    const MeshBuffers *stored = hmgetp(buffers->meshes, mesh->id);
    const bool as_lines = mesh->surface == SURFACE_LINES;
    const int width = indices_a_quad(as_lines);
    GLsizei counts[FACING_COUNT];
    const void *starts[FACING_COUNT];
    GLsizei runs = 0;
    uint32_t run_end = 0;
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        const uint32_t start = mesh->group_start[facing];
        const uint32_t quads = mesh->group_start[facing + 1] - start;
        if (quads == 0 || !can_face(mesh, (Facing)facing, vantage)) {
            continue;
        }
        if (runs == 0 || start != run_end) {
            counts[runs] = 0;
            starts[runs++] = at_offset((size_t)start * (size_t)width * sizeof(uint32_t));
        }
        counts[runs - 1] += (GLsizei)quads * width;
        run_end = start + quads;
        buffers->stats.triangles +=
            as_lines ? 0 : 2 * (int64_t)quads * MAX(mesh->instance_count, 1);
    }
    if (runs > 0) {
        place_mesh(program, mesh, stored->map, vantage);
        glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_PALETTE, buffers->palettes[piece->palette].name);
        glBindVertexArray(stored->layout);
        if (mesh->instances) { // a model's quads are not grouped
            glDrawElementsInstanced(GL_TRIANGLES, counts[0], GL_UNSIGNED_INT, starts[0],
                                    (GLsizei)mesh->instance_count);
        } else {
            glMultiDrawElements(as_lines ? GL_LINES : GL_TRIANGLES, counts, GL_UNSIGNED_INT, starts,
                                runs);
        }
        buffers->stats.draw_calls++;
    }
}
