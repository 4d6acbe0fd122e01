#include "scene/runner.h"

#include <pthread.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/threads.h"
#include "format/pattern.h"

#define BATCH_SECONDS 0.008 // of ticking, between looks at the wishes
#define MOST_SECONDS_BEHIND 0.25
#define REPORT_SECONDS 0.2
#define STEP_SECONDS 0.25 // for a single step to play out

typedef struct Load {
    enum { LOAD_NONE, LOAD_SOURCE, LOAD_SETTINGS, LOAD_SCENE } kind;
    Source source;
    Settings settings;
    Scene *scene;
    int64_t ticks;
} Load;

// What the other thread wants. All but the rate, the viewpoint and the pointer are used up when
// they are fetched.
typedef struct Wishes {
    Load load;
    Command *commands;
    uint64_t sent; // counts the commands and loads
    Errand *errand;
    char errand_argument[PATH_SIZE];
    int steps;
    int64_t goal;
    bool has_goal, wants_outline, wants_pattern, has_changed, should_stop;
    double rate;
    Viewpoint viewpoint;
    double aspect; // of the part of the picture to frame a new scene in
    bool has_pointer;
    Point pointer;
} Wishes;

struct Runner {
    pthread_t thread;
    int threads;
    void (*on_news)(void *);
    void *context;
    Progress progress;
    _Atomic double busy_since; // 0 when idle

    pthread_mutex_t lock; // guards this group
    pthread_cond_t wake;
    Wishes wishes;
    uint64_t opened;
    Snapshot *snapshot;
    RunnerNews news;

    Scene *scene; // the rest is the simulation thread's own
    char name[PATH_SIZE];
    uint64_t built, obeyed;
    bool is_stale, owes_outline, owes_report, owes_pattern;
    double next_tick_time, tick_time, tick_seconds, next_report_time;
    double meter_start, rate_reached;
    int64_t meter_ticks;
};

void snapshot_destroy(Snapshot *snapshot) {
    if (snapshot) {
        stage_free(&snapshot->stage);
        settings_free(&snapshot->settings);
        arrfree(snapshot->outline);
        arrfree(snapshot->pattern);
        json_object_put(snapshot->report);
        free(snapshot);
    }
}

double snapshot_blend(const Snapshot *snapshot, double now) {
    return snapshot->tick_seconds > 0
               ? CLAMP((now - snapshot->tick_time) / snapshot->tick_seconds, 0, 1)
               : 1;
}

static void load_free(Load *load) {
    source_free(&load->source);
    settings_free(&load->settings);
    scene_destroy(load->scene);
    *load = (Load){0};
}

static void announce(Runner *runner, RunnerNews news, const char *text) {
    snprintf(news.text, sizeof news.text, "%s", text);
    pthread_mutex_lock(&runner->lock);
    runner->news = news;
    runner->wishes.rate = news.stopped_ticking ? 0 : runner->wishes.rate;
    pthread_mutex_unlock(&runner->lock);
    runner->on_news(runner->context);
}

