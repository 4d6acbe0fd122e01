// Lines, shapes and words at given points.
#include "viewer/ui/bridge.hpp"

static ImVec2 on_canvas(UiPoint point) {
    return {state.canvas_middle.x + point.x * state.em, state.canvas_middle.y + point.y * state.em};
}

void ui_begin_canvas(float width, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {width * state.em, height * state.em};
    state.canvas_middle = {corner.x + size.x / 2, corner.y + size.y / 2};
    ImGui::Dummy(size);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(corner, {corner.x + size.x, corner.y + size.y}, true);
    list->Flags &= ~ImDrawListFlags_AntiAliasedFill; // it would leave seams between cells
}

void ui_end_canvas(void) {
    ImGui::GetWindowDrawList()->PopClipRect();
}

bool ui_canvas_pointer(UiPoint *place) {
    const ImVec2 pointer = ImGui::GetMousePos();
    *place = {(pointer.x - state.canvas_middle.x) / state.em,
              (pointer.y - state.canvas_middle.y) / state.em};
    return ImGui::IsItemHovered();
}

void ui_polygon(const UiPoint *points, int count, uint32_t colour) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) {
        list->PathLineTo(on_canvas(points[i]));
    }
    list->PathFillConvex(ImColor(colour_of(colour)));
}

void ui_line(const UiPoint *points, int count, float width, uint32_t colour) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) {
        list->PathLineTo(on_canvas(points[i]));
    }
    list->PathStroke(ImColor(colour_of(colour)), 0, width * state.em);
}

void ui_canvas_text(const char *text, UiPoint place, UiPoint pivot, UiTone tone) {
    const ImVec2 size = size_of_text(text, 0);
    const ImVec2 at = on_canvas(place);
    draw_text(ImGui::GetWindowDrawList(), {at.x - pivot.x * size.x, at.y - pivot.y * size.y}, tone,
              text, 0);
}

void ui_ring(const UiPoint *points, int count, uint32_t colour) {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    for (const bool is_outline : {true, false}) {
        for (int i = 0; i < count; i++) {
            list->PathLineTo({points[i].x, points[i].y});
        }
        list->PathStroke(ImColor(colour_of(is_outline ? 0x10141AA0 : colour)), ImDrawFlags_Closed,
                         (is_outline ? 0.28F : 0.13F) * state.em);
    }
}
