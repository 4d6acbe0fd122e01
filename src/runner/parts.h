// What the two sides of a runner share: the thread in runner_thread.c, and the calls in runner.c.
#pragma once

#include <pthread.h>

#include "runner/runner.h"
#include "runner/timeline.h"

typedef struct Load {
    Source source;     // its name is empty unless it is to be opened
    Settings settings; // else these are built, unless the scene is given
    Scene *scene;
} Load;

typedef struct Task {
    enum { TASK_LOAD, TASK_COMMAND, TASK_STEP, TASK_GO_TO, TASK_TRAVEL, TASK_JOB } kind;
    uint64_t ticket;
    int64_t ticks;
    Load *load;
    Command command;
    Travel travel;
    SceneJob *run;
    void *job;
    bool is_after_edits;
} Task;

void task_free(Task *task);

// What the other thread wants. The tasks and the flags are used up when they are fetched.
typedef struct Requests {
    Task *tasks; // stb_ds array
    bool wants_outline, has_changed, should_stop;
    uint64_t sent;
    double rate;
    Viewpoint viewpoint;
    FramingRoom room;
    bool has_pointer;
    Point pointer;
} Requests;

typedef enum Work { WORK_NONE, WORK_SEEKING, WORK_JOB } Work;

struct Runner {
    pthread_t thread;
    int threads;
    void (*on_change)(void *);
    void *context;
    Progress progress;     // of loading and meshing, which a later load cancels
    Progress job_progress; // of the job
    _Atomic Work work;
    _Atomic double busy_since; // 0 when idle

    pthread_mutex_t lock; // guards this group
    pthread_cond_t wake;
    Requests requests;
    uint64_t opened;
    Snapshot *snapshot;
    RunnerMessage *messages; // stb_ds array

    Scene *scene; // the rest is the simulation thread's own
    Timeline *timeline;
    char name[PATH_SIZE];
    uint64_t built, obeyed;
    IdleList idle;
    bool is_stale, owes_outline, owes_report;
    double next_tick_time, tick_time, tick_seconds, next_report_time;
    double meter_start, rate_reached;
    int64_t meter_ticks;
};

void *runner_thread(void *argument);
