// All that differs between ImGui's versions. Its own bridge to GLFW is not used, since some
// versions of that undo a keyboard's layout and others apply it.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>

#include "viewer/ui/bridge.hpp"
#include "viewer/ui/script.h"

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
