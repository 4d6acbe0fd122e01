#include "viewer/ui.h"

#include <cmath>
#include <vector>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace {

constexpr float FONT_PIXELS = 15;
constexpr float MARGIN = 0.7F;
constexpr float LABEL_WIDTH = 7.4F;

// ImGui's own context is global too.
struct State {
    GLFWwindow *window;
    const uint8_t *typeface;
    size_t typeface_size;
    float scale, density, em;
    double time;
    std::vector<ImVec4> solid_boxes;
    bool box_is_solid, has_popup, closes_choices;
    int rows;
    ImVec2 canvas_middle;
} state;

ImVec4 colour_of(uint32_t rgba) {
    return ImColor(int(rgba >> 24), int(rgba >> 16 & 255), int(rgba >> 8 & 255), int(rgba & 255));
}

ImVec4 colour_of(UiTone tone) {
    static const uint32_t TONES[] = {0xE8EAEEFF, 0x9AA3B2FF, 0xF2B866FF, 0xFF8A80FF};
    return colour_of(TONES[tone]);
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {5, 5};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.WindowBorderSize = 1;
    style.ScrollbarSize = style.GrabMinSize = 9;
    style.ScaleAllSizes(state.em / FONT_PIXELS);
    const struct {
        uint32_t rgba;
        std::vector<ImGuiCol> parts;
    } colours[] = {
        {0xE8EAEEFF, {ImGuiCol_Text}},
        {0x1A1E26FF, {ImGuiCol_WindowBg}},
        {0x232833FF, {ImGuiCol_PopupBg, ImGuiCol_Header, ImGuiCol_ChildBg}},
        {0x00000000, {ImGuiCol_ScrollbarBg}},
        {0x2E3542FF, {ImGuiCol_FrameBg, ImGuiCol_Button}},
        {0x3C4556FF,
         {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
          ImGuiCol_Border}},
        {0x4A556AFF, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}},
        {0x74562BFF, {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg}},
        {0xF2B866FF, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram}},
    };
    for (const auto &colour : colours) {
        for (const ImGuiCol part : colour.parts) {
            style.Colors[part] = colour_of(colour.rgba);
        }
    }
}

// From here to the next such line is what differs between ImGui's versions. Its own bridge to GLFW
// is not used, since some versions of that undo a keyboard's layout and others apply it.

#if IMGUI_VERSION_NUM >= 19200
void size_typeface() {
    if (ImGui::GetIO().Fonts->Fonts.empty()) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<uint8_t *>(state.typeface),
                                                   int(state.typeface_size), FONT_PIXELS, &config);
    }
    ImGui::GetStyle().FontSizeBase = state.em;
}
#else
void size_typeface() {
    static const ImWchar LETTERS[] = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    io.Fonts->AddFontFromMemoryTTF(const_cast<uint8_t *>(state.typeface), int(state.typeface_size),
                                   FONT_PIXELS * state.scale, &config, LETTERS);
    io.FontGlobalScale = 1 / state.density;
    ImGui_ImplOpenGL3_DestroyFontsTexture(); // its other objects cannot be made twice
    ImGui_ImplOpenGL3_CreateFontsTexture();
}
#endif

#if IMGUI_VERSION_NUM >= 19103
void connect_clipboard() {
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext * /*context*/) {
        return glfwGetClipboardString(state.window);
    };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext * /*context*/,
                                                            const char *text) {
        glfwSetClipboardString(state.window, text);
    };
}
#else
void connect_clipboard() {
    ImGui::GetIO().GetClipboardTextFn = [](void * /*context*/) {
        return glfwGetClipboardString(state.window);
    };
    ImGui::GetIO().SetClipboardTextFn = [](void * /*context*/, const char *text) {
        glfwSetClipboardString(state.window, text);
    };
}
#endif

#if IMGUI_VERSION_NUM >= 19000
void begin_padded_child(const char *id, ImVec2 size) {
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding);
}
#else
void begin_padded_child(const char *id, ImVec2 size) {
    ImGui::BeginChild(id, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
}
#endif

#if IMGUI_VERSION_NUM >= 18900
void set_key(ImGuiKey key, int /*number*/, bool is_down) {
    ImGui::GetIO().AddKeyEvent(key, is_down);
}

void set_modifiers(bool has_control, bool has_shift) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, has_control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, has_shift);
}

void set_pointer(float x, float y) {
    ImGui::GetIO().AddMousePosEvent(x, y);
}

void set_button(int button, bool is_down) {
    ImGui::GetIO().AddMouseButtonEvent(button, is_down);
}

void add_scroll(float x, float y) {
    ImGui::GetIO().AddMouseWheelEvent(x, y);
}
#else
void set_key(ImGuiKey key, int number, bool is_down) {
    ImGui::GetIO().KeyMap[key] = number;
    ImGui::GetIO().KeysDown[number] = is_down;
}

