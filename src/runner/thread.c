// The loop of the simulation thread.
#include "base/clock.h"
#include "base/threads.h"
#include "runner/parts.h"

#define BATCH_SECONDS 0.008 // of ticking, between looks at the wishes
#define MOST_SECONDS_BEHIND 0.25
#define REPORT_SECONDS 0.2
#define STEP_SECONDS 0.25 // for a single step to play out

static void announce(Runner *runner, const RunnerNews *news) {
    pthread_mutex_lock(&runner->lock);
    arrput(runner->news, *news);
    runner->wishes.rate = news->stopped_ticking ? 0 : runner->wishes.rate;
    pthread_mutex_unlock(&runner->lock);
    runner->on_news(runner->context);
}

static void announce_text(Runner *runner, RunnerNews news, const char *text) {
    snprintf(news.text, sizeof news.text, "%s", text);
    announce(runner, &news);
}

static Scene *make_scene(Runner *runner, const Task *task, Error *error) {
    Load *load = task->load;
    if (load->source.name[0] && !source_resolve(&load->source, &load->settings, error)) {
        return NULL;
    }
    Scene *scene =
        load->scene ? load->scene : scene_create(&load->settings, &runner->progress, error);
    load->scene = NULL;
    if (scene && !scene_advance(scene, task->ticks, &runner->progress, error)) {
        scene_destroy(scene);
        return NULL;
    }
    return scene;
}

// A new source brings its own camera, look and rate.
static void reset_wishes(Runner *runner, Wishes *wishes) {
    const Settings *settings = scene_settings(runner->scene);
    wishes->viewpoint.camera = scene_first_camera(runner->scene, wishes->aspect);
    wishes->viewpoint.look = settings->look;
    wishes->rate = wishes->rate > 0 ? settings->rate : 0;
    pthread_mutex_lock(&runner->lock);
    runner->opened++;
    runner->wishes.viewpoint.camera = wishes->viewpoint.camera;
    runner->wishes.viewpoint.look = settings->look;
    runner->wishes.rate = runner->wishes.rate > 0 ? settings->rate : 0;
    pthread_mutex_unlock(&runner->lock);
}

static void load(Runner *runner, Wishes *wishes, const Task *task) {
    const bool is_new_source = task->load->source.name[0] || task->load->scene;
    Error error;
    Scene *scene = make_scene(runner, task, &error);
    if (!scene) {
        if (!runner->progress.cancelled) {
            announce_text(runner, (RunnerNews){.is_error = true}, error.message);
        }
        return;
    }
    timeline_destroy(runner->timeline);
    scene_destroy(runner->scene);
    runner->scene = scene;
    runner->built++;
    runner->owes_outline = runner->owes_report = true;
    runner->next_report_time = INFINITY; // the picture goes out first
    runner->next_tick_time = 0;
    runner->tick_seconds = 0;
    if (is_new_source) {
        snprintf(runner->name, sizeof runner->name, "%s", task->load->source.name);
        reset_wishes(runner, wishes);
        memory_give_back();
    }
    runner->timeline = timeline_create(scene, (size_t)TIMELINE_MAX_MEGABYTES << 20);
}

