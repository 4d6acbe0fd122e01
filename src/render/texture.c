#include "render/texture.h"

#include "render/programs.h"
#include "render/target.h"

uint32_t texture_create(const uint8_t *pixels, int32_t width, int32_t height) {
    GLuint name;
    glGenTextures(1, &name);
    texture_bind(UNIT_MESH_MAP, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    texture_bind(UNIT_MESH_MAP, 0);
    return name;
}

void texture_destroy(uint32_t texture) {
    if (texture) {
        glDeleteTextures(1, &texture);
    }
}
