#include "runner/timeline.h"

#include <string.h>

#include "base/clock.h"
#include "runner/history.h"
#include "scene/system.h"

// A state is kept once the ticks since the last have taken this long, and this many times as long
// as keeping it does. The clock decides only where states lie, never what they hold.
constexpr double STATE_SECONDS = 0.02;
constexpr int STATE_COSTS = 10;
enum { LONGEST_STRETCH = 1 << 16 }; // of ticks

struct Timeline {
    Scene *scene;
    History history;
    int64_t last_tick;
    double seconds_run, state_seconds;
};

Timeline *timeline_create(Scene *scene, size_t most_bytes) {
    Timeline *timeline = NEW(Timeline);
    *timeline = (Timeline){scene, {.most_bytes = most_bytes}, scene->tick};
    return timeline;
}

void timeline_destroy(Timeline *timeline) {
    if (timeline) {
        history_free(&timeline->history);
        free(timeline);
    }
}

static void keep_state(Timeline *timeline) {
    const double start = clock_seconds();
    const Scene *scene = timeline->scene;
    history_add_state(&timeline->history, scene->tick, scene_pack(scene, PACK_QUICKLY),
                      settings_list_live(&scene->settings));
    timeline->state_seconds = clock_seconds() - start;
    timeline->seconds_run = 0;
}

// The first state is kept only once something is about to change it, so a scene opens quickly.
static void begin(Timeline *timeline) {
    if (arrlen(timeline->history.moments) == 0) {
        keep_state(timeline);
    }
}

// Null if all have happened.
static const Moment *next_moment(const Timeline *timeline) {
    const History *history = &timeline->history;
    return history->next < arrlen(history->moments) ? &history->moments[history->next] : nullptr;
}

static void catch_up(Timeline *timeline) {
    for (const Moment *moment;
         (moment = next_moment(timeline)) && moment->tick <= timeline->scene->tick;) {
        timeline->history.next++;
        if (moment->command) {
            const Notice notice = timeline->scene->notice; // its remarks have been made once
            scene_submit(timeline->scene, moment->command);
            timeline->scene->notice = notice;
        } else {
            timeline->seconds_run = 0;
        }
    }
    timeline->last_tick = MAX(timeline->last_tick, timeline->scene->tick);
}

static void note_run(Timeline *timeline, double start) {
    timeline->seconds_run += clock_seconds() - start;
    catch_up(timeline);
    if (timeline->seconds_run > fmax(STATE_SECONDS, STATE_COSTS * timeline->state_seconds)) {
        keep_state(timeline);
    }
}

static void go_to_state(Timeline *timeline, ptrdiff_t index) {
    const Moment *moment = &timeline->history.moments[index];
    for (const Assignment *rule = moment->rules; rule < arrend(moment->rules); rule++) {
        Error error; // they were these settings' own
        settings_set(&timeline->scene->settings, rule->key, rule->value, &error);
    }
    scene_restore(timeline->scene, moment->state);
    timeline->history.next = index + 1;
    timeline->seconds_run = 0;
    catch_up(timeline);
}

// A tick that fails may have been half done, so the way to its start is gone over again.
static bool advance(Timeline *timeline, int64_t ticks, Error *error) {
    const double start = clock_seconds();
    if (scene_advance(timeline->scene, ticks, nullptr, error)) {
        note_run(timeline, start);
        return true;
    }
    const int64_t tick = timeline->scene->tick;
    Error again; // these ticks have been run before
    go_to_state(timeline, history_state_by(&timeline->history, tick));
    timeline_seek(timeline, tick, nullptr, &again);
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
    const ptrdiff_t state = history_state_by(&timeline->history, tick);
    if (tick < scene->tick || state >= timeline->history.next) {
        go_to_state(timeline, state);
    }
    const int64_t first = scene->tick;
    for (int64_t stretch = 1; scene->tick < tick;) {
        const int64_t stop = next_moment(timeline) ? MIN(next_moment(timeline)->tick, tick) : tick;
        const double start = clock_seconds();
        if (!progress_check(progress, (size_t)(scene->tick - first), (size_t)(tick - first),
                            error) ||
            !advance(timeline, MIN(stretch, stop - scene->tick), error)) {
            return false;
        }
        const bool was_quick = clock_seconds() - start < 5 * STATE_SECONDS;
        stretch = was_quick ? MIN(2 * stretch, LONGEST_STRETCH) : (stretch + 1) / 2;
    }
    return true;
}

bool timeline_has_edits_ahead(const Timeline *timeline) {
    const History *history = &timeline->history;
    for (ptrdiff_t i = history->next; i < arrlen(history->moments); i++) {
        if (history->moments[i].is_edit) {
            return true;
        }
    }
    return false;
}

