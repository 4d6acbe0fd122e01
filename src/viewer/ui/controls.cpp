// Buttons, choices, sliders and fields.
#include <cmath>

#include "viewer/ui/bridge.hpp"
#include "viewer/ui/directory.h"
#include "viewer/ui/script.h"

static float width_for(float share) {
    if (state.next_width > 0) {
        const float width = state.next_width * state.em;
        state.next_width = 0;
        return width;
    }
    return (ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) * share -
           ImGui::GetStyle().ItemSpacing.x;
}

static bool labelled_button(const char *label, float width, bool is_lit) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(is_lit ? UI_ACCENT : UI_PLAIN));
    const bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    name_last_item(label);
    return is_pressed;
}

// One whose face the caller draws, in the item's rectangle.
static bool blank_button(const char *name, ImVec2 size, uint32_t rgba) {
    ImGui::PushID(state.rows++);
    ImGui::PushStyleColor(ImGuiCol_Button, colour_of(rgba));
    const bool is_pressed = ImGui::Button("", size);
    ImGui::PopStyleColor();
    ImGui::PopID();
    name_last_item(name);
    return is_pressed;
}

// How far along a slider its value lies, from 0 to 1.
static float share_of(float value, float min, float max, bool logarithmic) {
    const float least = min > 0 ? min : 1;
    const float share = logarithmic && max > least
                            ? std::log(std::fmax(value, least) / least) / std::log(max / least)
                            : (value - min) / (max - min);
    return std::fmin(std::fmax(share, 0.0F), 1.0F);
}

// The bar behind a slider's number, in place of a handle that would cover it.
static void draw_slider_fill(float width, float share) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high = {low.x + width, low.y + ImGui::GetFrameHeight()};
    const float rounding = ImGui::GetStyle().FrameRounding;
    list->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    list->PushClipRect(low, {low.x + share * width, high.y}, true);
    list->AddRectFilled(low, high, ImGui::GetColorU32(colour_of(0x54493AFF)), rounding);
    list->AddRectFilled({low.x + rounding / 2, high.y - 0.14F * state.em},
                        {high.x - rounding / 2, high.y}, ImGui::GetColorU32(colour_of(0xD9A254FF)));
    list->PopClipRect();
}

void ui_begin_disabled(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void ui_end_disabled(void) {
    ImGui::EndDisabled();
}

bool ui_section(const char *title, bool starts_open, int era) {
    ImGui::PushID(era);
    const bool is_open =
        ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopID();
    name_last_item(title);
    return is_open;
}

bool ui_button(const char *label, float share, bool is_lit) {
    const bool is_pressed = labelled_button(label, width_for(share), is_lit);
    if (share < 1) {
        ImGui::SameLine();
    }
    return is_pressed;
}

bool ui_bar_button(const char *label, float width, bool is_lit) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {0.6F * state.em, ImGui::GetStyle().FramePadding.y});
    const bool is_pressed = labelled_button(label, width * state.em, is_lit);
    ImGui::PopStyleVar();
    ImGui::SameLine();
    return is_pressed;
}

bool ui_tool_button(const char *name, const char *key, uint32_t colour, bool is_held) {
    const float em = state.em;
    const bool is_pressed =
        blank_button(name, {width_for(1), 1.6F * em}, is_held ? 0x54493AFF : 0x00000000);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float key_left = high.x - 0.35F * em - size_of_text(key, 0).x;
    if (colour != 0) {
        list->AddCircleFilled({low.x + 0.65F * em, (low.y + high.y) / 2}, 0.28F * em,
                              ImGui::GetColorU32(colour_of(colour)));
    }
    draw_line_in(list, {low.x + (colour != 0 ? 1.3F : 0.35F) * em, low.y}, high,
                 is_held ? UI_ACCENT : UI_PLAIN, name);
    draw_line_in(list, {key_left, low.y}, high, UI_DIM, key);
    return is_pressed;
}

bool ui_card(const char *title, const char *remark, const char *words, UiPoint size) {
    const float em = state.em;
    const bool is_pressed = blank_button(title, {size.x * em, size.y * em}, 0x2A303CFF);
    const ImVec2 low = {ImGui::GetItemRectMin().x + 0.6F * em,
                        ImGui::GetItemRectMin().y + 0.45F * em};
    const float width = (size.x - 1.2F) * em;
    ImDrawList *list = ImGui::GetWindowDrawList();
    draw_text(list, low, UI_PLAIN, title, 0);
    draw_text(list, {low.x + width - size_of_text(remark, 0).x, low.y}, UI_ACCENT, remark, 0);
    draw_text(list, {low.x, low.y + 1.2F * em}, UI_DIM, words, width);
    return is_pressed;
}

