// Framebuffers to draw into, with the textures behind them.
#pragma once

#include <glad/gl.h>

#include "base/common.h"

typedef struct Target {
    GLuint framebuffer, colour, depth;
    int32_t width, height;
} Target;

// Makes it anew if its size differs, and says whether it did. A format of 0 leaves that part out.
bool target_fit(Target *target, int32_t width, int32_t height, GLenum colour_format,
                GLenum depth_format);
void target_free(Target *target);

// Binds it for drawing, whole.
void target_use(const Target *target);

// Copies the left `width` columns.
void target_copy(const Target *from, GLuint to, int32_t width, GLbitfield parts);

void texture_bind(int unit, GLuint texture);
