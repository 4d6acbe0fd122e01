// A thin C face on Dear ImGui. Sizes are in ems of the typeface, so they suit any display scale.
// Text is always shown as it is, never read as a format or as a widget's id.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

typedef struct UiPoint {
    float x, y;
} UiPoint;

typedef struct UiRect {
    float left, top, width, height;
} UiRect;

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
UiPoint ui_window_size(void); // in ems
double ui_pixels_per_point(void);
bool ui_covers(double x, double y);
bool ui_is_typing(void);

// A bar or a panel that fills a part of the window. It ends as a box does.
void ui_begin_bar(const char *id, UiRect place);
void ui_begin_panel(const char *id, UiRect place);
// Boxes are placed within this, until the next call.
void ui_use_area(UiRect area);
// A box whose `pivot` (0 to 1 each way) lies at that share of the area, inside a margin. With a
// size of 0 it fits its contents. The pointer goes through one that is not `solid`.
void ui_begin_box(const char *id, UiPoint pivot, UiPoint size, bool solid);
// A solid box in the middle of the window, over all others, which it dims.
void ui_begin_dialog(const char *id, float width);
// One that fits its contents and lets the pointer through, and that not even a dialog covers.
void ui_begin_note(const char *id, UiPoint pivot);
void ui_end_box(void);
// With a height of 0 it fills the rest of a panel. Only a `sunken` one has a ground of its own.
void ui_begin_list(const char *id, float height, bool is_sunken);
void ui_end_list(void);
// What lies between is laid out as one item.
void ui_begin_group(void);
void ui_end_group(void);
// Controls between these two cannot be used, if the first is given true.
void ui_begin_disabled(bool is_disabled);
void ui_end_disabled(void);

typedef enum UiTone { UI_PLAIN, UI_DIM, UI_ACCENT, UI_ERROR } UiTone;

// Wraps at `width`, or at the box's edge if that is 0.
void ui_text(const char *text, UiTone tone, float width);
// One line, level with the controls beside it, and cut off at `width`.
void ui_caption(const char *text, UiTone tone, float width);
// Lists the last item among the controls, for those who drive the window to read.
void ui_name_last(const char *name);
float ui_text_width(const char *text);
float ui_room_left(void);           // on this line
void ui_same_line(float from_left); // 0 for just after the last item
void ui_gap(float width);           // on the same line
void ui_space(void);
void ui_rule(void);
void ui_help(const char *text); // shown over the last item
void ui_tooltip(const char *text);
// A dim label, with the rest of its line left for one widget, or for a value.
void ui_label(const char *text, bool for_widget);
// Whether it is open is remembered while `era` stays the same.
bool ui_section(const char *title, bool starts_open, int era);

// A control's name is its label or, where that changes, what follows "###" in it.
// `share` is the part of the line's remaining width to take.
bool ui_button(const char *label, float share, bool is_lit);
// One in a bar, which stays on its line. With a width of 0 it fits its label.
bool ui_bar_button(const char *label, float width, bool is_lit);
// A line of the toolbar: a mark of that colour unless it is 0, the name, and its key.
bool ui_tool_button(const char *name, const char *key, uint32_t colour, bool is_held);
// A large button with a title, a remark at its right, and words under them.
bool ui_card(const char *title, const char *remark, const char *words, UiPoint size);
// With a caption under it. The texture may be 0.
bool ui_picture_button(const char *caption, uint32_t texture, UiPoint size, bool is_lit);
// The next slider or field takes this width, in place of the rest of the line.
void ui_next_width(float width);
bool ui_checkbox(const char *id, bool *value);
bool ui_row(const char *text, bool is_selected, UiTone tone);
bool ui_begin_choice(const char *id, const char *current);
void ui_end_choice(void);
void ui_close_choices(void);

// A bar that fills behind its number. Ctrl+click types a value, which may lie outside the range.
bool ui_slider(const char *id, float *values, int count, float min, float max, const char *format,
               bool logarithmic);

// True on Enter. The text follows what is typed.
bool ui_text_field(const char *id, char *text, size_t size, float share, bool takes_focus);
void ui_progress(float fraction, float width);

// A place to draw on, with points in ems from its middle. Colours are 0xRRGGBBAA.
void ui_begin_canvas(float width, float height);
void ui_end_canvas(void);
bool ui_canvas_pointer(UiPoint *place); // false unless it is over the canvas
void ui_polygon(const UiPoint *points, int count, uint32_t colour);
void ui_line(const UiPoint *points, int count, float width, uint32_t colour);

// `pivot` is the point of the text, from 0 to 1 each way, that lies at the place.
void ui_canvas_text(const char *text, UiPoint place, UiPoint pivot, UiTone tone);
// A closed line over the picture and under the boxes, in window coordinates.
void ui_ring(const UiPoint *points, int count, uint32_t colour);

#ifdef __cplusplus
}
#endif
