#include "viewer/ui/ui.h"

#include <cmath>
#include <cstring>
#include <vector>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include "viewer/ui/directory.h"
#include "viewer/ui/script.h"

namespace {

constexpr float FONT_PIXELS = 15;
constexpr float MARGIN = 0.7F;
constexpr float LABEL_WIDTH = 7.4F;
constexpr float TOOLTIP_WIDTH = 24;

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
    UiRect area;
    float next_width;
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
        {0x323947FF, {ImGuiCol_Separator}},
        {0x00000000, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}},
        {0x74562BFF, {ImGuiCol_TextSelectedBg}},
        {0xF2B866FF, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}},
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
    static std::vector<ImWchar> letters;
    letters.assign(1, 0);
    for (const uint16_t *letter = SCRIPT_OWN_RANGES; *letter != 0; letter++) {
        letters.insert(letters.end() - 1, *letter);
    }
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    io.Fonts->AddFontFromMemoryTTF(const_cast<uint8_t *>(state.typeface), int(state.typeface_size),
                                   FONT_PIXELS * state.scale, &config, letters.data());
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
    if (state.next_width > 0) {
        const float width = state.next_width * state.em;
        state.next_width = 0;
        return width;
    }
    return (ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) * share -
           ImGui::GetStyle().ItemSpacing.x;
}

ImVec2 on_canvas(UiPoint point) {
    return {state.canvas_middle.x + point.x * state.em, state.canvas_middle.y + point.y * state.em};
}

ImTextureID texture_id(uint32_t texture) {
    return (ImTextureID)uintptr_t(texture); // NOLINT(performance-no-int-to-ptr): ImGui's own way
}

void name_last_item(const char *label) {
    const char *id = std::strstr(label, "###");
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    if (ImGui::IsItemVisible()) {
        directory_add(id != nullptr ? id + 3 : label, corner.x * state.density,
                      corner.y * state.density, size.x * state.density, size.y * state.density);
    }
}

ScriptPicture picture_of(const char *text, float wrap) {
    return script_picture(text, int32_t(std::lround(state.em * state.density)),
                          int32_t(wrap * state.density));
}

// In both of these the text wraps at `wrap`, unless that is 0.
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

// One line at the left of a box and halfway down it, cut off at its right.
void draw_line_in(ImDrawList *list, ImVec2 low, ImVec2 high, UiTone tone, const char *text) {
    if (!ImGui::IsRectVisible(low, high) && list == ImGui::GetWindowDrawList()) {
        return;
    }
    list->PushClipRect({low.x, low.y - state.em}, {high.x, high.y + state.em}, true);
    draw_text(list, {low.x, (low.y + high.y - size_of_text(text, 0).y) / 2}, tone, text, 0);
    list->PopClipRect();
}

void begin_window(const char *id, ImGuiWindowFlags flags, bool solid) {
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     (solid ? 0 : ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing));
    state.box_is_solid = solid;
}

void begin_fixed(const char *id, UiRect place, ImVec2 padding) {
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

void place_box(UiRect area, UiPoint pivot, UiPoint size) {
    const ImVec2 room = {(area.width - 2 * MARGIN) * state.em,
                         (area.height - 2 * MARGIN) * state.em};
    ImGui::SetNextWindowPos({(area.left + MARGIN) * state.em + pivot.x * room.x,
                             (area.top + MARGIN) * state.em + pivot.y * room.y},
                            ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSize({size.x * state.em, size.y * state.em});
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {std::fmax(room.x, 64.0F), std::fmax(room.y, 64.0F)});
}

bool labelled_button(const char *label, float width, bool is_lit) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(is_lit ? UI_ACCENT : UI_PLAIN));
    const bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    name_last_item(label);
    return is_pressed;
}

// One whose face the caller draws, in the item's rectangle.
bool blank_button(const char *name, ImVec2 size, uint32_t rgba) {
    ImGui::PushID(state.rows++);
    ImGui::PushStyleColor(ImGuiCol_Button, colour_of(rgba));
    const bool is_pressed = ImGui::Button("", size);
    ImGui::PopStyleColor();
    ImGui::PopID();
    name_last_item(name);
    return is_pressed;
}

// How far along a slider its value lies, from 0 to 1.
float share_of(float value, float min, float max, bool logarithmic) {
    const float least = min > 0 ? min : 1;
    const float share = logarithmic && max > least
                            ? std::log(std::fmax(value, least) / least) / std::log(max / least)
                            : (value - min) / (max - min);
    return std::fmin(std::fmax(share, 0.0F), 1.0F);
}

// The bar behind a slider's number, in place of a handle that would cover it.
void draw_slider_fill(float width, float share) {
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
    script_close();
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
    script_end_frame();
    directory_end_frame();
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

UiPoint ui_window_size(void) {
    return {ImGui::GetIO().DisplaySize.x / state.em, ImGui::GetIO().DisplaySize.y / state.em};
}

// WantTextInput alone stays set for two frames after a field is left, which would swallow keys.
bool ui_is_typing(void) {
    return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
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

void ui_begin_dialog(const char *id, float width) {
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

void ui_begin_disabled(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void ui_end_disabled(void) {
    ImGui::EndDisabled();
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

void ui_name_last(const char *name) {
    name_last_item(name);
}

float ui_text_width(const char *text) {
    return size_of_text(text, 0).x / state.em;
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

void ui_tooltip(const char *text) {
    ImGui::BeginTooltip();
    ui_text(text, UI_PLAIN, TOOLTIP_WIDTH);
    ImGui::EndTooltip();
}

// It stands clear of its item's row or, at the left edge, of its column, so it hides no neighbour.
void ui_help(const char *text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) {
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
