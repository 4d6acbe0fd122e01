// Text that the window's own typeface cannot set, such as Japanese or Arabic. Pango shapes, orders
// and wraps it in the system's fonts, and the result is shown as a picture.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The first and last of each range of characters that the typeface is loaded with, and then 0.
extern const uint16_t SCRIPT_OWN_RANGES[];

bool script_is_foreign(const char *text);

// White, with its shape in the alpha. Sizes are in pixels.
typedef struct ScriptPicture {
    uint32_t texture;
    int32_t width, height;
} ScriptPicture;

// It wraps at `width`, unless that is 0. The picture lasts while it is asked for in every frame.
ScriptPicture script_picture(const char *text, int32_t line_height, int32_t width);
// Call once a frame has been drawn. It drops the pictures that the frame did not use.
void script_end_frame(void);
void script_close(void);

#ifdef __cplusplus
}
#endif