static bool tick_once(Runner *runner, double due, double seconds) {
    Error error;
    if (!timeline_tick(runner->timeline, &error)) {
        announce_text(runner, (RunnerNews){.is_error = true, .stopped_ticking = true},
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
    for (double now = start; runner->next_tick_time <= now && now < start + BATCH_SECONDS;
         now = clock_seconds()) {
        if (!tick_once(runner, runner->next_tick_time, interval)) {
            return;
        }
        runner->next_tick_time += interval;
    }
    const double now = clock_seconds();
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

static void publish(Runner *runner, const Wishes *wishes) {
    Scene *scene = runner->scene;
    Snapshot *snapshot = NEW(Snapshot);
    snapshot->stage = scene_draw(scene, &wishes->viewpoint, &runner->progress);
    snapshot->settings = settings_copy(scene_settings(scene));
    if (runner->progress.cancelled) {
        snapshot_destroy(snapshot);
        return;
    }
    scene_inspect(scene, wishes->has_pointer ? &wishes->pointer : NULL, &snapshot->status);
    snapshot->outline = runner->owes_outline ? scene_outline(scene) : NULL;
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
    snapshot->tick_time = runner->tick_time;
    snapshot->tick_seconds = runner->tick_seconds;
    snapshot->rate_reached = wishes->rate > 0 ? runner->rate_reached : 0;
    snapshot->built = runner->built;
    snapshot->obeyed = runner->obeyed;
    snapshot->camera = wishes->viewpoint.camera;
    runner->is_stale = runner->owes_outline = false;

    pthread_mutex_lock(&runner->lock);
    snapshot->opened = runner->opened;
    runner->snapshot = snapshot;
    pthread_mutex_unlock(&runner->lock);
    runner->on_news(runner->context);
}

// When there is next something to do unasked. Call with the lock held.
static double next_duty_time(const Runner *runner) {
    if (!runner->scene) {
        return INFINITY;
    }
    const double tick = runner->wishes.rate > 0 ? runner->next_tick_time : INFINITY;
    const double report = runner->owes_report ? runner->next_report_time : INFINITY;
    return runner->snapshot ? tick : runner->is_stale ? 0 : fmin(tick, report);
}

// Sleeps until there is something to do. `may_publish` says whether the last snapshot was taken.
static Wishes fetch_wishes(Runner *runner, bool *may_publish) {
    pthread_mutex_lock(&runner->lock);
    while (!runner->wishes.has_changed && next_duty_time(runner) > clock_seconds()) {
        const double due = fmin(next_duty_time(runner), clock_seconds() + 3600);
        const struct timespec until = {(time_t)due, (long)((due - floor(due)) * 1e9)};
        pthread_cond_timedwait(&runner->wake, &runner->lock, &until);
    }
    const Wishes wishes = runner->wishes;
    runner->wishes.tasks = NULL;
    runner->wishes.wants_outline = runner->wishes.has_changed = false;
    runner->busy_since = clock_seconds();
    runner->progress.cancelled = false;
    runner->progress.fraction = 0;
    *may_publish = !runner->snapshot;
    pthread_mutex_unlock(&runner->lock);
    return wishes;
}

static void set_job(Runner *runner, Job job) {
    pthread_mutex_lock(&runner->lock);
    runner->job = job;
    runner->job_progress.cancelled = job == JOB_SEEKING && runner->wishes.should_stop;
    runner->job_progress.fraction = 0;
    pthread_mutex_unlock(&runner->lock);
}

static void go_to(Runner *runner, int64_t tick) {
    Error error;
    set_job(runner, JOB_SEEKING);
    if (!timeline_seek(runner->timeline, tick, &runner->job_progress, &error) &&
        !runner->job_progress.cancelled) {
        announce_text(runner, (RunnerNews){.is_error = true, .stopped_ticking = true},
                      error.message);
    }
    set_job(runner, JOB_NONE);
    runner->owes_report = true;
    runner->tick_seconds = 0;
}

static void run_errand(Runner *runner, const Task *task) {
    RunnerNews news = {task->ticket};
    set_job(runner, JOB_ERRAND);
    const int64_t now = scene_tick_count(runner->scene);
    const bool goes_ahead = task->is_after_edits && timeline_has_edits_ahead(runner->timeline);
    Error error; // these ticks have been run before
    if (goes_ahead) {
        timeline_seek(runner->timeline, timeline_last_tick(runner->timeline), NULL, &error);
    }
    task->errand(runner->scene, task->job, &runner->job_progress, &news);
    if (goes_ahead) {
        timeline_seek(runner->timeline, now, NULL, &error);
    }
    set_job(runner, JOB_NONE);
    announce(runner, &news);
    runner->next_tick_time = 0;
}

static void carry_out(Runner *runner, Wishes *wishes, const Task *task) {
    if (task->kind == TASK_LOAD && !wishes->should_stop) {
        load(runner, wishes, task);
    } else if (task->kind == TASK_LOAD || !runner->scene) {
        return;
    } else if (task->kind == TASK_COMMAND) {
        timeline_submit(runner->timeline, &task->command);
        runner->owes_report |= task->command.kind != COMMAND_WALK;
    } else if (task->kind == TASK_ERRAND) {
        run_errand(runner, task);
    } else if (task->kind == TASK_STEP && task->ticks == 1) {
        tick_once(runner, clock_seconds(), STEP_SECONDS);
    } else {
        go_to(runner,
              task->ticks + (task->kind == TASK_STEP ? scene_tick_count(runner->scene) : 0));
    }
}

static void grant(Runner *runner, Wishes *wishes) {
    for (ptrdiff_t i = 0; i < arrlen(wishes->tasks); i++) {
        carry_out(runner, wishes, &wishes->tasks[i]);
        task_free(&wishes->tasks[i]);
    }
    arrfree(wishes->tasks);
    runner->is_stale |= wishes->has_changed;
    runner->owes_outline |= wishes->wants_outline;
    runner->obeyed = wishes->sent;
    if (!runner->scene || wishes->should_stop) {
        return;
    }
    const Notice remarks = scene_take_notice(runner->scene);
    if (remarks.text[0]) {
        announce_text(runner, (RunnerNews){0}, remarks.text);
    }
    if (wishes->rate > 0) {
        tick_when_due(runner, wishes->rate);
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
        Wishes wishes = fetch_wishes(runner, &may_publish);
        should_stop = wishes.should_stop;
        grant(runner, &wishes);
        if (runner->scene && !should_stop && may_publish &&
            (runner->is_stale || report_is_due(runner))) {
            publish(runner, &wishes);
        }
        runner->busy_since = 0;
    }
    timeline_destroy(runner->timeline);
    scene_destroy(runner->scene);
    return NULL;
}
