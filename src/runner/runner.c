// The calls that other threads make on a runner.
#include <string.h>

#include "base/clock.h"
#include "runner/parts.h"

// A job this short is finished, so the picture keeps up with a slider.
constexpr double QUICK_SECONDS = 0.15;

void snapshot_destroy(Snapshot *snapshot) {
    if (snapshot) {
        stage_free(&snapshot->stage);
        for (int i = 0; i < MAX_SYSTEMS; i++) {
            free(snapshot->descriptions[i]);
        }
        settings_free(&snapshot->settings);
        arrfree(snapshot->outline);
        json_object_put(snapshot->report);
        free(snapshot);
    }
}

bool snapshot_heeds(const Snapshot *snapshot, const char *key) {
    return !text_has_word(snapshot->idle.keys, key);
}

double snapshot_blend(const Snapshot *snapshot, double now) {
    return snapshot->tick_seconds > 0
               ? CLAMP((now - snapshot->tick_time) / snapshot->tick_seconds, 0, 1)
               : 1;
}

void task_free(Task *task) {
    if (task->load) {
        source_free(&task->load->source);
        settings_free(&task->load->settings);
        scene_destroy(task->load->scene);
    }
    free(task->load);
    free(task->command.text);
}

Runner *runner_start(int threads, void (*on_change)(void *), void *context) {
    Runner *runner = NEW(Runner);
    runner->threads = threads;
    runner->on_change = on_change;
    runner->context = context;
    runner->requests.viewpoint = (Viewpoint){.camera.distance = 1, .width = 1, .height = 1};
    runner->requests.room = (FramingRoom){1, 1};
    pthread_mutex_init(&runner->lock, nullptr);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&runner->wake, &attributes);
    pthread_condattr_destroy(&attributes);
    memory_checked(pthread_create(&runner->thread, nullptr, runner_thread, runner) == 0 ? runner
                                                                                        : nullptr);
    return runner;
}

static Requests *lock_requests(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    return &runner->requests;
}

static void unlock_requests(Runner *runner, bool has_changed) {
    runner->requests.has_changed |= has_changed;
    pthread_mutex_unlock(&runner->lock);
    if (has_changed) {
        pthread_cond_signal(&runner->wake);
    }
}

// Call with the lock held, under which the thread starts a job.
static void cancel_seeking(Runner *runner) {
    if (runner->work == WORK_SEEKING) {
        runner->job_progress.cancelled = true;
    }
}

void runner_stop(Runner *runner) {
    lock_requests(runner)->should_stop = true;
    runner->progress.cancelled = true;
    cancel_seeking(runner);
    unlock_requests(runner, true);
    pthread_join(runner->thread, nullptr);
    snapshot_destroy(runner->snapshot);
    pthread_cond_destroy(&runner->wake);
    pthread_mutex_destroy(&runner->lock);
    for (ptrdiff_t i = 0; i < arrlen(runner->messages); i++) { // nobody is left to take them
        if (runner->messages[i].ticket && runner->messages[i].text[0]) {
            text_make_printable(runner->messages[i].text);
            fprintf(stderr, "diorama: %s\n", runner->messages[i].text);
        }
        arrfree(runner->messages[i].clipboard);
    }
    arrfree(runner->messages);
    free(runner);
}

// A load, or a tick to go to, takes the place of one that was sent just before.
static uint64_t send(Runner *runner, Task task) {
    Requests *requests = lock_requests(runner);
    const bool supersedes = task.kind == TASK_LOAD || task.kind == TASK_GO_TO;
    if (supersedes && arrlen(requests->tasks) > 0 && arrlast(requests->tasks).kind == task.kind) {
        task_free(&arrlast(requests->tasks));
        (void)arrpop(requests->tasks);
    }
    const double busy_since = runner->busy_since;
    const bool opens = task.load && task.load->source.name[0];
    if (supersedes && busy_since > 0 && (opens || clock_seconds() - busy_since > QUICK_SECONDS)) {
        runner->progress.cancelled |= task.kind == TASK_LOAD;
        cancel_seeking(runner);
    }
    task.ticket = ++requests->sent;
    arrput(requests->tasks, task);
    unlock_requests(runner, true);
    return task.ticket;
}

uint64_t runner_open(Runner *runner, const Source *source, int64_t ticks) {
    Load *load = NEW(Load);
    load->source = source_copy(source);
    return send(runner, (Task){TASK_LOAD, .ticks = ticks, .load = load});
}

