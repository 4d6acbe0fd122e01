// What the files that run the walkers share.
#pragma once

#include "base/memory.h"
#include "base/turns.h"
#include "sim/tick.h"
#include "sim/walker/walkers.h"

constexpr double WALKER_FAR = 1e4; // farther than any two places are apart
constexpr double TICK_SECONDS = 1.0 / TICKS_PER_SECOND;

static inline int32_t ticks_of(double seconds) {
    return (int32_t)(seconds * TICKS_PER_SECOND + 0.5);
}

// On the level.
static inline double distance_between(const double from[2], const double to[2]) {
    return sqrt((to[0] - from[0]) * (to[0] - from[0]) + (to[1] - from[1]) * (to[1] - from[1]));
}

static inline bool is_too_deep(const Walkers *walkers, Cell span) {
    return walkers->ground.depth(walkers->ground.context, span) > walkers->settings->wade;
}

static inline Random walker_random(const Walkers *walkers, const Walker *walker) {
    return random_branch(walkers->tick_random, (uint64_t)(walker - walkers->all));
}

// walkers.c

void walker_become_idle(const Walkers *walkers, Walker *walker);
void walker_arrive(Walkers *walkers, Walker *walker);
// Turns it toward a point by that share of the angle left, and returns the rest of the angle.
double walker_turn(Walker *walker, const double toward[2], double share);
void walker_move(Walkers *walkers, Walker *walker, double dx, double dy);

// places.c
bool places_populate(Walkers *walkers);
// A random point within range of home, dropped onto the ground. False if it has none there.
bool places_pick(const Walkers *walkers, const Walker *walker, double point[3], Cell *span);

// feelers.c
void feelers_walk(Walkers *walkers, Walker *walker);

// planner.c: runs as many of the waiting searches as the tick's budget allows.
void planner_tick(Walkers *walkers);
void planner_forget_changes(Walkers *walkers);

// navigate.c
void navigate_walk(Walkers *walkers, Walker *walker);
void navigate_make_room(Walkers *walkers, Walker *walker); // while it stands
