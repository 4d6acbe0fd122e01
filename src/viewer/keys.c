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
