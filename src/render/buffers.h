// The device's copies of meshes and palettes, and the call that draws one.
#pragma once

#include "render/programs.h"
#include "render/renderer.h"

typedef struct MeshBuffers {
    uint64_t key; // the mesh's id
    GLuint layout, map;
    GLuint vertices; // or instances, whose vertices are their model's
    bool is_in_use;
} MeshBuffers;

typedef struct PaletteBuffer {
    GLuint name;
    Palette contents;
} PaletteBuffer;

typedef struct Buffers {
    MeshBuffers *meshes;     // stb_ds map
    PaletteBuffer *palettes; // stb_ds array
    GLuint indices[2];       // of triangles, and of lines; every mesh shares them
    uint32_t indexed_quads[2];
    RenderStats stats;
} Buffers;

void buffers_free(Buffers *buffers);

// True once the whole stage is uploaded. What it uploads is kept through the next sweep.
bool buffers_upload(Buffers *buffers, const Stage *stage, size_t budget);

// Uploads the stage with its palettes, and drops the meshes that nothing has asked for since the
// last call.
void buffers_settle(Buffers *buffers, const Stage *stage);

// Where a picture is seen from. Positions go to the shaders counted from `centre`.
typedef struct Vantage {
    Point centre;
    Point eye; // a direction, if `is_distant`
    bool is_distant;
    double spread; // how far shadow casters grow, in cells
} Vantage;

// Draws the groups of quads that can face the eye.
void buffers_draw(Buffers *buffers, const Program *program, const Piece *piece,
                  const Vantage *vantage);
