// Walkers that wander over any ground and give chase, with either of two brains.
#pragma once

#include "base/param.h"
#include "base/random.h"
#include "grid/body.h"
#include "grid/route.h"

enum { WALKERS_MAX = 100000, FEELER_COUNT = 3 };

typedef enum Brain { BRAIN_NAVIGATE, BRAIN_FEELERS, BRAIN_BOTH } Brain;
typedef enum WalkerState {
    WALKER_IDLE,
    WALKER_WALKING,
    WALKER_CHASING,
    WALKER_STATE_COUNT
} WalkerState;

extern const char *const BRAIN_NAMES[];

typedef struct WalkerSettings {
    int32_t count, brain;
    double speed, turn, wait, range, arrival;
    double ray_length, ray_angle, ray_height, ray_pause;
    double sight, reach, climb, wade, patience;
    int32_t search_budget;
} WalkerSettings;

extern const ParamTable WALKER_PARAMS;

// The search that a walker is waiting for.
typedef enum Plan { PLAN_NONE, PLAN_WANDER, PLAN_AGAIN, PLAN_ESCAPE, PLAN_COUNT } Plan;

// How a walker stands, for drawing.
typedef struct Stance {
    double position[3];
    double heading; // in turns from +x toward +y
    double stride;  // the distance walked
    double pace;    // from 0, standing, to 1
} Stance;

typedef struct Walker {
    Body body;
    double heading, stride, pace;
    Stance before; // a tick ago
    uint8_t brain, state, plan;
    uint8_t setbacks; // plans that led nowhere since it was last idle
    bool is_bold;     // jumps down what it cannot climb back
    bool is_escaping; // from deep water
    bool sees_target;
    int32_t idle_ticks;
    int32_t numb_ticks;    // of walking, before the rays are live again
    int32_t stalled_ticks; // since it came any nearer to the next waypoint
    double nearest;        // to that waypoint, so far
    double home[3], destination[3];
    Cell *route; // stb_ds array, the next waypoint last; z is the height of its floor
} Walker;

// What the walkers need to know of the ground.
typedef struct WalkerGround {
    SpanMap *spans;
    // Of the water on a span's floor; infinite where there is nothing to stand on.
    double (*depth)(const void *context, Cell span);
    // Whether a walker may appear there.
    bool (*is_open)(const void *context, Cell span);
    const void *context;
    bool has_entrance;
    Cell entrance; // where a person starts, so none appears near it if there is room elsewhere
} WalkerGround;

typedef struct Walkers {
    const WalkerSettings *settings;
    WalkerGround ground;
    Random random;
    Walker *all;
    int32_t count;
    int64_t arrivals[BRAIN_BOTH];

    int32_t next_planner;           // searches take turns
    int64_t search_credit;          // in spans; a long search leaves a debt
    Cell changed_low, changed_high; // around the ground's changes since the last tick

    Random tick_random;      // the rest is no part of the state
    RouteFinder *finders[2]; // for careful walkers and for bold ones, as each learns the ground
    Cell *path;
    struct Crowd *crowd;
    bool is_crowd_current;
} Walkers;

// Borrows the settings and the ground. They must then be placed on it, or read.
Walkers *walkers_create(const WalkerSettings *settings, WalkerGround ground, uint64_t seed);
// False if there is no room.
bool walkers_populate(Walkers *walkers, Error *error);
void walkers_destroy(Walkers *walkers);

// The targets are whatever they would chase.
void walkers_tick(Walkers *walkers, int64_t tick, const Body *targets, int target_count);

void walkers_follow_edit(Walkers *walkers, const ColumnEdit *edit);

Gait walker_gait(const Walkers *walkers, const Walker *walker);
Stance walker_stance(const Walker *walker);
void walker_waypoint(const Walkers *walkers, Cell waypoint, double point[3]);
// The length of the rest of its way.
double walker_way_left(const Walkers *walkers, const Walker *walker);

// A ray from a walker's chest: 0 goes ahead, 1 to the right and 2 to the left.
typedef struct Feeler {
    double from[3], to[3];
    bool hits;
} Feeler;
Feeler walker_feeler(const Walkers *walkers, const Walker *walker, int index);

void walkers_write(const Walkers *walkers, Sink sink);
// Needs walkers made from the same settings.
bool walkers_read(Walkers *walkers, Reader *reader, Error *error);