bool ui_picture_button(const char *caption, uint32_t texture, UiPoint size, bool is_lit) {
    const float em = state.em;
    const bool is_pressed = blank_button(caption, {size.x * em, (size.y + 1.5F) * em}, 0x2A303CFF);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (texture != 0) {
        list->AddImageRounded(texture_id(texture), low, {high.x, low.y + size.y * em}, {0, 0},
                              {1, 1}, IM_COL32_WHITE, rounding, ImDrawFlags_RoundCornersTop);
    }
    draw_line_in(list, {low.x + 0.5F * em, low.y + size.y * em}, high,
                 is_lit ? UI_ACCENT : UI_PLAIN, caption);
    if (is_lit || ImGui::IsItemHovered()) {
        list->AddRect(low, high, ImGui::GetColorU32(colour_of(is_lit ? UI_ACCENT : UI_PLAIN)),
                      rounding, 0, 0.12F * em);
    }
    return is_pressed;
}

void ui_next_width(float width) {
    state.next_width = width;
}

bool ui_checkbox(const char *id, bool *value) {
    ImGui::PushID(id);
    const bool has_changed = ImGui::Checkbox("", value);
    name_last_item(id);
    ImGui::PopID();
    return has_changed;
}

bool ui_row(const char *text, bool is_selected, UiTone tone) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::PushID(state.rows++);
    const bool is_pressed = ImGui::Selectable("", false);
    ImGui::PopID();
    name_last_item(text);
    draw_line_in(ImGui::GetWindowDrawList(), place, {ImGui::GetItemRectMax().x, place.y + state.em},
                 is_selected ? UI_ACCENT : tone, text);
    return is_pressed;
}

bool ui_begin_choice(const char *id, const char *current) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const float width = width_for(1);
    const float height = ImGui::GetFrameHeight();
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (ImGui::IsRectVisible({width, height})) {
        directory_add(id, place.x * state.density, place.y * state.density, width * state.density,
                      height * state.density);
    }
    ImGui::SetNextItemWidth(width);
    ImGuiTextBuffer label;
    label.appendf("##%s", id);
    const bool is_open = ImGui::BeginCombo(label.c_str(), "", ImGuiComboFlags_HeightLargest);
    draw_line_in(list, {place.x + ImGui::GetStyle().FramePadding.x, place.y},
                 {place.x + width - height, place.y + height}, UI_PLAIN, current);
    state.has_popup |= is_open;
    return is_open;
}

void ui_close_choices(void) {
    state.closes_choices = state.has_popup;
}

void ui_end_choice(void) {
    if (state.closes_choices) {
        state.closes_choices = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

bool ui_slider(const char *id, float *values, int count, float min, float max, const char *format,
               bool logarithmic) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (width_for(1) + gap) / float(count) - gap;
    bool has_changed = false;
    ImGui::PushID(id);
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        draw_slider_fill(width, share_of(values[i], min, max, logarithmic));
        ImGui::PushID(i);
        ImGui::PushStyleColor(ImGuiCol_FrameBg, colour_of(0x00000000));
        ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, colour_of(0xFFFFFF14));
        ImGui::PushStyleColor(ImGuiCol_FrameBgActive, colour_of(0xFFFFFF22));
        ImGui::SetNextItemWidth(width);
        has_changed |= ImGui::SliderFloat("", &values[i], min, max, format,
                                          logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
        ImGui::PopStyleColor(3);
        ImGui::PopID();
        name_last_item(id);
    }
    ImGui::PopID();
    return has_changed;
}

bool ui_text_field(const char *id, char *text, size_t size, float share, bool takes_focus) {
    ImGui::PushID(id);
    if (takes_focus) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(width_for(share));
    const bool is_entered = ImGui::InputText(
        "", text, size, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_last_item(id);
    if (ImGui::IsItemActive() &&
        script_is_foreign(text)) { // the field itself has only our typeface
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
        ui_tooltip(text);
    }
    ImGui::PopID();
    if (share < 1) {
        ImGui::SameLine();
    }
    return is_entered;
}

void ui_progress(float fraction, float width) {
    ImGui::ProgressBar(fraction, {width * state.em, state.em / 2}, "");
}
