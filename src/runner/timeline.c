#include "runner/timeline.h"

#include <string.h>

#include "base/clock.h"
#include "scene/system.h"

// A state is kept once the ticks since the last have taken this long, and this many times as long
// as keeping it does. The clock decides only where states lie, never what they hold.
#define STATE_SECONDS 0.02
#define STATE_COSTS 10

// A state or a command, in the order in which they came.
typedef struct Moment {
    int64_t tick;
    Packed state;      // its data is NULL for a command
    Assignment *rules; // the live parameters of that state
    bool is_jump;      // the state does not follow from the moments before it
    Command *command;
    bool is_edit;   // one that can be undone
    int32_t storey; // shown when the command was given, which decides what its point means
} Moment;

struct Timeline {
    Scene *scene;
    size_t most_bytes, bytes;
    Moment *moments;
    ptrdiff_t next; // the first that has not happened to the scene
    int64_t last_tick;
    double seconds_run, state_seconds;
};

Timeline *timeline_create(Scene *scene, size_t most_bytes) {
    Timeline *timeline = NEW(Timeline);
    *timeline = (Timeline){scene, most_bytes, .last_tick = scene->tick};
    return timeline;
}

static size_t bytes_of(const Moment *moment) {
    enum { RULES = 4096 };
    const Command *command = moment->command;
    return sizeof *moment + (command ? sizeof *command + (command->text ? strlen(command->text) : 0)
                                     : arrcap(moment->state.data) + RULES);
}

static void forget(Timeline *timeline, ptrdiff_t first, ptrdiff_t end) {
    for (Moment *moment = timeline->moments + first;
         first < end && moment < timeline->moments + end; moment++) {
        timeline->bytes -= bytes_of(moment);
        arrfree(moment->state.data);
        assignments_free(&moment->rules);
        free(moment->command ? moment->command->text : NULL);
        free(moment->command);
    }
    if (first < end) {
        arrdeln(timeline->moments, (size_t)first, (size_t)(end - first));
    }
    timeline->next -= CLAMP(timeline->next - first, 0, end - first);
}

void timeline_destroy(Timeline *timeline) {
    if (timeline) {
        forget(timeline, 0, arrlen(timeline->moments));
        arrfree(timeline->moments);
        free(timeline);
    }
}

// Drops the state whose loss leaves the smallest gap for its distance from the present; or, if none
// can be spared, all before the second. False if nothing can go.
static bool thin_out(Timeline *timeline) {
    const Moment *moments = timeline->moments;
    ptrdiff_t second = 0;
    ptrdiff_t spare = 0;
    double least = INFINITY;
    size_t state_bytes = 0;
    for (ptrdiff_t i = 1, before = 0, middle = 0; i < arrlen(moments); i++) {
        if (moments[i].command) {
            continue;
        }
        const double gap = (double)(moments[i].tick - moments[before].tick) /
                           (double)(llabs(timeline->scene->tick - moments[middle].tick) + 1);
        if (middle > 0 && !moments[middle].is_jump && gap < least) {
            least = gap;
            spare = middle;
        }
        second = second ? second : i;
        state_bytes += moments[i].is_jump ? 0 : bytes_of(&moments[i]);
        before = middle;
        middle = i;
    }
    const bool may_trim = second > 0 && second < timeline->next;
    if (spare && (2 * state_bytes > timeline->bytes || !may_trim)) {
        forget(timeline, spare, spare + 1);
    } else if (may_trim) {
        forget(timeline, 0, second);
    }
    return spare || may_trim;
}

static void add(Timeline *timeline, Moment moment) {
    arrput(timeline->moments, moment);
    Moment *place = &timeline->moments[timeline->next++];
    memmove(place + 1, place, (size_t)(arrlen(timeline->moments) - timeline->next) * sizeof moment);
    *place = moment;
    timeline->bytes += bytes_of(&moment);
    while (timeline->bytes > timeline->most_bytes && thin_out(timeline)) {
    }
}

static void keep_state(Timeline *timeline, bool is_jump) {
    const double start = clock_seconds();
    const Scene *scene = timeline->scene;
    add(timeline, (Moment){scene->tick, scene_pack(scene, PACK_QUICKLY),
                           settings_list_live(&scene->settings), is_jump});
    timeline->state_seconds = clock_seconds() - start;
    timeline->seconds_run = 0;
}

// The first state is kept only once something is about to change it, so a scene opens quickly.
static void begin(Timeline *timeline) {
    if (arrlen(timeline->moments) == 0) {
        keep_state(timeline, true);
    }
}

static void happen(Timeline *timeline, const Moment *moment) {
    Scene *scene = timeline->scene;
    if (moment->command) {
        const int32_t storey = scene->settings.display.level;
        const Body *followed = scene->followed;
        scene->settings.display.level = moment->storey;
        scene->followed = NULL;
        scene_submit(scene, moment->command);
        scene->settings.display.level = storey;
        scene->followed = followed;
        return;
    }
    for (ptrdiff_t i = 0; i < arrlen(moment->rules); i++) {
        Error error; // they were these settings' own
        settings_set(&scene->settings, moment->rules[i].key, moment->rules[i].value, &error);
    }
    scene_restore(scene, moment->state);
}

static void catch_up(Timeline *timeline) {
    while (timeline->next < arrlen(timeline->moments) &&
           timeline->moments[timeline->next].tick <= timeline->scene->tick) {
        const Moment *moment = &timeline->moments[timeline->next++];
        timeline->seconds_run = moment->command ? timeline->seconds_run : 0;
        if (moment->command || moment->is_jump) {
            happen(timeline, moment);
        }
    }
    timeline->last_tick = MAX(timeline->last_tick, timeline->scene->tick);
}

