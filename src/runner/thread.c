// The loop of the simulation thread.
#include "base/clock.h"
#include "base/threads.h"
#include "runner/load.h"
#include "runner/parts.h"
#include "scene/unused.h"

constexpr double BATCH_SECONDS = 0.008; // of ticking, between looks at the requests
constexpr double MOST_SECONDS_BEHIND = 0.25;
constexpr double REPORT_SECONDS = 0.2;
constexpr double STEP_SECONDS = 0.25; // for a single step to play out

static void announce(Runner *runner, const RunnerMessage *message) {
    pthread_mutex_lock(&runner->lock);
    arrput(runner->messages, *message);
    if (message->stopped_ticking) {
        runner->requests.rate = 0;
    }
    pthread_mutex_unlock(&runner->lock);
    runner->on_change(runner->context);
}

static void announce_text(Runner *runner, RunnerMessage message, const char *text) {
    snprintf(message.text, sizeof message.text, "%s", text);
    announce(runner, &message);
}

static Scene *make_scene(Runner *runner, const Task *task, Error *error) {
    Load *load = task->load;
    if (load->source.name[0] && !source_resolve(&load->source, &load->settings, error)) {
        return nullptr;
    }
    Scene *scene =
        load->scene ? load->scene : scene_load(&load->settings, &runner->progress, error);
    load->scene = nullptr;
    if (scene && !scene_advance(scene, task->ticks, &runner->progress, error)) {
        scene_destroy(scene);
        return nullptr;
    }
    return scene;
}

// A new source brings its own camera, look and rate.
static void reset_requests(Runner *runner, Requests *requests) {
    const Settings *settings = scene_settings(runner->scene);
    requests->viewpoint.camera = scene_first_camera(runner->scene, requests->room.aspect);
    if (isnan(settings->camera.distance)) {
        requests->viewpoint.camera.distance /= requests->room.height_share;
    }
    requests->viewpoint.look = settings->look;
    requests->rate = requests->rate > 0 ? settings->rate : 0;
    pthread_mutex_lock(&runner->lock);
    runner->opened++;
    runner->requests.viewpoint.camera = requests->viewpoint.camera;
    runner->requests.viewpoint.look = settings->look;
    runner->requests.rate = runner->requests.rate > 0 ? settings->rate : 0;
    pthread_mutex_unlock(&runner->lock);
}

static void load(Runner *runner, Requests *requests, const Task *task) {
    const bool is_new_source = task->load->source.name[0] || task->load->scene;
    Error error;
    Scene *scene = make_scene(runner, task, &error);
    if (!scene) {
        if (!runner->progress.cancelled) {
            announce_text(runner, (RunnerMessage){.is_error = true}, error.message);
        }
        return;
    }
    timeline_destroy(runner->timeline);
    scene_destroy(runner->scene);
    runner->scene = scene;
    runner->built++;
    runner->idle = scene_list_idle_keys(scene);
    runner->owes_outline = runner->owes_report = true;
    runner->next_report_time = INFINITY; // the picture goes out first
    runner->next_tick_time = 0;
    runner->tick_seconds = 0;
    if (is_new_source) {
        snprintf(runner->name, sizeof runner->name, "%s", task->load->source.name);
        reset_requests(runner, requests);
        memory_give_back();
    }
    runner->timeline = timeline_create(scene, (size_t)TIMELINE_MAX_MEGABYTES << 20);
}

static bool tick_once(Runner *runner, double due, double seconds) {
    Error error;
    if (!timeline_tick(runner->timeline, &error)) {
        announce_text(runner, (RunnerMessage){.is_error = true, .stopped_ticking = true},
                      error.message);
        return false;
    }
    runner->tick_time = due;
    runner->tick_seconds = seconds;
    runner->meter_ticks++;
    runner->is_stale = runner->owes_report = true;
    return true;
}

