// Where each control is, by name, for tests and other programs that drive the window. If the
// variable DIORAMA_CONTROLS names a file, it is kept up to date with a line for each control in
// view: its left, top, width and height in pixels, and its name.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void directory_add(const char *name, float left, float top, float width, float height);
void directory_end_frame(void);

#ifdef __cplusplus
}
#endif
