// Numbers points so that equal ones are one, and finds those that lie along a line between two.
// Points are rounded to 1/1024 of a cell, which a float holds exactly out to 16384.
#pragma once

#include "base/key_table.h"
#include "base/memory.h"
#include "view/box.h"

constexpr uint32_t WELD_NONE = KEY_TABLE_NONE;

typedef struct WeldPoint {
    int32_t at[3];
    uint32_t body;
    uint32_t next; // in its cube, once it is filed
} WeldPoint;

typedef struct Weld {
    WeldPoint *points; // stb_ds array
    KeyTable numbers;
    KeyTable cubes;     // the first point filed in each cube of one cell
    bool has_fractions; // some point is off the grid of whole cells
} Weld;

Weld weld_create(size_t expected);
void weld_free(Weld *weld);

// Points of different bodies never meet, so a crowd of them costs no more than each alone.
uint32_t weld_add(Weld *weld, Point point, uint32_t body);
Point weld_point(const Weld *weld, uint32_t number);
// Makes a point one that `weld_find_between` can find.
void weld_file(Weld *weld, uint32_t number);

// These only read, and may be called on several threads.
// A filed point that lies on the line between two, near its middle; or WELD_NONE.
uint32_t weld_find_between(const Weld *weld, uint32_t from, uint32_t to);
// A quad's normal, times twice its area.
Point weld_area(const Weld *weld, const uint32_t corners[4]);
// Whether a triangle's corners lie on one line.
bool weld_is_sliver(const Weld *weld, const uint32_t corners[3]);