uint64_t runner_rebuild(Runner *runner, const Settings *settings) {
    Load *load = NEW(Load);
    load->settings = settings_copy(settings);
    return send(runner, (Task){TASK_LOAD, .load = load});
}

void runner_adopt(Runner *runner, Scene *scene) {
    Load *load = NEW(Load);
    load->scene = scene;
    send(runner, (Task){TASK_LOAD, .load = load});
}

uint64_t runner_command(Runner *runner, const Command *command) {
    Task task = {TASK_COMMAND, .command = *command};
    task.command.text = command->text ? memory_checked(strdup(command->text)) : nullptr;
    return send(runner, task);
}

uint64_t runner_step(Runner *runner, int64_t ticks) {
    return send(runner, (Task){TASK_STEP, .ticks = ticks});
}

void runner_go_to(Runner *runner, int64_t tick) {
    send(runner, (Task){TASK_GO_TO, .ticks = tick});
}

void runner_travel(Runner *runner, Travel travel) {
    send(runner, (Task){TASK_TRAVEL, .travel = travel});
}

uint64_t runner_job(Runner *runner, SceneJob *run, void *job) {
    return send(runner, (Task){TASK_JOB, .run = run, .job = job});
}

uint64_t runner_job_after_edits(Runner *runner, SceneJob *run, void *job) {
    return send(runner, (Task){TASK_JOB, .run = run, .job = job, .is_after_edits = true});
}

void runner_cancel(Runner *runner) {
    lock_requests(runner);
    (runner->work != WORK_NONE ? &runner->job_progress : &runner->progress)->cancelled = true;
    unlock_requests(runner, false);
}

void runner_set_rate(Runner *runner, double rate, uint64_t opened) {
    Requests *requests = lock_requests(runner);
    const bool has_changed = opened == runner->opened && requests->rate != rate;
    if (has_changed) {
        requests->rate = rate;
    }
    unlock_requests(runner, has_changed);
}

void runner_set_viewpoint(Runner *runner, const Viewpoint *viewpoint, FramingRoom room,
                          uint64_t opened) {
    Requests *requests = lock_requests(runner);
    const bool has_changed =
        opened == runner->opened && !viewpoint_equal(viewpoint, &requests->viewpoint);
    if (has_changed) {
        requests->viewpoint = *viewpoint;
    }
    requests->room = room;
    unlock_requests(runner, has_changed);
}

void runner_set_pointer(Runner *runner, const Point *pointer) {
    Requests *requests = lock_requests(runner);
    const bool has_changed =
        requests->has_pointer != (pointer != nullptr) ||
        (pointer && point_length(point_sub(*pointer, requests->pointer)) > 0.05);
    requests->has_pointer = pointer != nullptr;
    if (pointer && has_changed) {
        requests->pointer = *pointer;
    }
    unlock_requests(runner, has_changed);
}

void runner_ask_for_outline(Runner *runner) {
    lock_requests(runner)->wants_outline = true;
    unlock_requests(runner, true);
}

Snapshot *runner_take_snapshot(Runner *runner) {
    lock_requests(runner);
    Snapshot *snapshot = runner->snapshot;
    runner->snapshot = nullptr;
    unlock_requests(runner, false);
    if (snapshot) {
        pthread_cond_signal(&runner->wake);
    }
    return snapshot;
}

bool runner_take_message(Runner *runner, RunnerMessage *message) {
    lock_requests(runner);
    const bool has_message = arrlen(runner->messages) > 0;
    if (has_message) {
        *message = runner->messages[0];
        arrdel(runner->messages, 0);
    }
    unlock_requests(runner, false);
    return has_message;
}

bool runner_is_up_to_date(Runner *runner, const Snapshot *snapshot) {
    const bool is_up_to_date = lock_requests(runner)->sent == snapshot->obeyed;
    unlock_requests(runner, false);
    return is_up_to_date;
}

bool runner_is_busy(Runner *runner) {
    const bool has_requests = lock_requests(runner)->has_changed;
    unlock_requests(runner, false);
    return has_requests || runner->busy_since > 0;
}

double runner_progress(Runner *runner) {
    const double busy_since = runner->busy_since;
    const Progress *progress =
        runner->work != WORK_NONE ? &runner->job_progress : &runner->progress;
    return busy_since > 0 && clock_seconds() - busy_since > 0.25 ? progress->fraction : -1;
}
