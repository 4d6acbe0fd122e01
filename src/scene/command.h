// Every change to a running scene from outside. Each is stamped with its tick, so the same commands
// always give the same state.
#pragma once

#include "sim/puyo/game.h"
#include "sim/water/brush.h"
#include "view/box.h"

// The brushes are water's tools, then Life's three, then Puyo's.
enum { BRUSH_DRAW = WATER_TOOL_COUNT, BRUSH_ERASE, BRUSH_STAMP, BRUSH_PUYO, BRUSH_COUNT };

typedef enum CommandKind {
    COMMAND_SET,       // a live parameter
    COMMAND_SET_BLOCK, // `cell` becomes `material`
    COMMAND_BRUSH,     // one dab of `tool` at `point`
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_CLICK,      // becomes one of the next two, if there is a walker or a door at `point`
    COMMAND_SELECT,     // the walker at `point`
    COMMAND_USE_DOOR,   // opens or shuts the door nearest to `point`
    COMMAND_ROUTE_FROM, // the cell at `point`, which also ends the route there
    COMMAND_ROUTE_TO,
    COMMAND_PLACE_LURE,
    COMMAND_START_WALK, // near `point`; with an x of NAN, where it last was or at the entrance
    COMMAND_WALK,       // by `point`, in `seconds`
    COMMAND_STOP_WALK,
    COMMAND_PRESS, // Puyo's `action`
    COMMAND_RELEASE,
} CommandKind;

typedef struct Command {
    CommandKind kind;
    int64_t tick; // it takes effect once the scene has run this many ticks
    char key[32], value[96];
    Cell cell;
    uint8_t material;
    Point point;
    double seconds;
    PuyoAction action;
    int32_t tool;
    double radius;
    // A stamp is the pattern in `text` if there is one, else one of LIFE_STARTS. Whoever submits
    // the command keeps the text until it is carried out.
    int32_t pattern, turns;
    char *text;
    bool begins_edit; // undo comes back to just before it
} Command;
