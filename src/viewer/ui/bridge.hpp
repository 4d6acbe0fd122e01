// What the files behind ui.h share.
#pragma once

#include <vector>

#include <imgui.h>

#include "viewer/ui/ui.h"

constexpr float FONT_PIXELS = 15;

struct UiState {
    GLFWwindow *window;
    const uint8_t *typeface;
    size_t typeface_size;
    float scale, density, em;
    double time;
    std::vector<ImVec4> solid_boxes;
    bool box_is_solid, has_popup, closes_choices;
    int rows;
    ImVec2 canvas_middle;
    UiRect area;
    float next_width;
};
extern UiState state; // ImGui's own context is global too

// frame.cpp
ImVec4 colour_of(uint32_t rgba);
ImVec4 colour_of(UiTone tone);
ImTextureID texture_id(uint32_t texture);
void name_last_item(const char *label);

// text.cpp. Text wraps at `wrap`, unless that is 0.
ImVec2 size_of_text(const char *text, float wrap);
void draw_text(ImDrawList *list, ImVec2 place, UiTone tone, const char *text, float wrap);
// One line at the left of a box and halfway down it, cut off at its right.
void draw_line_in(ImDrawList *list, ImVec2 low, ImVec2 high, UiTone tone, const char *text);

// versions.cpp
void size_typeface();
void connect_clipboard();
void begin_padded_child(const char *id, ImVec2 size);
void set_key(ImGuiKey key, int number, bool is_down);
void set_modifiers(bool has_control, bool has_shift);
void set_pointer(float x, float y);
void set_button(int button, bool is_down);
void add_scroll(float x, float y);