void set_modifiers(bool has_control, bool has_shift) {
    ImGui::GetIO().KeyCtrl = has_control;
    ImGui::GetIO().KeyShift = has_shift;
}

void set_pointer(float x, float y) {
    ImGui::GetIO().MousePos = {x, y};
}

void set_button(int button, bool is_down) {
    ImGui::GetIO().MouseDown[button] = is_down;
}

void add_scroll(float x, float y) {
    ImGui::GetIO().MouseWheelH += x;
    ImGui::GetIO().MouseWheel += y;
}
#endif

// From here on, the versions agree.

void follow_pointer() {
    double x;
    double y;
    glfwGetCursorPos(state.window, &x, &y);
    set_pointer(float(x), float(y));
}

// X11 scales by making windows larger; Wayland, by giving them more pixels than coordinates, cut to
// a whole number. The two sizes are not simply divided, as the window may be resized between the
// calls.
void follow_display() {
    float scale;
    int width;
    int pixels_across;
    int pixels_down;
    glfwGetWindowContentScale(state.window, &scale, nullptr);
    glfwGetWindowSize(state.window, &width, nullptr);
    glfwGetFramebufferSize(state.window, &pixels_across, &pixels_down);
    const float density = std::fabs(float(pixels_across) - float(width) * scale) <= 1 ? scale : 1;
    // ImGui multiplies these again and rounds down.
    ImGui::GetIO().DisplaySize = {(float(pixels_across) + 0.01F) / density,
                                  (float(pixels_down) + 0.01F) / density};
    ImGui::GetIO().DisplayFramebufferScale = {density, density};
    if (scale != state.scale || density != state.density) {
        state.scale = scale;
        state.density = density;
        state.em = FONT_PIXELS * scale / density;
        set_style();
        size_typeface();
    }
}

float width_for(float share) {
    return (ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) * share -
           ImGui::GetStyle().ItemSpacing.x;
}

ImVec2 on_canvas(UiPoint point) {
    return {state.canvas_middle.x + point.x * state.em, state.canvas_middle.y + point.y * state.em};
}

} // namespace

void ui_open(GLFWwindow *window, const uint8_t *typeface, size_t size) {
    state.window = window;
    state.typeface = typeface;
    state.typeface_size = size;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    connect_clipboard();
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    follow_display();
}

void ui_close(void) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ui_begin_frame(void) {
    follow_display();
    follow_pointer();
    const double now = glfwGetTime();
    ImGui::GetIO().DeltaTime = float(std::fmax(now - state.time, 1e-5));
    state.time = now;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    state.solid_boxes.clear();
    state.has_popup = false;
    state.rows = 0;
}

