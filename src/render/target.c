#include "render/target.h"

#include "render/programs.h"

static GLuint attach_texture(const Target *target, GLenum format, bool is_depth) {
    GLuint name = 0;
    if (format) {
        glGenTextures(1, &name);
        texture_bind(UNIT_MESH_MAP, name);
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, target->width, target->height, 0,
                     is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                     is_depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER,
                               is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               name, 0);
        texture_bind(UNIT_MESH_MAP, 0);
    }
    return name;
}

bool target_fit(Target *target, int32_t width, int32_t height, GLenum colour_format,
                GLenum depth_format) {
    if (target->width == width && target->height == height) {
        return false;
    }
    target_free(target);
    target->width = width;
    target->height = height;
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach_texture(target, colour_format, false);
    target->depth = attach_texture(target, depth_format, true);
    if (!colour_format) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    return true;
}

void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->colour);
    glDeleteTextures(1, &target->depth);
    *target = (Target){};
}

void target_use(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void target_copy(const Target *from, GLuint to, int32_t width, GLbitfield parts) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width, from->height, 0, 0, width, from->height, parts, GL_NEAREST);
}

void texture_bind(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}
