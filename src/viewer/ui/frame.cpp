// ImGui's context: its style, its frames, and the input that it is fed.
#include <cmath>
#include <cstring>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>

#include "viewer/ui/bridge.hpp"
#include "viewer/ui/directory.h"
#include "viewer/ui/script.h"

UiState state;

ImVec4 colour_of(uint32_t rgba) {
    return ImColor(int(rgba >> 24), int(rgba >> 16 & 255), int(rgba >> 8 & 255), int(rgba & 255));
}

ImVec4 colour_of(UiTone tone) {
    static const uint32_t TONES[] = {0xE8EAEEFF, 0x9AA3B2FF, 0xF2B866FF, 0xFF8A80FF};
    return colour_of(TONES[tone]);
}

static void set_style() {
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

static void follow_pointer() {
    double x;
    double y;
    glfwGetCursorPos(state.window, &x, &y);
    set_pointer(float(x), float(y));
}

// X11 scales by making windows larger; Wayland, by giving them more pixels than coordinates, cut to
// a whole number. The two sizes are not simply divided, as the window may be resized between the
// calls.
static void follow_display() {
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

UiPoint ui_window_size(void) {
    return {ImGui::GetIO().DisplaySize.x / state.em, ImGui::GetIO().DisplaySize.y / state.em};
}

// WantTextInput alone stays set for two frames after a field is left, which would swallow keys.
bool ui_is_typing(void) {
    return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
}

void ui_name_last(const char *name) {
    name_last_item(name);
}