static Scene *make_scene(Runner *runner, Load *load, Error *error) {
    if (load->kind == LOAD_SOURCE && !source_resolve(&load->source, &load->settings, error)) {
        return NULL;
    }
    Scene *scene =
        load->scene ? load->scene : scene_create(&load->settings, &runner->progress, error);
    load->scene = NULL;
    if (scene && !scene_advance(scene, load->ticks, &runner->progress, error)) {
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

static void carry_out_load(Runner *runner, Wishes *wishes) {
    Load *load = &wishes->load;
    Error error;
    Scene *scene = make_scene(runner, load, &error);
    if (!scene) {
        if (!runner->progress.cancelled) {
            announce(runner, (RunnerNews){.is_error = true}, error.message);
        }
        return;
    }
    scene_destroy(runner->scene);
    runner->scene = scene;
    runner->built++;
    runner->owes_outline = runner->owes_report = true;
    runner->next_report_time = INFINITY; // the picture goes out first
    runner->next_tick_time = 0;
    runner->tick_seconds = 0;
    if (load->kind != LOAD_SETTINGS) {
        snprintf(runner->name, sizeof runner->name, "%s", load->source.name);
        reset_wishes(runner, wishes);
    }
}

static bool tick_once(Runner *runner, double due, double seconds) {
    Error error;
    if (!scene_tick(runner->scene, &error)) {
        announce(runner, (RunnerNews){.is_error = true, .stopped_ticking = true}, error.message);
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
    if (runner->owes_pattern && scene_life(scene)) {
        rle_write(scene_life(scene), sink_to_array(&snapshot->pattern));
        arrput(snapshot->pattern, 0);
    }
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
    snapshot->tick_time = runner->tick_time;
    snapshot->tick_seconds = runner->tick_seconds;
    snapshot->rate_reached = wishes->rate > 0 ? runner->rate_reached : 0;
    snapshot->built = runner->built;
    snapshot->obeyed = runner->obeyed;
    snapshot->camera = wishes->viewpoint.camera;
    runner->is_stale = runner->owes_outline = runner->owes_pattern = false;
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
    runner->wishes.load = (Load){0};
    runner->wishes.commands = NULL;
    runner->wishes.errand = NULL;
    runner->wishes.steps = 0;
    runner->wishes.has_goal = runner->wishes.wants_pattern = false;
    runner->wishes.wants_outline = runner->wishes.has_changed = false;
    runner->busy_since = clock_seconds();
    runner->progress.cancelled = false;
    runner->progress.fraction = 0;
    *may_publish = !runner->snapshot;
    pthread_mutex_unlock(&runner->lock);
    return wishes;
}

static void go_to(Runner *runner, Wishes *wishes) {
    if (wishes->goal < scene_tick_count(runner->scene)) {
        load_free(&wishes->load);
        wishes->load =
            (Load){LOAD_SETTINGS, .settings = settings_copy(scene_settings(runner->scene)),
                   .ticks = wishes->goal};
        carry_out_load(runner, wishes);
        return;
    }
    Error error;
    if (!scene_advance(runner->scene, wishes->goal - scene_tick_count(runner->scene),
                       &runner->progress, &error) &&
        !runner->progress.cancelled) {
        announce(runner, (RunnerNews){.is_error = true, .stopped_ticking = true}, error.message);
    }
    runner->owes_report = true;
    runner->tick_seconds = 0;
}

static void grant(Runner *runner, Wishes *wishes) {
    if (wishes->load.kind != LOAD_NONE) {
        carry_out_load(runner, wishes);
    }
    runner->is_stale |= wishes->has_changed;
    runner->owes_outline |= wishes->wants_outline;
    runner->owes_pattern |= wishes->wants_pattern;
    runner->obeyed = wishes->sent;
    if (!runner->scene) {
        return;
    }
    for (ptrdiff_t i = 0; i < arrlen(wishes->commands); i++) {
        wishes->commands[i].tick = scene_tick_count(runner->scene);
        scene_submit(runner->scene, &wishes->commands[i]);
        runner->owes_report |= wishes->commands[i].kind != COMMAND_WALK;
    }
    const Notice remarks = scene_take_notice(runner->scene);
    if (remarks.text[0]) {
        announce(runner, (RunnerNews){0}, remarks.text);
    }
    if (wishes->errand) {
        Notice notice = {""};
        Error error;
        const bool is_done =
            wishes->errand(runner->scene, wishes->errand_argument, &notice, &error);
        announce(runner, (RunnerNews){.is_error = !is_done}, is_done ? notice.text : error.message);
    }
    if (wishes->has_goal) {
        go_to(runner, wishes);
    }
    while (wishes->steps > 0 && tick_once(runner, clock_seconds(), STEP_SECONDS)) {
        wishes->steps--;
    }
    if (wishes->rate > 0) {
        tick_when_due(runner, wishes->rate);
    } else {
        runner->next_tick_time = 0;
    }
}

static void *run(void *argument) {
    Runner *runner = argument;
    threads_use(runner->threads);
    for (bool should_stop = false; !should_stop;) {
        bool may_publish;
        Wishes wishes = fetch_wishes(runner, &may_publish);
        should_stop = wishes.should_stop;
        if (!should_stop) {
            grant(runner, &wishes);
            if (runner->scene && may_publish && (runner->is_stale || report_is_due(runner))) {
                publish(runner, &wishes);
            }
            runner->busy_since = 0;
        }
        load_free(&wishes.load);
        for (ptrdiff_t i = 0; i < arrlen(wishes.commands); i++) {
            free(wishes.commands[i].text);
        }
        arrfree(wishes.commands);
    }
    scene_destroy(runner->scene);
    return NULL;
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
    memory_checked(pthread_create(&runner->thread, NULL, run, runner) == 0 ? runner : NULL);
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

void runner_stop(Runner *runner) {
    begin_wish(runner)->should_stop = true;
    runner->progress.cancelled = true;
    end_wish(runner, true);
    pthread_join(runner->thread, NULL);
    snapshot_destroy(runner->snapshot);
    pthread_cond_destroy(&runner->wake);
    pthread_mutex_destroy(&runner->lock);
    free(runner);
}

static void wish_for_load(Runner *runner, const Load *load) {
    Wishes *wishes = begin_wish(runner);
    load_free(&wishes->load);
    wishes->load = *load;
    wishes->sent++;
    wishes->steps = 0;
    // Quick loads finish, so that the picture keeps up while a slider is dragged.
    const double busy_since = runner->busy_since;
    runner->progress.cancelled =
        busy_since > 0 && (load->kind != LOAD_SETTINGS || clock_seconds() - busy_since > 0.15);
    end_wish(runner, true);
}

void runner_open(Runner *runner, const Source *source, int64_t ticks) {
    wish_for_load(runner, &(Load){LOAD_SOURCE, source_copy(source), .ticks = ticks});
}

void runner_rebuild(Runner *runner, const Settings *settings) {
    wish_for_load(runner, &(Load){LOAD_SETTINGS, .settings = settings_copy(settings)});
}

void runner_adopt(Runner *runner, Scene *scene, const char *name) {
    Load load = {LOAD_SCENE, .scene = scene};
    snprintf(load.source.name, sizeof load.source.name, "%s", name);
    wish_for_load(runner, &load);
}

uint64_t runner_command(Runner *runner, const Command *command) {
    Wishes *wishes = begin_wish(runner);
    arrput(wishes->commands, *command);
    arrlast(wishes->commands).text = command->text ? memory_checked(strdup(command->text)) : NULL;
    const uint64_t count = ++wishes->sent;
    end_wish(runner, true);
    return count;
}

void runner_errand(Runner *runner, Errand *errand, const char *argument) {
    Wishes *wishes = begin_wish(runner);
    wishes->errand = errand;
    snprintf(wishes->errand_argument, sizeof wishes->errand_argument, "%s", argument);
    end_wish(runner, true);
}

void runner_set_rate(Runner *runner, double rate, uint64_t opened) {
    Wishes *wishes = begin_wish(runner);
    const bool has_changed = opened == runner->opened && wishes->rate != rate;
    wishes->rate = has_changed ? rate : wishes->rate;
    end_wish(runner, has_changed);
}

void runner_step(Runner *runner) {
    begin_wish(runner)->steps++;
    end_wish(runner, true);
}

void runner_go_to(Runner *runner, int64_t tick) {
    Wishes *wishes = begin_wish(runner);
    wishes->goal = tick;
    wishes->has_goal = true;
    end_wish(runner, true);
}

void runner_ask_for_pattern(Runner *runner) {
    begin_wish(runner)->wants_pattern = true;
    end_wish(runner, true);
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
    *news = runner->news;
    runner->news.text[0] = '\0';
    end_wish(runner, false);
    return news->text[0] != '\0';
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
    return busy_since > 0 && clock_seconds() - busy_since > 0.25 ? runner->progress.fraction : -1;
}
