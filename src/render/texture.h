// Pictures for the window's panels to show, in the context that is current.
#pragma once

#include "base/common.h"

// From four bytes a pixel, top row first. Returns its name in OpenGL, which is never 0.
uint32_t texture_create(const uint8_t *pixels, int32_t width, int32_t height);
// 0 is for none.
void texture_destroy(uint32_t texture);