static bool fork_lies_after(Fork fork, Fork other) {
    return fork.tick > other.tick || fork.after > other.after;
}

// What lay ahead is dropped, unless it held edits: then undo brings it back. Returns whether there
// is now something to undo.
static bool start_new_course(Timeline *timeline, bool begins_edit) {
    History *history = &timeline->history;
    const int64_t now = timeline->scene->tick;
    const bool loses_edits = timeline_has_edits_ahead(timeline);
    const bool is_edit = begins_edit || loses_edits;
    if (!is_edit && !next_moment(timeline) && timeline->last_tick == now) {
        return false;
    }
    const Fork fork = history_fork_at_next(history, now);
    const Course ahead = history_detach(history, fork, timeline->last_tick, timeline->last_tick);
    const Course *redos = history->courses[TRAVEL_REDO];
    if (is_edit || (arrlen(redos) > 0 && fork_lies_after(redos[arrlen(redos) - 1].fork, fork))) {
        history_drop_all(history, TRAVEL_REDO);
    }
    timeline->last_tick = now;
    if (loses_edits) {
        arrput(history->courses[TRAVEL_UNDO], ahead);
        notice_add(&timeline->scene->notice,
                   "The edits after tick %lld were dropped; undo brings them back", (long long)now);
        return true;
    }
    history_drop(history, ahead);
    if (begins_edit) {
        arrput(history->courses[TRAVEL_UNDO], ((Course){fork, nullptr, now, now}));
    }
    return begins_edit;
}

// A system may complete a value, as from the storey that is shown. That is what must be repeated.
static Command as_it_came_out(const Scene *scene, const Command *command) {
    if (!command_is(command, VERB_SET)) {
        return *command;
    }
    SettingChange change;
    command_read(command, &change, sizeof change);
    char *value = settings_text(&scene->settings, change.key);
    const Command completed = command_to_set(change.key, value);
    free(value);
    return completed;
}

void timeline_submit(Timeline *timeline, const Command *command) {
    Scene *scene = timeline->scene;
    const Command given = scene_interpret(scene, command);
    if (!scene_is_changed_by(scene, &given)) {
        scene_submit(scene, &given);
        return;
    }
    begin(timeline);
    const double start = clock_seconds();
    if (scene_submit(scene, &given)) {
        const bool is_edit = start_new_course(timeline, given.begins_edit);
        const Command repeated = as_it_came_out(scene, &given);
        history_add_command(&timeline->history, scene->tick, &repeated, is_edit);
        note_run(timeline, start);
        if (history_needs_state(&timeline->history)) {
            keep_state(timeline);
        }
    }
}

bool timeline_can_travel(const Timeline *timeline, Travel travel) {
    return arrlen(timeline->history.courses[travel]) > 0;
}

static bool changes_a_rule(Course course) {
    for (const Moment *moment = course.moments; moment < arrend(course.moments); moment++) {
        if (moment->command && !moment->is_edit && command_is(moment->command, VERB_SET)) {
            return true;
        }
    }
    return false;
}

bool timeline_travel(Timeline *timeline, Travel travel, Progress *progress, Error *error) {
    History *history = &timeline->history;
    Scene *scene = timeline->scene;
    if (!timeline_can_travel(timeline, travel)) {
        return true;
    }
    if (timeline_has_edits_ahead(timeline)) {
        notice_add(&scene->notice, "The last edit lies ahead on the timeline; go past it first");
        return true;
    }
    const Course wanted = arrpop(history->courses[travel]);
    const Course left = history_detach(history, wanted.fork, MAX(scene->tick, wanted.fork.tick),
                                       timeline->last_tick);
    if (travel == TRAVEL_UNDO && changes_a_rule(left)) {
        notice_add(&scene->notice,
                   "Undo also took back the settings that were changed after that edit");
    }
    arrput(history->courses[travel == TRAVEL_UNDO ? TRAVEL_REDO : TRAVEL_UNDO], left);
    history_attach(history, wanted);
    timeline->last_tick = wanted.last_tick;
    go_to_state(timeline, history_state_by(history, wanted.tick));
    return timeline_seek(timeline, wanted.tick, progress, error);
}

int64_t timeline_first_tick(const Timeline *timeline) {
    const Moment *moments = timeline->history.moments;
    return arrlen(moments) > 0 ? moments[0].tick : timeline->scene->tick;
}

int64_t timeline_last_tick(const Timeline *timeline) {
    return timeline->last_tick;
}

size_t timeline_bytes(const Timeline *timeline) {
    return timeline->history.bytes;
}
