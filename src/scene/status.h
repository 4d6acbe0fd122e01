// What the window shows of a scene besides its picture. Any system may fill in any of it.
#pragma once

#include "format/codec/json.h"
#include "grid/lattice.h"
#include "scene/plot.h"
#include "view/box.h"

// The camera on foot.
typedef struct WalkStatus {
    bool is_walking;
    bool is_unsettled; // something goes on even if the person stands still
    Point eye;
    Cell cell;
    double first_yaw;  // the way that looked most open where the walk began
    int finds;         // how many things the person has picked up
    char summary[256]; // of the walk, once it has reached its goal; else empty
} WalkStatus;

// What the colour scale of an overlay means, from 0 up.
typedef struct Legend {
    const char *title; // null for none
    double most;
} Legend;

// A line of text beside a colour.
typedef struct Swatch {
    uint32_t srgb;
    char text[96];
} Swatch;

typedef struct Selected {
    char name[32]; // empty if nothing is
    Swatch doing;
    const char *parameters; // that belong with it, with spaces between
} Selected;

// What a click does at the pointer.
typedef struct ClickMeaning {
    const char *system, *verb; // null if it does nothing
    const char *help;          // follows "Click to"; null if that is a secret
} ClickMeaning;

typedef struct Status {
    char title[128];
    char reading[1024]; // how the ground's file was taken
    char doing[48];     // what the user is at, for the window's title
    bool keeps_secrets; // it is shown to players, who must not see its figures

    Swatch swatches[8];
    int swatch_count;
    Legend legend;
    Plot plot;
    Selected selected;

    char place[96];   // the cell and the height under the pointer
    char hover[8192]; // about what is there
    ClickMeaning click;
    const char *prompt; // for the next step of what the user has begun, or null

    bool is_upright;    // its board stands facing the camera
    bool stays_in_view; // the camera is to keep all of it framed
    bool has_focus;     // for the camera to follow
    Point focus;
    WalkStatus walk;
} Status;

void status_add_swatch(Status *status, uint32_t srgb, const char *format, ...) PRINTF_LIKE(3, 4);

// A value of the report, as the panel shows it.
void format_figure(char *text, size_t size, json_object *value);
