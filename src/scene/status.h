// What the window shows of a scene besides its picture.
#pragma once

#include <string.h>

#include "format/codec/json.h"
#include "grid/lattice.h"
#include "view/box.h"
#include "view/material.h"

enum { MINIMAP_REACH = 14, MINIMAP_SIDE = 2 * MINIMAP_REACH + 1 };

typedef enum MinimapGround {
    MINIMAP_UNSEEN,
    MINIMAP_FLOOR,
    MINIMAP_WATER,
    MINIMAP_STAIRS,
    MINIMAP_WAY_UP,
    MINIMAP_WAY_DOWN,
} MinimapGround;

typedef struct MinimapCell {
    uint8_t ground;
    uint8_t walls, doors;        // a bit for each side
    uint8_t key;                 // the number of the one that lies here, from 1
    uint8_t locks[SQUARE_SIDES]; // and of the one that each door needs
} MinimapCell;

typedef struct WalkStatus {
    bool is_walking;
    bool is_settled; // nothing goes on unless the person moves
    Point eye;
    double first_yaw; // the way that looked most open where the walk began
    uint8_t keys;     // a bit for each key held
    char message[96];
    Lattice lattice;
    Cell middle; // of the minimap
    MinimapCell minimap[MINIMAP_SIDE][MINIMAP_SIDE];
} WalkStatus;

// What the colour scale of an overlay means, from 0 up.
typedef struct Legend {
    const char *title; // NULL for none
    double most;
} Legend;

enum { PLOT_POINTS = 300, PLOT_MAX_SERIES = 24 };

typedef struct Plot {
    char title[64];
    int series_count, point_count;
    double levels[PLOT_MAX_SERIES][PLOT_POINTS];
} Plot;

// Once it is full, the oldest point goes.
void plot_add(Plot *plot, const double *levels, int count);

// The nearest whole numbers that all its points lie between. It has a point.
void plot_range(const Plot *plot, double *low, double *high);

// A value of the report, as the panel shows it.
void format_figure(char *text, size_t size, json_object *value);

// A line of text beside a colour.
typedef struct Swatch {
    uint32_t srgb;
    char text[96];
} Swatch;

typedef struct Status {
    Swatch swatches[8];
    int swatch_count;
    bool has_focus; // for the camera to follow
    Point focus;
    bool hovers_on_walker, hovers_on_door;
    Legend legend;
    Plot plot;
    char title[128];
    char reading[1024]; // how the ground's file was taken
    char doing[48];     // what the user is at, for the window's title
    char hover[2048];   // about what is under the pointer
    bool has_ground;
    bool is_upright; // a Life that stands facing the camera
    bool has_hovered_cell;
    Cell hovered_cell; // z is the height of its floor, rounded up
    WalkStatus walk;
} Status;

void status_add_swatch(Status *status, uint32_t srgb, const char *format, ...) PRINTF_LIKE(3, 4);
