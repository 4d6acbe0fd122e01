// The calls that other threads make on a runner.
#include <string.h>

#include "base/clock.h"
#include "runner/parts.h"

#define QUICK_SECONDS 0.15 // a job this short is finished, so the picture keeps up with a slider

void snapshot_destroy(Snapshot *snapshot) {
    if (snapshot) {
        stage_free(&snapshot->stage);
        settings_free(&snapshot->settings);
        arrfree(snapshot->outline);
        json_object_put(snapshot->report);
        free(snapshot);
    }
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

Runner *runner_start(int threads, void (*on_news)(void *), void *context) {
    Runner *runner = NEW(Runner);
    runner->threads = threads;
    runner->on_news = on_news;
    runner->context = context;
    runner->wishes.viewpoint = (Viewpoint){.camera.distance = 1, .width = 1, .height = 1};
    runner->wishes.aspect = 1;
    pthread_mutex_init(&runner->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&runner->wake, &attributes);
    pthread_condattr_destroy(&attributes);
    memory_checked(pthread_create(&runner->thread, NULL, runner_thread, runner) == 0 ? runner
                                                                                     : NULL);
    return runner;
}

static Wishes *begin_wish(Runner *runner) {
    pthread_mutex_lock(&runner->lock);
    return &runner->wishes;
}

static void end_wish(Runner *runner, bool has_changed) {
    runner->wishes.has_changed |= has_changed;
    pthread_mutex_unlock(&runner->lock);
    if (has_changed) {
        pthread_cond_signal(&runner->wake);
    }
}

// Call with the lock held, under which the thread starts a job.
static void cancel_seeking(Runner *runner) {
    if (runner->job == JOB_SEEKING) {
        runner->job_progress.cancelled = true;
    }
}

void runner_stop(Runner *runner) {
    begin_wish(runner)->should_stop = true;
    runner->progress.cancelled = true;
    cancel_seeking(runner);
    end_wish(runner, true);
    pthread_join(runner->thread, NULL);
    snapshot_destroy(runner->snapshot);
    pthread_cond_destroy(&runner->wake);
    pthread_mutex_destroy(&runner->lock);
    for (ptrdiff_t i = 0; i < arrlen(runner->news); i++) { // nobody is left to take them
        if (runner->news[i].ticket && runner->news[i].text[0]) {
            text_make_printable(runner->news[i].text);
            fprintf(stderr, "diorama: %s\n", runner->news[i].text);
        }
        arrfree(runner->news[i].clipboard);
    }
    arrfree(runner->news);
    free(runner);
}

// A load, or a tick to go to, takes the place of one that was sent just before.
static uint64_t send(Runner *runner, Task task) {
    Wishes *wishes = begin_wish(runner);
    const bool supersedes = task.kind == TASK_LOAD || task.kind == TASK_GO_TO;
    if (supersedes && arrlen(wishes->tasks) > 0 && arrlast(wishes->tasks).kind == task.kind) {
        task_free(&arrlast(wishes->tasks));
        (void)arrpop(wishes->tasks);
    }
    const double busy_since = runner->busy_since;
    const bool opens = task.load && task.load->source.name[0];
    if (supersedes && busy_since > 0 && (opens || clock_seconds() - busy_since > QUICK_SECONDS)) {
        runner->progress.cancelled |= task.kind == TASK_LOAD;
        cancel_seeking(runner);
    }
    task.ticket = ++wishes->sent;
    arrput(wishes->tasks, task);
    end_wish(runner, true);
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
    task.command.text = command->text ? memory_checked(strdup(command->text)) : NULL;
    return send(runner, task);
}

uint64_t runner_step(Runner *runner, int64_t ticks) {
    return send(runner, (Task){TASK_STEP, .ticks = ticks});
}

void runner_go_to(Runner *runner, int64_t tick) {
    send(runner, (Task){TASK_GO_TO, .ticks = tick});
}

uint64_t runner_errand(Runner *runner, Errand *errand, void *job) {
    return send(runner, (Task){TASK_ERRAND, .errand = errand, .job = job});
}

uint64_t runner_errand_after_edits(Runner *runner, Errand *errand, void *job) {
    return send(runner, (Task){TASK_ERRAND, .errand = errand, .job = job, .is_after_edits = true});
}

void runner_cancel(Runner *runner) {
    begin_wish(runner);
    (runner->job != JOB_NONE ? &runner->job_progress : &runner->progress)->cancelled = true;
    end_wish(runner, false);
}

void runner_set_rate(Runner *runner, double rate, uint64_t opened) {
    Wishes *wishes = begin_wish(runner);
    const bool has_changed = opened == runner->opened && wishes->rate != rate;
    wishes->rate = has_changed ? rate : wishes->rate;
    end_wish(runner, has_changed);
}

void runner_set_viewpoint(Runner *runner, const Viewpoint *viewpoint, double aspect,
                          uint64_t opened) {
    Wishes *wishes = begin_wish(runner);
    const bool has_changed =
        opened == runner->opened && !viewpoint_equal(viewpoint, &wishes->viewpoint);
    wishes->viewpoint = has_changed ? *viewpoint : wishes->viewpoint;
    wishes->aspect = aspect;
    end_wish(runner, has_changed);
}

void runner_set_pointer(Runner *runner, const Point *pointer) {
    Wishes *wishes = begin_wish(runner);
    const bool has_changed = wishes->has_pointer != (pointer != NULL) ||
                             (pointer && point_length(point_sub(*pointer, wishes->pointer)) > 0.05);
    wishes->has_pointer = pointer != NULL;
    wishes->pointer = pointer && has_changed ? *pointer : wishes->pointer;
    end_wish(runner, has_changed);
}

void runner_ask_for_outline(Runner *runner) {
    begin_wish(runner)->wants_outline = true;
    end_wish(runner, true);
}

Snapshot *runner_take_snapshot(Runner *runner) {
    begin_wish(runner);
    Snapshot *snapshot = runner->snapshot;
    runner->snapshot = NULL;
    end_wish(runner, false);
    if (snapshot) {
        pthread_cond_signal(&runner->wake);
    }
    return snapshot;
}

bool runner_take_news(Runner *runner, RunnerNews *news) {
    begin_wish(runner);
    const bool has_news = arrlen(runner->news) > 0;
    if (has_news) {
        *news = runner->news[0];
        arrdel(runner->news, 0);
    }
    end_wish(runner, false);
    return has_news;
}

bool runner_is_up_to_date(Runner *runner, const Snapshot *snapshot) {
    const bool is_up_to_date = begin_wish(runner)->sent == snapshot->obeyed;
    end_wish(runner, false);
    return is_up_to_date;
}

bool runner_is_busy(Runner *runner) {
    const bool has_wishes = begin_wish(runner)->has_changed;
    end_wish(runner, false);
    return has_wishes || runner->busy_since > 0;
}

double runner_progress(Runner *runner) {
    const double busy_since = runner->busy_since;
    const Progress *progress = runner->job != JOB_NONE ? &runner->job_progress : &runner->progress;
    return busy_since > 0 && clock_seconds() - busy_since > 0.25 ? progress->fraction : -1;
}
