// Bars, panels and dialogs, and how items are laid out in them.
#include <cmath>

#include "viewer/ui/bridge.hpp"

constexpr float MARGIN = 0.7F;

static void begin_window(const char *id, ImGuiWindowFlags flags, bool solid) {
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     (solid ? 0 : ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing));
    state.box_is_solid = solid;
}

static void begin_fixed(const char *id, UiRect place, ImVec2 padding) {
    ImGui::SetNextWindowPos({std::floor(place.left * state.em), std::floor(place.top * state.em)});
    ImGui::SetNextWindowSize(
        {std::ceil(place.width * state.em) + 1, std::ceil(place.height * state.em) + 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    begin_window(id,
                 ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus,
                 true);
    ImGui::PopStyleVar(3);
}

static void place_box(UiRect area, UiPoint pivot, UiPoint size) {
    const ImVec2 room = {(area.width - 2 * MARGIN) * state.em,
                         (area.height - 2 * MARGIN) * state.em};
    ImGui::SetNextWindowPos({(area.left + MARGIN) * state.em + pivot.x * room.x,
                             (area.top + MARGIN) * state.em + pivot.y * room.y},
                            ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSize({size.x * state.em, size.y * state.em});
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {std::fmax(room.x, 64.0F), std::fmax(room.y, 64.0F)});
}

bool ui_covers(double x, double y) {
    for (const ImVec4 &box : state.solid_boxes) {
        if (x >= box.x && y >= box.y && x < box.x + box.z && y < box.y + box.w) {
            return true;
        }
    }
    return state.has_popup;
}

void ui_begin_bar(const char *id, UiRect place) {
    begin_fixed(id, place,
                {0.6F * state.em, (place.height * state.em - ImGui::GetFrameHeight()) / 2});
}

void ui_begin_panel(const char *id, UiRect place) {
    begin_fixed(id, place, {0.7F * state.em, 0.4F * state.em});
}

void ui_use_area(UiRect area) {
    state.area = area;
}

void ui_begin_box(const char *id, UiPoint pivot, UiPoint size, bool solid) {
    place_box(state.area, pivot, size);
    begin_window(id, ImGuiWindowFlags_NoBringToFrontOnFocus, solid);
}

static void dim_the_window() {
    ImGui::SetNextWindowPos({-state.em, -state.em}); // its corners lie outside
    ImGui::SetNextWindowSize(
        {ImGui::GetIO().DisplaySize.x + 2 * state.em, ImGui::GetIO().DisplaySize.y + 2 * state.em});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour_of(0x00000080));
    begin_window("shade", 0, false);
    ImGui::PopStyleColor();
    ImGui::End();
}

void ui_begin_dialog(const char *id, float width) {
    dim_the_window();
    const UiPoint window = ui_window_size();
    place_box({0, 0, window.x, window.y}, {0.5F, 0.5F}, {width, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colour_of(0x11141AFF));
    ImGui::PushStyleColor(ImGuiCol_Border, colour_of(0x6B778FFF));
    begin_window(id, 0, true);
    ImGui::PopStyleColor(2);
}

void ui_begin_note(const char *id, UiPoint pivot) {
    place_box(state.area, pivot, {0, 0});
    begin_window(id, ImGuiWindowFlags_Tooltip, false);
}

void ui_end_box(void) {
    if (state.box_is_solid) {
        state.solid_boxes.emplace_back(ImGui::GetWindowPos().x, ImGui::GetWindowPos().y,
                                       ImGui::GetWindowWidth(), ImGui::GetWindowHeight());
    }
    ImGui::End();
}

void ui_begin_list(const char *id, float height, bool is_sunken) {
    if (is_sunken) {
        begin_padded_child(id, {0, height * state.em});
        return;
    }
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colour_of(0x00000000));
    ImGui::BeginChild(id, {0, height * state.em});
    ImGui::PopStyleColor();
}

void ui_end_list(void) {
    ImGui::EndChild();
}

void ui_begin_group(void) {
    ImGui::BeginGroup();
}

void ui_end_group(void) {
    ImGui::EndGroup();
}

float ui_room_left(void) {
    return ImGui::GetContentRegionAvail().x / state.em;
}

void ui_gap(float width) {
    ImGui::SameLine(0, width * state.em);
}

void ui_rule(void) {
    ImGui::Separator();
}

void ui_same_line(float from_left) {
    ImGui::SameLine(from_left * state.em);
}

void ui_space(void) {
    ImGui::Spacing();
}
