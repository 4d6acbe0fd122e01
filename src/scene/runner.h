// The simulation thread. It owns the scene: it loads, ticks and meshes. Another thread sends it
// wishes and takes its latest finished snapshot, and none of these calls waits for it.
#pragma once

#include "scene/scene.h"
#include "scene/source.h"

typedef struct Snapshot {
    Stage stage;
    Status status;
    Settings settings;
    char name[PATH_SIZE]; // of the source
    Box *outline;         // stb_ds array; only for a new scene, or when asked for
    json_object *report;  // NULL if it was not made this time
    uint8_t *pattern;     // stb_ds array of RLE that ends with a 0; only when asked for
    int64_t tick;
    double tick_time, tick_seconds; // when the last tick was due, and how long until the next
    double rate_reached;
    uint64_t opened; // counts the sources opened
    uint64_t built;  // counts the scenes built, from those or from changed settings
    uint64_t obeyed; // counts the commands and loads dealt with
    Camera camera;   // the one that the stage was meshed for
} Snapshot;

void snapshot_destroy(Snapshot *snapshot);

// How far its last tick has played out, from 0 to 1.
double snapshot_blend(const Snapshot *snapshot, double now);

typedef struct Runner Runner;

// `on_news` is called on the simulation thread whenever there is something to take.
Runner *runner_start(int threads, void (*on_news)(void *), void *context);
void runner_stop(Runner *runner);

// Each replaces the scene if it succeeds, and cancels a load that is under way. Opening also
// resets the camera and the look, and first runs `ticks` ticks.
void runner_open(Runner *runner, const Source *source, int64_t ticks);
void runner_rebuild(Runner *runner, const Settings *settings);

// Hands over a scene that is already made, as if it had been opened from `name`.
void runner_adopt(Runner *runner, Scene *scene, const char *name);

// Copies the command's text, and stamps it with the tick that it arrives at. Returns the count that
// `obeyed` will reach.
uint64_t runner_command(Runner *runner, const Command *command);

// A job that needs the scene, done on the simulation thread. What it says comes back as news.
typedef bool Errand(Scene *scene, const char *argument, Notice *notice, Error *error);
void runner_errand(Runner *runner, Errand *errand, const char *argument);

// `rate` is in ticks a second; 0 pauses. A step is one tick more.
// `opened` is that of the last snapshot taken; a wish meant for an earlier source is ignored.
void runner_set_rate(Runner *runner, double rate, uint64_t opened);
void runner_step(Runner *runner);

// Runs on to a tick as fast as it can. For one that has passed, it starts the scene again.
void runner_go_to(Runner *runner, int64_t tick);

// `aspect` is that of the part of the picture to frame a new source in.
void runner_set_viewpoint(Runner *runner, const Viewpoint *viewpoint, double aspect,
                          uint64_t opened);
void runner_set_pointer(Runner *runner, const Point *pointer);
void runner_ask_for_outline(Runner *runner);
void runner_ask_for_pattern(Runner *runner);

// NULL if there is none newer. The next is not made until this one is taken.
Snapshot *runner_take_snapshot(Runner *runner);

// Whether the snapshot shows the outcome of every load and command sent so far.
bool runner_is_up_to_date(Runner *runner, const Snapshot *snapshot);

typedef struct RunnerNews {
    bool is_error;
    bool stopped_ticking;
    char text[MEMBER_SIZE(Error, message)];
} RunnerNews;

bool runner_take_news(Runner *runner, RunnerNews *news);

bool runner_is_busy(Runner *runner);

// How far a long load or meshing has come, from 0 to 1; negative if there is none.
double runner_progress(Runner *runner);
