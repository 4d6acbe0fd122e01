// The simulation thread. It owns the scene: it loads, ticks and meshes. Another thread sends it
// tasks and takes its latest finished snapshot, and none of these calls waits for it.
#pragma once

#include "runner/source.h"
#include "runner/timeline.h"
#include "scene/scene.h"
#include "scene/unused.h"

typedef struct Snapshot {
    Stage stage;
    Status status;
    void *descriptions[MAX_SYSTEMS]; // for the systems' own panels, in the registry's order
    Settings settings;
    char name[PATH_SIZE]; // of the source
    Box *outline;         // stb_ds array; only for a new scene, or when asked for
    json_object *report;  // null if it was not made this time
    int64_t tick;
    int64_t first_tick, last_tick; // of the timeline
    bool has_edits_ahead;          // on it
    bool can_undo, can_redo;
    IdleList idle;                  // as of when it was built
    double tick_time, tick_seconds; // when the last tick was due, and how long until the next
    double rate_reached;
    uint64_t opened; // counts the sources opened
    uint64_t built;  // counts the scenes built, from those or from changed settings
    uint64_t obeyed; // the ticket of the last task dealt with
    Camera camera;   // the one that the stage was meshed for
} Snapshot;

void snapshot_destroy(Snapshot *snapshot);

bool snapshot_heeds(const Snapshot *snapshot, const char *key);

// How far its last tick has played out, from 0 to 1.
double snapshot_blend(const Snapshot *snapshot, double now);

typedef struct Runner Runner;

// `on_change` is called on the simulation thread whenever there is something to take.
Runner *runner_start(int threads, void (*on_change)(void *), void *context);
// Finishes the jobs first.
void runner_stop(Runner *runner);

// Tasks are done in the order they were sent. Some return their ticket, which counts up from 1.

// Each replaces the scene if it succeeds, and cancels a load that is under way. Opening also
// resets the camera and the look, and first runs `ticks` ticks.
uint64_t runner_open(Runner *runner, const Source *source, int64_t ticks);
uint64_t runner_rebuild(Runner *runner, const Settings *settings);
// Hands over a scene that is already made.
void runner_adopt(Runner *runner, Scene *scene);

// Copies the command's text. It takes effect at the tick that it arrives at.
uint64_t runner_command(Runner *runner, const Command *command);
// Some ticks on or, if negative, back.
uint64_t runner_step(Runner *runner, int64_t ticks);
void runner_go_to(Runner *runner, int64_t tick);
void runner_travel(Runner *runner, Travel travel);

typedef struct RunnerMessage {
    uint64_t ticket; // of a job; 0 for others
    bool is_error;
    bool stopped_ticking;
    bool is_conflict;     // a save found another file in its place, and wrote nothing
    uint64_t stamp;       // of that file, or of the one that it wrote
    char text[PATH_SIZE]; // empty if there is nothing to tell
    uint8_t *
        clipboard; // stb_ds array of text that ends with a 0, for whoever takes the message to free
} RunnerMessage;

// A job that needs the scene. It frees `job`, and fills in the message.
typedef void SceneJob(Scene *scene, void *job, Progress *progress, RunnerMessage *message);
// Only once there has been a snapshot.
uint64_t runner_job(Runner *runner, SceneJob *run, void *job);
// The same with the scene at the timeline's last tick, if edits lie ahead; it then comes back.
uint64_t runner_job_after_edits(Runner *runner, SceneJob *run, void *job);
// Stops the job, the run to a tick or the load that is under way.
void runner_cancel(Runner *runner);

// `rate` is in ticks a second; 0 pauses. `opened` is that of the last snapshot taken; a request
// meant for an earlier source is ignored.
void runner_set_rate(Runner *runner, double rate, uint64_t opened);
// `room` is the part of the picture to frame a new source in.
void runner_set_viewpoint(Runner *runner, const Viewpoint *viewpoint, FramingRoom room,
                          uint64_t opened);
void runner_set_pointer(Runner *runner, const Point *pointer);
void runner_ask_for_outline(Runner *runner);

// Null if there is none newer. The next is not made until this one is taken.
Snapshot *runner_take_snapshot(Runner *runner);
// Whether the snapshot shows the outcome of every task sent so far.
bool runner_is_up_to_date(Runner *runner, const Snapshot *snapshot);
bool runner_take_message(Runner *runner, RunnerMessage *message);
bool runner_is_busy(Runner *runner);
// How far a long job has come, from 0 to 1; negative if there is none.
double runner_progress(Runner *runner);
