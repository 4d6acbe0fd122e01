// A thin C face on Dear ImGui. Sizes are in ems of the typeface, so they suit any display scale.
// Text is always shown as it is, never read as a format or as a widget's id.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

typedef struct UiPoint {
    float x, y;
} UiPoint;

void ui_open(struct GLFWwindow *window, const uint8_t *typeface, size_t size);
void ui_close(void);
void ui_begin_frame(void);
void ui_end_frame(void); // draws

// Input, in GLFW's numbers. A letter's key is the one that has that letter on a US keyboard. The
// pointer's place is read from the window.
void ui_feed_key(int key, int action, int modifiers);
void ui_feed_character(unsigned character);
void ui_feed_button(int button, int action, int modifiers);
void ui_feed_scroll(double x, double y);

// In window coordinates, as of the last frame.
float ui_em(void);
float ui_window_ems(void); // its height
double ui_pixels_per_point(void);
bool ui_covers(double x, double y);
bool ui_is_typing(void);

// A box whose `pivot` (0 to 1 each way) lies at that share of the window, inside a margin. With a
// size of 0 it fits its contents. The pointer goes through one that is not `solid`.
void ui_begin_box(const char *id, UiPoint pivot, UiPoint size, bool solid);
void ui_end_box(void);
void ui_begin_list(const char *id, float height);
void ui_end_list(void);

typedef enum UiTone { UI_PLAIN, UI_DIM, UI_ACCENT, UI_ERROR } UiTone;

// Wraps at `width`, or at the box's edge if that is 0.
void ui_text(const char *text, UiTone tone, float width);
void ui_same_line(float from_left); // 0 for just after the last item
void ui_space(void);
void ui_help(const char *text); // shown over the last item
void ui_tooltip(const char *text);

// A dim label, with the rest of its line left for one widget, or for a value.
void ui_label(const char *text, bool for_widget);

bool ui_section(const char *title, bool starts_open);

// `share` is the part of the line's remaining width to take.
bool ui_button(const char *label, float share, bool is_lit);
bool ui_checkbox(const char *id, bool *value);
bool ui_row(const char *text, bool is_selected, UiTone tone);
bool ui_begin_choice(const char *id, const char *current);
void ui_end_choice(void);
void ui_close_choices(void);

// Ctrl+click types a value, which may lie outside the range.
bool ui_slider(const char *id, float *values, int count, float min, float max, const char *format,
               bool logarithmic);

// True on Enter. The text follows what is typed.
bool ui_text_field(const char *id, char *text, size_t size, float share, bool takes_focus);
void ui_progress(float fraction, float width);

// A place to draw on, with points in ems from its middle. Colours are 0xRRGGBBAA.
void ui_begin_canvas(float width, float height);
void ui_end_canvas(void);
void ui_polygon(const UiPoint *points, int count, uint32_t colour);
void ui_line(const UiPoint *points, int count, float width, uint32_t colour);

// A closed line over the picture and under the boxes, in window coordinates.
void ui_ring(const UiPoint *points, int count, uint32_t colour);

#ifdef __cplusplus
}
#endif
