// The shader programs, each compiled when it is first needed.
#pragma once

#include <glad/gl.h>

#include "base/error.h"
#include "view/mesh.h"

// The first ones are numbered as the surfaces are.
typedef enum ProgramId {
    PROGRAM_SHADOW = SURFACE_COUNT,
    PROGRAM_FIGURE_SHADOW,
    PROGRAM_WIREFRAME,
    PROGRAM_FIGURE_WIREFRAME,
    PROGRAM_BACKDROP,
    PROGRAM_TABLE,
    PROGRAM_VEIL,
    PROGRAM_ACCUMULATE,
    PROGRAM_RESOLVE,
    PROGRAM_COUNT,
} ProgramId;

enum { UNIT_MESH_MAP, UNIT_SHADOW, UNIT_BEHIND_COLOUR, UNIT_BEHIND_DEPTH };
enum { BLOCK_FRAME, BLOCK_PALETTE };

typedef struct Program {
    GLuint name;
    GLint placement, map_placement, to_map;
} Program;

typedef enum Lighting {
    LIGHTING_SUN,
    LIGHTING_SUN_AND_NEAR_MAP,
    LIGHTING_INDOORS,
    LIGHTING_UNDERGROUND,
    LIGHTING_COUNT
} Lighting;

typedef struct Programs {
    Program variants[PROGRAM_COUNT][LIGHTING_COUNT];
    bool has_failed;
    Error failure;
} Programs;

void programs_free(Programs *programs);

// If it does not compile, this sets `has_failed` and nothing is drawn with it.
const Program *programs_use(Programs *programs, int id, Lighting lighting);
