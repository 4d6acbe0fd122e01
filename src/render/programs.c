#include "render/programs.h"

#include <stdio.h>

#include "base/embedded.h"
#include "view/camera.h"

static const struct {
    const char *vertex, *fragment, *defines;
} RECIPES[PROGRAM_COUNT] = {
    [SURFACE_TILED] = {"mesh.vert", "surface.frag", ""},
    [SURFACE_SMOOTH] = {"mesh.vert", "surface.frag", "#define SMOOTH\n"},
    [SURFACE_HEXES] = {"mesh.vert", "surface.frag", "#define HEXES\n"},
    [SURFACE_TORCHLIT] = {"mesh.vert", "surface.frag", "#define TORCHLIT\n"},
    [SURFACE_BAKED] = {"baked.vert", "baked.frag", ""},
    [SURFACE_PAINTED] = {"mesh.vert", "surface.frag", "#define PAINTED\n"},
    [SURFACE_FIGURE] = {"mesh.vert", "figure.frag", "#define INSTANCED\n"},
    [SURFACE_GLOSSY] = {"mesh.vert", "figure.frag", "#define INSTANCED\n#define GLOSSY\n"},
    [SURFACE_FAR_FIGURE] = {"mesh.vert", "figure.frag", "#define INSTANCED\n"},
    [SURFACE_BLOB] = {"mesh.vert", "figure.frag", "#define INSTANCED\n#define BLOB\n"},
    [SURFACE_UNLIT] = {"mesh.vert", "unlit.frag", ""},
    [SURFACE_WATER] = {"mesh.vert", "clear.frag", "#define WATER\n"},
    [SURFACE_FLOW] = {"mesh.vert", "clear.frag", "#define WATER\n#define FLOW\n"},
    [SURFACE_GLASS] = {"mesh.vert", "clear.frag", ""},
    [SURFACE_LINES] = {"mesh.vert", "unlit.frag", "#define LINES\n"},
    [PROGRAM_SHADOW] = {"mesh.vert", "shadow.frag", "#define SHADOW\n"},
    [PROGRAM_WIREFRAME] = {"mesh.vert", "unlit.frag", "#define WIREFRAME\n"},
    [PROGRAM_FIGURE_SHADOW] = {"mesh.vert", "shadow.frag", "#define SHADOW\n#define INSTANCED\n"},
    [PROGRAM_FIGURE_WIREFRAME] = {"mesh.vert", "unlit.frag",
                                  "#define WIREFRAME\n#define INSTANCED\n"},
    [PROGRAM_BACKDROP] = {"screen.vert", "backdrop.frag", ""},
    [PROGRAM_TABLE] = {"screen.vert", "backdrop.frag", "#define TABLE\n"},
    [PROGRAM_VEIL] = {"screen.vert", "veil.frag", ""},
    [PROGRAM_ACCUMULATE] = {"screen.vert", "refine.frag", ""},
    [PROGRAM_RESOLVE] = {"screen.vert", "refine.frag", "#define RESOLVE\n"},
};

void programs_free(Programs *programs) {
    for (int id = 0; id < PROGRAM_COUNT; id++) {
        for (int lighting = 0; lighting < LIGHTING_COUNT; lighting++) {
            glDeleteProgram(programs->variants[id][lighting].name);
        }
    }
}

static const char *source_of(const char *file) {
    return (const char *)embedded_find(EMBEDDED_SHADERS, file)->bytes.data;
}

static void note_failure(Programs *programs, const char *file, const char *log) {
    if (!programs->has_failed) {
        programs->has_failed = true;
        error_set(&programs->failure, "the graphics driver refused the shader %s: %s", file, log);
    }
}

static void attach(Programs *programs, GLuint program, GLenum stage, int id, Lighting lighting) {
    const char *file = stage == GL_VERTEX_SHADER ? RECIPES[id].vertex : RECIPES[id].fragment;
    static const char *const LIGHTINGS[LIGHTING_COUNT] = {
        "", "#define NEAR_SHADOW\n", "#define INDOORS\n", "#define UNDERGROUND\n"};
    char head[64];
    snprintf(head, sizeof head, "#version 330 core\n#define MIST_RANGE %f\n",
             CAMERA_WALK_RANGE_INDOORS);
    const char *parts[] = {head,
                           stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "",
                           RECIPES[id].defines,
                           LIGHTINGS[lighting],
                           source_of("common.glsl"),
                           source_of("light.glsl"),
                           "#line 1\n",
                           source_of(file)};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, nullptr);
    glCompileShader(shader);
    GLint is_good;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_good);
    if (!is_good) {
        char log[512];
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        note_failure(programs, file, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void bind_block(GLuint program, const char *name, GLuint binding) {
    const GLuint index = glGetUniformBlockIndex(program, name);
    if (index != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, index, binding);
    }
}

static Program link_program(Programs *programs, int id, Lighting lighting) {
    const GLuint name = glCreateProgram();
    attach(programs, name, GL_VERTEX_SHADER, id, lighting);
    attach(programs, name, GL_FRAGMENT_SHADER, id, lighting);
    glLinkProgram(name);
    GLint is_good;
    glGetProgramiv(name, GL_LINK_STATUS, &is_good);
    if (!is_good) {
        char log[512];
        glGetProgramInfoLog(name, sizeof log, nullptr, log);
        note_failure(programs, RECIPES[id].fragment, log);
    }
    bind_block(name, "Frame", BLOCK_FRAME);
    bind_block(name, "Palette", BLOCK_PALETTE);
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "mesh_map"), UNIT_MESH_MAP);
    glUniform1i(glGetUniformLocation(name, "shadow_maps"), UNIT_SHADOW);
    glUniform1i(glGetUniformLocation(name, "behind_colour"), UNIT_BEHIND_COLOUR);
    glUniform1i(glGetUniformLocation(name, "behind_depth"), UNIT_BEHIND_DEPTH);
    return (Program){name, glGetUniformLocation(name, "placement"),
                     glGetUniformLocation(name, "map_placement"),
                     glGetUniformLocation(name, "to_map")};
}

const Program *programs_use(Programs *programs, int id, Lighting lighting) {
    Program *program = &programs->variants[id][lighting];
    if (!program->name) {
        *program = link_program(programs, id, lighting);
    }
    glUseProgram(program->name);
    return program;
}