void ui_end_frame(void) {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

// On X11 a modifier's own event tells how the modifiers were before it.
static void feed_modifiers(int key, bool is_down, int modifiers) {
    const bool is_control = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL;
    const bool is_shift = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
    set_modifiers(is_control ? is_down : (modifiers & GLFW_MOD_CONTROL) != 0,
                  is_shift ? is_down : (modifiers & GLFW_MOD_SHIFT) != 0);
}

void ui_feed_key(int key, int action, int modifiers) {
    static const struct {
        int number;
        ImGuiKey key;
    } KEYS[] = {
        {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
        {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
        {GLFW_KEY_UP, ImGuiKey_UpArrow},
        {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
        {GLFW_KEY_HOME, ImGuiKey_Home},
        {GLFW_KEY_END, ImGuiKey_End},
        {GLFW_KEY_INSERT, ImGuiKey_Insert},
        {GLFW_KEY_DELETE, ImGuiKey_Delete},
        {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
        {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
        {GLFW_KEY_ENTER, ImGuiKey_Enter},
        {GLFW_KEY_KP_ENTER, ImGuiKey_Enter},
        {GLFW_KEY_A, ImGuiKey_A},
        {GLFW_KEY_C, ImGuiKey_C},
        {GLFW_KEY_V, ImGuiKey_V},
        {GLFW_KEY_X, ImGuiKey_X},
        {GLFW_KEY_Y, ImGuiKey_Y},
        {GLFW_KEY_Z, ImGuiKey_Z},
    };
    feed_modifiers(key, action != GLFW_RELEASE, modifiers);
    for (const auto &known : KEYS) {
        if (known.number == key) {
            set_key(known.key, key, action != GLFW_RELEASE);
        }
    }
}

void ui_feed_character(unsigned character) {
    ImGui::GetIO().AddInputCharacter(character);
}

void ui_feed_button(int button, int action, int modifiers) {
    feed_modifiers(GLFW_KEY_UNKNOWN, false, modifiers);
    follow_pointer();
    if (button < ImGuiMouseButton_COUNT) {
        set_button(button, action == GLFW_PRESS);
    }
}

void ui_feed_scroll(double x, double y) {
    add_scroll(float(x), float(y));
}

double ui_pixels_per_point(void) {
    return state.density;
}

float ui_em(void) {
    return state.em;
}

bool ui_covers(double x, double y) {
    for (const ImVec4 &box : state.solid_boxes) {
        if (x >= box.x && y >= box.y && x < box.x + box.z && y < box.y + box.w) {
            return true;
        }
    }
    return state.has_popup;
}

float ui_window_ems(void) {
    return ImGui::GetIO().DisplaySize.y / state.em;
}

// WantTextInput alone stays set for two frames after a field is left, which would swallow keys.
bool ui_is_typing(void) {
    return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
}

void ui_begin_box(const char *id, UiPoint pivot, UiPoint size, bool solid) {
    const float margin = MARGIN * state.em;
    const ImVec2 room = {ImGui::GetIO().DisplaySize.x - 2 * margin,
                         ImGui::GetIO().DisplaySize.y - 2 * margin};
    ImGui::SetNextWindowPos({margin + pivot.x * room.x, margin + pivot.y * room.y},
                            ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSize({size.x * state.em, size.y * state.em});
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {room.x > 64 ? room.x : 64, room.y > 64 ? room.y : 64});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav |
                     (solid ? 0 : ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing));
    state.box_is_solid = solid;
}

void ui_end_box(void) {
    if (state.box_is_solid) {
        state.solid_boxes.emplace_back(ImGui::GetWindowPos().x, ImGui::GetWindowPos().y,
                                       ImGui::GetWindowWidth(), ImGui::GetWindowHeight());
    }
    ImGui::End();
}

void ui_begin_list(const char *id, float height) {
    begin_padded_child(id, {0, height * state.em});
}

void ui_end_list(void) {
    ImGui::EndChild();
}

void ui_text(const char *text, UiTone tone, float width) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(tone));
    ImGui::PushTextWrapPos(width * state.em);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void ui_same_line(float from_left) {
    ImGui::SameLine(from_left * state.em);
}

void ui_space(void) {
    ImGui::Spacing();
}

void ui_tooltip(const char *text) {
    ImGui::BeginTooltip();
    ui_text(text, UI_PLAIN, 24);
    ImGui::EndTooltip();
}

void ui_help(const char *text) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ui_tooltip(text);
    }
}

void ui_label(const char *text, bool for_widget) {
    if (for_widget) {
        ImGui::AlignTextToFramePadding();
    }
    ui_text(text, UI_DIM, 0);
    ui_same_line(LABEL_WIDTH + MARGIN);
}

bool ui_section(const char *title, bool starts_open) {
    return ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

bool ui_button(const char *label, float share, bool is_lit) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(is_lit ? UI_ACCENT : UI_PLAIN));
    const bool is_pressed = ImGui::Button(label, {width_for(share), 0});
    ImGui::PopStyleColor();
    if (share < 1) {
        ImGui::SameLine();
    }
    return is_pressed;
}

bool ui_checkbox(const char *id, bool *value) {
    ImGui::PushID(id);
    const bool has_changed = ImGui::Checkbox("", value);
    ImGui::PopID();
    return has_changed;
}

bool ui_row(const char *text, bool is_selected, UiTone tone) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::PushID(state.rows++);
    const bool is_pressed = ImGui::Selectable("", false);
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(place, ImColor(colour_of(is_selected ? UI_ACCENT : tone)),
                                        text);
    return is_pressed;
}

bool ui_begin_choice(const char *id, const char *current) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec4 clip = {place.x, place.y, place.x + width_for(1) - ImGui::GetFrameHeight(),
                         place.y + ImGui::GetFrameHeight()};
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImGui::SetNextItemWidth(width_for(1));
    ImGuiTextBuffer label;
    label.appendf("##%s", id);
    const bool is_open = ImGui::BeginCombo(label.c_str(), "", ImGuiComboFlags_HeightLargest);
    list->AddText(nullptr, 0, {place.x + padding.x, place.y + padding.y},
                  ImColor(colour_of(UI_PLAIN)), current, nullptr, 0, &clip);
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
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width_for(1));
    const bool has_changed =
        ImGui::SliderScalarN("", ImGuiDataType_Float, values, count, &min, &max, format,
                             logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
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
    ImGui::PopID();
    if (share < 1) {
        ImGui::SameLine();
    }
    return is_entered;
}

void ui_progress(float fraction, float width) {
    ImGui::ProgressBar(fraction, {width * state.em, state.em / 2}, "");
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