// A simulation that cannot keep up falls behind; it does not hurry afterwards.
static void tick_when_due(Runner *runner, double rate) {
    const double start = clock_seconds();
    const double interval = rate >= RATE_UNLIMITED ? 0 : 1 / rate;
    if (runner->next_tick_time == 0 || runner->next_tick_time > start + interval) {
        runner->next_tick_time = runner->meter_start = start;
        runner->next_tick_time += interval;
        runner->meter_ticks = 0;
    }
    runner->next_tick_time = fmax(runner->next_tick_time, start - MOST_SECONDS_BEHIND);
    double now = start;
    while (runner->next_tick_time <= now && now < start + BATCH_SECONDS) {
        if (!tick_once(runner, runner->next_tick_time, interval)) {
            return;
        }
        runner->next_tick_time += interval;
        now = clock_seconds();
    }
    if (runner->tick_time > 0 && runner->meter_ticks > 0 && now - runner->meter_start >= 0.5 &&
        runner->is_stale) {
        runner->rate_reached = (double)runner->meter_ticks / (now - runner->meter_start);
        runner->meter_start = now;
        runner->meter_ticks = 0;
    }
}

static bool report_is_due(const Runner *runner) {
    return runner->owes_report && clock_seconds() >= runner->next_report_time;
}

static void publish(Runner *runner, const Requests *requests) {
    Scene *scene = runner->scene;
    Snapshot *snapshot = NEW(Snapshot);
    snapshot->stage = scene_draw(scene, &requests->viewpoint, &runner->progress);
    snapshot->settings = settings_copy(scene_settings(scene));
    if (runner->progress.cancelled) {
        snapshot_destroy(snapshot);
        return;
    }
    scene_inspect(scene, requests->has_pointer ? &requests->pointer : nullptr, &snapshot->status);
    scene_describe(scene, snapshot->descriptions);
    snapshot->outline = runner->owes_outline ? scene_outline(scene) : nullptr;
    const double now = clock_seconds();
    if (report_is_due(runner)) {
        snapshot->report = json_object_new_object();
        scene_report(scene, snapshot->report);
        runner->owes_report = false;
        runner->next_report_time =
            now + fmax(REPORT_SECONDS, fmin(10 * (clock_seconds() - now), 2));
    } else if (runner->next_report_time == INFINITY) {
        runner->next_report_time = now + REPORT_SECONDS;
    }
    snprintf(snapshot->name, sizeof snapshot->name, "%s", runner->name);
    snapshot->tick = scene_tick_count(scene);
    snapshot->first_tick = timeline_first_tick(runner->timeline);
    snapshot->last_tick = timeline_last_tick(runner->timeline);
    snapshot->has_edits_ahead = timeline_has_edits_ahead(runner->timeline);
    snapshot->can_undo = timeline_can_travel(runner->timeline, TRAVEL_UNDO);
    snapshot->can_redo = timeline_can_travel(runner->timeline, TRAVEL_REDO);
    snapshot->tick_time = runner->tick_time;
    snapshot->tick_seconds = runner->tick_seconds;
    snapshot->rate_reached = requests->rate > 0 ? runner->rate_reached : 0;
    snapshot->idle = runner->idle;
    snapshot->built = runner->built;
    snapshot->obeyed = runner->obeyed;
    snapshot->camera = requests->viewpoint.camera;
    runner->is_stale = runner->owes_outline = false;

    pthread_mutex_lock(&runner->lock);
    snapshot->opened = runner->opened;
    runner->snapshot = snapshot;
    pthread_mutex_unlock(&runner->lock);
    runner->on_change(runner->context);
}

// When there is next something to do unasked. Call with the lock held.
static double next_duty_time(const Runner *runner) {
    if (!runner->scene) {
        return INFINITY;
    }
    const double tick = runner->requests.rate > 0 ? runner->next_tick_time : INFINITY;
    const double report = runner->owes_report ? runner->next_report_time : INFINITY;
    if (runner->snapshot) {
        return tick;
    }
    return runner->is_stale ? 0 : fmin(tick, report);
}

// Sleeps until there is something to do. `may_publish` says whether the last snapshot was taken.
static Requests fetch_requests(Runner *runner, bool *may_publish) {
    pthread_mutex_lock(&runner->lock);
    while (!runner->requests.has_changed && next_duty_time(runner) > clock_seconds()) {
        const double due = fmin(next_duty_time(runner), clock_seconds() + 3600);
        const struct timespec until = {(time_t)due, (long)((due - floor(due)) * 1e9)};
        pthread_cond_timedwait(&runner->wake, &runner->lock, &until);
    }
    const Requests requests = runner->requests;
    runner->requests.tasks = nullptr;
    runner->requests.wants_outline = runner->requests.has_changed = false;
    runner->busy_since = clock_seconds();
    runner->progress.cancelled = false;
    runner->progress.fraction = 0;
    *may_publish = !runner->snapshot;
    pthread_mutex_unlock(&runner->lock);
    return requests;
}

