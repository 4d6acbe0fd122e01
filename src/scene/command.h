// Every change to a running scene from outside: a system's name, one of its verbs, and a payload
// that only that system reads. The same commands at the same ticks always give the same state.
#pragma once

#include "scene/ground.h"

enum { COMMAND_PAYLOAD_SIZE = 128 };

typedef struct Command {
    const char *system; // null for the verbs below, which any system may answer
    const char *verb;   // both names last as long as the program
    Point point;        // of the picture
    double radius;      // of a brush
    alignas(double) uint8_t payload[COMMAND_PAYLOAD_SIZE];
    char *text;       // from the clipboard, or null; whoever submits the command keeps it
    bool begins_edit; // undo comes back to just before it

    // Filled in when it is first submitted, so that it means the same whatever is shown when it is
    // repeated.
    bool is_picked;
    Pick pick;
} Command;

typedef struct Verb {
    const char *name;
    void (*obey)(void *state, const Command *command);
    bool is_only_shown; // it changes what is drawn, and never the state
} Verb;

// A click becomes whatever the `Status` of that point names. The others are the camera's, on
// foot.
#define VERB_SET "set"
#define VERB_CLICK "click"
#define VERB_START_WALK "start walk" // near its point; with an x of NAN, at the entrance or as left
#define VERB_WALK "walk"             // by its point, in the seconds of its payload
#define VERB_STOP_WALK "stop walk"
#define VERB_TOGGLE_MAP "toggle map" // of all that has been seen

typedef struct SettingChange {
    char key[32], value[96];
} SettingChange;

Command command_with(const char *system, const char *verb, const void *payload, size_t size);
// Copies the payload out.
void command_read(const Command *command, void *payload, size_t size);
// Whether it has one of the verbs above.
bool command_is(const Command *command, const char *verb);

Command command_to_set(const char *key, const char *value);
Command command_to_walk(Point step, double seconds);
