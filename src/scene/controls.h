// What a system offers the window, as tables. The toolbar, the panel's buttons, the keys and their
// list are built from these.
#pragma once

#include "scene/settings.h"

// Any other key is the lower-case sign that it types.
enum {
    KEY_LEFT = 256,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_TAB,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F3,
    KEY_F9,
    KEY_F11,
    KEY_F12,
};

typedef struct Shortcut {
    int key; // 0 for none
    bool with_control, with_shift;
} Shortcut;

// Whether it is unsaved work, which undo takes back.
typedef enum EditKind {
    EDIT_NEVER,
    EDIT_ALWAYS,
    EDIT_AFTER_OTHERS, // only where it would lose earlier edits
} EditKind;

// A button, a key, or both.
typedef struct Action {
    const char *label; // of its button; null for none
    const char *help;  // a few words, in lower case
    Shortcut shortcuts[2];
    bool also_by_place;  // the key at that letter's place on a US keyboard does it too
    SettingsTest *suits; // null for always

    // It does one of four things. It sends a verb, whose payload is `argument`,
    const char *verb;
    const char *release_verb; // for when its key comes up; may be null
    int32_t argument;
    EditKind edit;
    bool plays; // and so puts any tool down, and ends a pause
    // or gives a parameter a value or, if that is null, moves it a step within 1 to its slider's
    // end,
    const char *parameter, *value;
    int32_t step;
    // or takes the next choice of one of the tools' options,
    const char *option;
    // or writes text for the clipboard, and says `copied`.
    void (*copy)(void *state, Sink sink);
    const char *copied;
} Action;

enum { TOOL_MAX_RADIUS = 12 };

typedef enum ToolUse {
    TOOL_CLICKS, // once at each click; a drag still turns the camera
    TOOL_STAMPS, // once at each press
    TOOL_SPRAYS, // again and again while the button is down
    TOOL_DRAWS,  // likewise, and leaves no gaps in a quick drag
} ToolUse;

typedef enum ToolAim {
    AIM_AT_SURFACE,
    AIM_OVER_SURFACE,
    AIM_UNDER_SURFACE,
    AIM_AT_FIRST_HEIGHT, // over the surface, and then level, so that it does not climb its own work
    AIM_AT_BOARD,        // the plane that the scene lies or stands in
} ToolAim;

// It sends its verb with the point under the pointer, and its system's options as the payload. All
// but those that click make edits.
typedef struct Tool {
    const char *name;
    const char *help; // a sentence or two
    Shortcut shortcut;
    const char *verb;
    ToolUse use;
    ToolAim aim;
    uint32_t srgb;       // of its mark in the toolbar, and its ring
    SettingsTest *suits; // null for always

    const char *control_click; // a few words on what that does, if it uses this tool unheld
    bool key_uses_it;          // at once, under the pointer; off the scene, the point's x is NAN
    bool has_radius;
    bool is_slow;         // it bites deep, and so repeats at half the rate
    bool takes_clipboard; // as its command's text

    // What the panel shows while it is held: names with spaces between, and a table. Any may be
    // Null.
    const char *options, *parameters;
    const Action *actions;
} Tool;