static void set_work(Runner *runner, Work work) {
    pthread_mutex_lock(&runner->lock);
    runner->work = work;
    runner->job_progress.cancelled = work == WORK_SEEKING && runner->requests.should_stop;
    runner->job_progress.fraction = 0;
    pthread_mutex_unlock(&runner->lock);
}

static bool seek(Runner *runner, const Task *task, Error *error) {
    if (task->kind == TASK_TRAVEL) {
        return timeline_travel(runner->timeline, task->travel, &runner->job_progress, error);
    }
    const int64_t from = task->kind == TASK_STEP ? scene_tick_count(runner->scene) : 0;
    return timeline_seek(runner->timeline, from + task->ticks, &runner->job_progress, error);
}

static void move_in_time(Runner *runner, const Task *task) {
    Error error;
    set_work(runner, WORK_SEEKING);
    if (!seek(runner, task, &error) && !runner->job_progress.cancelled) {
        announce_text(runner, (RunnerMessage){.is_error = true, .stopped_ticking = true},
                      error.message);
    }
    set_work(runner, WORK_NONE);
    runner->owes_report = true;
    runner->tick_seconds = 0;
}

static void run_job(Runner *runner, const Task *task) {
    RunnerMessage message = {task->ticket};
    set_work(runner, WORK_JOB);
    const int64_t now = scene_tick_count(runner->scene);
    const bool goes_ahead = task->is_after_edits && timeline_has_edits_ahead(runner->timeline);
    Error error; // these ticks have been run before
    if (goes_ahead) {
        timeline_seek(runner->timeline, timeline_last_tick(runner->timeline), nullptr, &error);
    }
    task->run(runner->scene, task->job, &runner->job_progress, &message);
    if (goes_ahead) {
        timeline_seek(runner->timeline, now, nullptr, &error);
    }
    set_work(runner, WORK_NONE);
    announce(runner, &message);
    runner->next_tick_time = 0;
}

static void carry_out(Runner *runner, Requests *requests, const Task *task) {
    if (task->kind == TASK_LOAD && !requests->should_stop) {
        load(runner, requests, task);
    } else if (task->kind == TASK_LOAD || !runner->scene) {
        return;
    } else if (task->kind == TASK_COMMAND) {
        timeline_submit(runner->timeline, &task->command);
        runner->owes_report |= !command_is(&task->command, VERB_WALK);
    } else if (task->kind == TASK_JOB) {
        run_job(runner, task);
    } else if (task->kind == TASK_STEP && task->ticks == 1) {
        tick_once(runner, clock_seconds(), STEP_SECONDS);
    } else {
        move_in_time(runner, task);
    }
}

static void serve(Runner *runner, Requests *requests) {
    for (ptrdiff_t i = 0; i < arrlen(requests->tasks); i++) {
        carry_out(runner, requests, &requests->tasks[i]);
        task_free(&requests->tasks[i]);
    }
    arrfree(requests->tasks);
    runner->is_stale |= requests->has_changed;
    runner->owes_outline |= requests->wants_outline;
    runner->obeyed = requests->sent;
    if (!runner->scene || requests->should_stop) {
        return;
    }
    const Notice remarks = scene_take_notice(runner->scene);
    if (remarks.text[0]) {
        announce_text(runner, (RunnerMessage){}, remarks.text);
    }
    if (requests->rate > 0) {
        tick_when_due(runner, requests->rate);
    } else {
        runner->next_tick_time = 0;
    }
}

void *runner_thread(void *argument) {
    Runner *runner = argument;
    threads_use(runner->threads);
    threads_give_way();
    for (bool should_stop = false; !should_stop;) {
        bool may_publish;
        Requests requests = fetch_requests(runner, &may_publish);
        should_stop = requests.should_stop;
        serve(runner, &requests);
        if (runner->scene && !should_stop && may_publish &&
            (runner->is_stale || report_is_due(runner))) {
            publish(runner, &requests);
        }
        runner->busy_since = 0;
    }
    timeline_destroy(runner->timeline);
    scene_destroy(runner->scene);
    return nullptr;
}
