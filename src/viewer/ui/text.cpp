// Text, in our own typeface where that has the letters and as a picture where it has not.
#include <cmath>

#include "viewer/ui/bridge.hpp"
#include "viewer/ui/script.h"

constexpr float LABEL_WIDTH = 7.4F;
constexpr float TOOLTIP_WIDTH = 24;

static ScriptPicture picture_of(const char *text, float wrap) {
    return script_picture(text, int32_t(std::lround(state.em * state.density)),
                          int32_t(wrap * state.density));
}

ImVec2 size_of_text(const char *text, float wrap) {
    if (!script_is_foreign(text)) {
        return ImGui::CalcTextSize(text, nullptr, false, wrap > 0 ? wrap : -1);
    }
    const ScriptPicture picture = picture_of(text, wrap);
    return {float(picture.width) / state.density, float(picture.height) / state.density};
}

void draw_text(ImDrawList *list, ImVec2 place, UiTone tone, const char *text, float wrap) {
    const ImU32 colour = ImGui::GetColorU32(colour_of(tone));
    place = {std::round(place.x * state.density) / state.density,
             std::round(place.y * state.density) / state.density};
    if (script_is_foreign(text)) {
        const ImVec2 size = size_of_text(text, wrap);
        list->AddImage(texture_id(picture_of(text, wrap).texture), place,
                       {place.x + size.x, place.y + size.y}, {0, 0}, {1, 1}, colour);
    } else {
        list->AddText(nullptr, 0, place, colour, text, nullptr, wrap);
    }
}

void draw_line_in(ImDrawList *list, ImVec2 low, ImVec2 high, UiTone tone, const char *text) {
    if (!ImGui::IsRectVisible(low, high) && list == ImGui::GetWindowDrawList()) {
        return;
    }
    list->PushClipRect({low.x, low.y - state.em}, {high.x, high.y + state.em}, true);
    draw_text(list, {low.x, (low.y + high.y - size_of_text(text, 0).y) / 2}, tone, text, 0);
    list->PopClipRect();
}

void ui_text(const char *text, UiTone tone, float width) {
    const float wrap =
        std::fmax(width > 0 ? width * state.em : ImGui::GetContentRegionAvail().x, 1.0F);
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size_of_text(text, wrap));
    draw_text(ImGui::GetWindowDrawList(), place, tone, text, wrap);
}

void ui_caption(const char *text, UiTone tone, float width) {
    ImGui::Dummy({width * state.em, ImGui::GetFrameHeight()});
    draw_line_in(ImGui::GetWindowDrawList(), ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), tone,
                 text);
}

float ui_text_width(const char *text) {
    return size_of_text(text, 0).x / state.em;
}

void ui_tooltip(const char *text) {
    ImGui::BeginTooltip();
    ui_text(text, UI_PLAIN, TOOLTIP_WIDTH);
    ImGui::EndTooltip();
}

// It stands clear of its item's row or, at the left edge, of its column, so it hides no neighbour.
void ui_help(const char *text) {
    const ImVec2 click = ImGui::GetIO().MouseClickedPos[0];
    const bool rests_after_click =
        click.x == ImGui::GetMousePos().x && click.y == ImGui::GetMousePos().y;
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || rests_after_click) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const ImVec2 words = size_of_text(text, TOOLTIP_WIDTH * state.em);
    const ImVec2 size = {words.x + 2 * padding.x, words.y + 2 * padding.y};
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float gap = 0.5F * state.em;
    ImVec2 place = {low.x, high.y + gap};
    if (ImGui::GetWindowPos().x < state.em && ImGui::GetWindowHeight() > ImGui::GetWindowWidth()) {
        place = {high.x + gap, low.y};
    }
    if (place.y + size.y > window.y) {
        place.y = low.y - gap - size.y;
    }
    ImGui::SetNextWindowPos(
        {std::fmax(std::fmin(place.x, window.x - size.x - gap), 0.0F), place.y});
    ui_tooltip(text);
}

void ui_label(const char *text, bool for_widget) {
    ImGui::Dummy({LABEL_WIDTH * state.em, for_widget ? ImGui::GetFrameHeight() : state.em});
    draw_line_in(ImGui::GetWindowDrawList(), ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                 UI_DIM, text);
    ImGui::SameLine();
}
