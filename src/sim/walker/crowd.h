// Finds the walkers near a place, in a time that does not grow with their number.
#pragma once

#include "sim/walker/walkers.h"

enum { CROWD_SQUARE_BITS = 1 }; // walkers are filed by squares of two cells

// Where a walker stood when it was filed, so that the order in which they move does not matter.
typedef struct CrowdEntry {
    float position[3];
    int32_t next; // in its bucket
} CrowdEntry;

typedef struct Crowd {
    int32_t *first; // of each bucket, which several squares may share; -1 for none
    CrowdEntry *entries;
    uint32_t mask;
} Crowd;

Crowd *crowd_create(int32_t count);
void crowd_destroy(Crowd *crowd);
// Files every walker by the cell that it stands in.
void crowd_file(Crowd *crowd, const Walker *walkers, int32_t count);

static inline uint32_t crowd_bucket(const Crowd *crowd, int32_t x, int32_t y) {
    return ((uint32_t)(x >> CROWD_SQUARE_BITS) + (uint32_t)(y >> CROWD_SQUARE_BITS) * 2531U) &
           crowd->mask;
}

typedef struct Jostle {
    double sidestep; // to its right, from -1 to 1, to pass those ahead
    double push[2];  // away from those that it touches; at most 1 long
} Jostle;

// `facing` is a unit vector, or 0 for one that stands.
Jostle crowd_jostle(const Walkers *walkers, const Walker *walker, const double facing[2]);
