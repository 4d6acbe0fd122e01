// The store behind a timeline: the moments of the present course, and the other courses that undo
// and redo can change to. It knows nothing of how a scene is run.
#pragma once

#include "runner/timeline.h"

// A state or a command, in the order in which they came.
typedef struct Moment {
    int64_t tick;
    Packed state;
    Assignment *rules; // the live parameters of that state
    Command *command;  // null for a state
    uint64_t serial;   // of a command; it grows along any course
    bool is_edit;      // a course parts from this one just before it
} Moment;

// A place between two moments, named so that it stays true as states come and go.
typedef struct Fork {
    int64_t tick;
    uint64_t after; // the serial of the last command before it
} Fork;

// Another way that things went from a fork.
typedef struct Course {
    Fork fork;
    Moment *moments;         // stb_ds array
    int64_t tick, last_tick; // to come back to
} Course;

typedef struct History {
    Moment *moments;    // stb_ds array, which starts with a state
    ptrdiff_t next;     // the first that has not happened to the scene
    Course *courses[2]; // stb_ds arrays by Travel, the nearest last
    uint64_t last_serial, last_forgotten;
    size_t bytes, most_bytes;
} History;

void history_free(History *history);

// Both take over what they are given, and put it at `next`, which is at the tick `now`.
void history_add_state(History *history, int64_t now, Packed state, Assignment *rules);
void history_add_command(History *history, int64_t now, const Command *command, bool is_edit);
// Commands are forgotten only up to a state, so one is needed before they take too much room.
bool history_needs_state(const History *history);

Fork history_fork_at_next(const History *history, int64_t now);
// Takes away all that comes after a fork. Of the states it keeps the one that leads to `tick`.
Course history_detach(History *history, Fork fork, int64_t tick, int64_t last_tick);
// The opposite, once all after its fork has been detached.
void history_attach(History *history, Course course);
void history_drop(History *history, Course course);
void history_drop_all(History *history, Travel travel);

// The index of the last state at or before a tick; 0 if there is none.
ptrdiff_t history_state_by(const History *history, int64_t tick);