static void note_run(Timeline *timeline, double start) {
    timeline->seconds_run += clock_seconds() - start;
    catch_up(timeline);
    if (timeline->seconds_run > fmax(STATE_SECONDS, STATE_COSTS * timeline->state_seconds)) {
        keep_state(timeline, false);
    }
}

bool timeline_has_edits_ahead(const Timeline *timeline) {
    for (ptrdiff_t i = timeline->next; i < arrlen(timeline->moments); i++) {
        if (timeline->moments[i].is_edit || timeline->moments[i].is_jump) {
            return true;
        }
    }
    return false;
}

// The latest state goes on the undo stack, so that a new course loses no work.
static void set_future_aside(Timeline *timeline) {
    Scene *scene = timeline->scene;
    const int64_t now = scene->tick;
    Error error; // these ticks have been run before
    timeline_seek(timeline, timeline->last_tick, NULL, &error);
    history_remember(&scene->history, scene);
    timeline_seek(timeline, now, NULL, &error);
    notice_add(&scene->notice, "The edits after tick %lld were dropped; undo brings them back",
               (long long)now);
}

void timeline_submit(Timeline *timeline, const Command *command) {
    Scene *scene = timeline->scene;
    Command given = scene_interpret(scene, command);
    given.tick = scene->tick;
    const bool travels = given.kind == COMMAND_UNDO || given.kind == COMMAND_REDO;
    if (!command_changes_state(&given) ||
        (travels && !history_can_travel(&scene->history, given.kind == COMMAND_REDO))) {
        scene_submit(scene, &given);
        return;
    }
    if (travels && timeline_has_edits_ahead(timeline)) {
        notice_add(&scene->notice, "The last edit lies ahead on the timeline; go past it first");
        return;
    }
    if (timeline_has_edits_ahead(timeline)) {
        set_future_aside(timeline);
    }
    begin(timeline);
    const double start = clock_seconds();
    scene_submit(scene, &given);
    while (timeline->next > 0 && timeline->moments[timeline->next - 1].tick > scene->tick) {
        timeline->next--;
    }
    forget(timeline, timeline->next, arrlen(timeline->moments));
    timeline->last_tick = scene->tick;
    if (travels) {
        keep_state(timeline, true);
        return;
    }
    given.begins_edit = false; // repeating it adds nothing to undo
    given.text = given.text ? memory_checked(strdup(given.text)) : NULL;
    add(timeline, (Moment){scene->tick, .command = memcpy(NEW(Command), &given, sizeof given),
                           .is_edit = command->begins_edit, .storey = scene_shown_storey(scene)});
    note_run(timeline, start);
}

static ptrdiff_t last_state_by(const Timeline *timeline, int64_t tick) {
    ptrdiff_t state = 0;
    for (ptrdiff_t i = 0; i < arrlen(timeline->moments) && timeline->moments[i].tick <= tick; i++) {
        state = timeline->moments[i].command ? state : i;
    }
    return state;
}

static void go_to_state(Timeline *timeline, ptrdiff_t state) {
    happen(timeline, &timeline->moments[state]);
    timeline->next = state + 1;
    timeline->seconds_run = 0;
    catch_up(timeline);
}

// A tick that fails may have been half done, so the way to its start is gone over again.
static bool advance(Timeline *timeline, int64_t ticks, Error *error) {
    const double start = clock_seconds();
    if (scene_advance(timeline->scene, ticks, NULL, error)) {
        note_run(timeline, start);
        return true;
    }
    const int64_t tick = timeline->scene->tick;
    Error again; // these ticks have been run before
    go_to_state(timeline, last_state_by(timeline, tick));
    timeline_seek(timeline, tick, NULL, &again);
    return false;
}

bool timeline_tick(Timeline *timeline, Error *error) {
    begin(timeline);
    return advance(timeline, 1, error);
}

// It runs in stretches that grow while they are quick, so that a system can leap.
bool timeline_seek(Timeline *timeline, int64_t tick, Progress *progress, Error *error) {
    Scene *scene = timeline->scene;
    begin(timeline);
    const ptrdiff_t state = last_state_by(timeline, tick);
    if (tick < scene->tick || state >= timeline->next) {
        go_to_state(timeline, state);
    }
    const int64_t first = scene->tick;
    for (int64_t stretch = 1; scene->tick < tick;) {
        const int64_t stop = timeline->next < arrlen(timeline->moments)
                                 ? MIN(timeline->moments[timeline->next].tick, tick)
                                 : tick;
        const double start = clock_seconds();
        if (!progress_check(progress, (size_t)(scene->tick - first), (size_t)(tick - first),
                            error) ||
            !advance(timeline, MIN(stretch, stop - scene->tick), error)) {
            return false;
        }
        stretch = MIN(clock_seconds() - start < 5 * STATE_SECONDS ? 2 * stretch : (stretch + 1) / 2,
                      1 << 16);
    }
    return true;
}

int64_t timeline_first_tick(const Timeline *timeline) {
    return arrlen(timeline->moments) > 0 ? timeline->moments[0].tick : timeline->scene->tick;
}

int64_t timeline_last_tick(const Timeline *timeline) {
    return timeline->last_tick;
}

size_t timeline_bytes(const Timeline *timeline) {
    return timeline->bytes;
}
