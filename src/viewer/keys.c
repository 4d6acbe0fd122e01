// What keys mean in any keyboard layout. A shortcut goes by the letter that a key types; in a
// script without those letters, by the one that it has on a US keyboard, where they are printed
// too.
#include <ctype.h>
#include <string.h>

#include "viewer/app.h"

static bool is_ascii(const char *name) {
    return (unsigned char)name[0] < 0x80;
}

static bool layout_is_latin(void) {
    const char *name = glfwGetKeyName(GLFW_KEY_H, 0);
    return !name || is_ascii(name);
}

// GLFW numbers these keys by their signs on a US keyboard.
static bool is_printable(int key) {
    return key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT;
}

int sign_of_key(int key) {
    if (!is_printable(key)) {
        return 0;
    }
    const char *name = glfwGetKeyName(key, 0);
    if (!name || !layout_is_latin()) {
        return tolower(key);
    }
    return is_ascii(name) ? tolower(name[0]) : 0;
}

static const struct {
    int number, key;
    const char *name;
} NAMED_KEYS[] = {
    {GLFW_KEY_LEFT, KEY_LEFT, "Left"},
    {GLFW_KEY_RIGHT, KEY_RIGHT, "Right"},
    {GLFW_KEY_UP, KEY_UP, "Up"},
    {GLFW_KEY_DOWN, KEY_DOWN, "Down"},
    {GLFW_KEY_ENTER, KEY_ENTER, "Enter"},
    {GLFW_KEY_KP_ENTER, KEY_ENTER, "Enter"},
    {GLFW_KEY_ESCAPE, KEY_ESCAPE, "Esc"},
    {GLFW_KEY_TAB, KEY_TAB, "Tab"},
    {GLFW_KEY_PAGE_UP, KEY_PAGE_UP, "Page Up"},
    {GLFW_KEY_PAGE_DOWN, KEY_PAGE_DOWN, "Page Down"},
    {GLFW_KEY_F3, KEY_F3, "F3"},
    {GLFW_KEY_F9, KEY_F9, "F9"},
    {GLFW_KEY_F11, KEY_F11, "F11"},
    {GLFW_KEY_F12, KEY_F12, "F12"},
    {GLFW_KEY_SPACE, ' ', "Space"},
};

Shortcut shortcut_of_key(const InputEvent *key) {
    Shortcut shortcut = {key->sign, key->modifiers & GLFW_MOD_CONTROL,
                         key->modifiers & GLFW_MOD_SHIFT};
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].number == key->code) {
            shortcut.key = NAMED_KEYS[i].key;
        }
    }
    return shortcut;
}

bool shortcut_equal(Shortcut a, Shortcut b) {
    return a.key != 0 && a.key == b.key && a.with_control == b.with_control &&
           a.with_shift == b.with_shift;
}

ShortcutName shortcut_name(Shortcut shortcut) {
    const char *key = (const char[]){(char)toupper(shortcut.key & 0x7F), '\0'};
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].key == shortcut.key) {
            key = NAMED_KEYS[i].name;
        }
    }
    ShortcutName name;
    snprintf(name.text, sizeof name.text, "%s%s%s", shortcut.with_control ? "Ctrl+" : "",
             shortcut.with_shift ? "Shift+" : "", key);
    return name;
}

int key_by_letter(const InputEvent *key) {
    if (isalpha(key->sign)) {
        return toupper(key->sign);
    }
    return is_printable(key->code) ? GLFW_KEY_UNKNOWN : key->code;
}

int sign_of_character(int character, const InputEvent *key) {
    const int place = is_printable(key->code) ? tolower(key->code) : 0;
    const bool is_foreign = character >= 0x80;
    if (place && !layout_is_latin() && (is_foreign || isalpha(place))) {
        return place == '/' && (key->modifiers & GLFW_MOD_SHIFT) ? '?' : place;
    }
    // The French and the Czech need Shift for their digits.
    if (isdigit(place) && !key->modifiers && (is_foreign || !strchr("[]", character))) {
        return place;
    }
    return is_foreign ? 0 : tolower(character);
}
