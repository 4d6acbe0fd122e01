#include "runner/history.h"

#include <string.h>

static size_t bytes_of(const Moment *moment) {
    enum { RULES = 4096 };
    const Command *command = moment->command;
    if (!command) {
        return sizeof *moment + arrcap(moment->state.data) + RULES;
    }
    return sizeof *moment + sizeof *command + (command->text ? strlen(command->text) : 0);
}

static void free_moment(History *history, Moment *moment) {
    history->bytes -= bytes_of(moment);
    arrfree(moment->state.data);
    assignments_free(&moment->rules);
    if (moment->command) {
        free(moment->command->text);
    }
    free(moment->command);
}

void history_drop(History *history, Course course) {
    for (Moment *moment = course.moments; moment < arrend(course.moments); moment++) {
        free_moment(history, moment);
    }
    arrfree(course.moments);
}

static void drop_farthest(History *history, Travel travel, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        history_drop(history, history->courses[travel][i]);
    }
    if (count > 0) {
        arrdeln(history->courses[travel], 0, (size_t)count);
    }
}

void history_drop_all(History *history, Travel travel) {
    drop_farthest(history, travel, arrlen(history->courses[travel]));
}

void history_free(History *history) {
    history_drop(history, (Course){.moments = history->moments});
    history_drop_all(history, TRAVEL_UNDO);
    history_drop_all(history, TRAVEL_REDO);
    arrfree(history->courses[TRAVEL_UNDO]);
    arrfree(history->courses[TRAVEL_REDO]);
}

static void forget(History *history, ptrdiff_t first, ptrdiff_t end) {
    for (ptrdiff_t i = first; i < end; i++) {
        history->last_forgotten = MAX(history->last_forgotten, history->moments[i].serial);
        free_moment(history, &history->moments[i]);
    }
    arrdeln(history->moments, (size_t)first, (size_t)(end - first));
    history->next -= CLAMP(history->next - first, 0, end - first);
}

static bool comes_after(const Moment *moment, Fork fork) {
    return moment->command ? moment->serial > fork.after : moment->tick > fork.tick;
}

// The number of moments before a fork.
static ptrdiff_t index_of(const History *history, Fork fork) {
    ptrdiff_t index = arrlen(history->moments);
    for (ptrdiff_t i = index - 1; i > 0 && history->moments[i].tick >= fork.tick; i--) {
        if (comes_after(&history->moments[i], fork)) {
            index = i;
        }
    }
    return index;
}

// Whatever lies behind a course that has lost its fork cannot be reached either.
static void drop_unreachable(History *history, Travel travel) {
    for (ptrdiff_t i = arrlen(history->courses[travel]) - 1; i >= 0; i--) {
        const Fork fork = history->courses[travel][i].fork;
        if (fork.tick < history->moments[0].tick || fork.after < history->last_forgotten) {
            drop_farthest(history, travel, i + 1);
            return;
        }
    }
}

// That course is then reached by running on from its fork.
static bool drop_state_of_a_course(History *history, Travel travel) {
    for (Course *course = history->courses[travel]; course < arrend(history->courses[travel]);
         course++) {
        for (ptrdiff_t i = 0; i < arrlen(course->moments); i++) {
            if (!course->moments[i].command) {
                free_moment(history, &course->moments[i]);
                arrdel(course->moments, (size_t)i);
                return true;
            }
        }
    }
    return false;
}

// The states after the first. An index of 0 is for none.
typedef struct States {
    ptrdiff_t second;
    ptrdiff_t spare; // whose loss leaves the smallest gap for its distance from the present
    size_t bytes;
} States;

static States survey_states(const History *history, int64_t now) {
    const Moment *moments = history->moments;
    States states = {};
    double least = INFINITY;
    ptrdiff_t before = 0;
    ptrdiff_t middle = 0;
    for (ptrdiff_t i = 1; i < arrlen(moments); i++) {
        if (moments[i].command) {
            continue;
        }
        const double gap = (double)(moments[i].tick - moments[before].tick) /
                           (double)(llabs(now - moments[middle].tick) + 1);
        if (middle == 0) {
            states.second = i;
        } else if (gap < least) {
            least = gap;
            states.spare = middle;
        }
        states.bytes += bytes_of(&moments[i]);
        before = middle;
        middle = i;
    }
    return states;
}

static bool last_edit_lies_before(const History *history, ptrdiff_t index) {
    const Course *undos = history->courses[TRAVEL_UNDO];
    return arrlen(undos) > 0 && index_of(history, undos[arrlen(undos) - 1].fork) <= index;
}

// States go first, while they take most of the room, and then the oldest commands. False if nothing
// can go.
static bool thin_out(History *history, int64_t now) {
    const States states = survey_states(history, now);
    const bool may_trim = states.second > 0 && states.second < history->next;
    if (states.spare && (2 * states.bytes > history->bytes || !may_trim)) {
        forget(history, states.spare, states.spare + 1);
        return true;
    }
    if (drop_state_of_a_course(history, TRAVEL_REDO) ||
        drop_state_of_a_course(history, TRAVEL_UNDO)) {
        return true;
    }
    if (!may_trim) {
        return false;
    }
    const bool is_vast = 4 * bytes_of(&history->moments[states.second]) > history->most_bytes;
    if (is_vast && last_edit_lies_before(history, states.second)) { // it can always be undone
        forget(history, states.second, states.second + 1);
        return true;
    }
    forget(history, 0, states.second);
    drop_unreachable(history, TRAVEL_UNDO);
    drop_unreachable(history, TRAVEL_REDO);
    return true;
}

static void add(History *history, Moment moment) {
    const size_t index = (size_t)history->next++;
    arrput(history->moments, moment);
    Moment *place = &history->moments[index];
    memmove(place + 1, place, (arrlenu(history->moments) - index - 1) * sizeof moment);
    *place = moment;
    history->bytes += bytes_of(&moment);
    while (history->bytes > history->most_bytes) {
        if (!thin_out(history, moment.tick)) {
            break;
        }
    }
}

void history_add_state(History *history, int64_t now, Packed state, Assignment *rules) {
    add(history, (Moment){now, state, rules});
}

void history_add_command(History *history, int64_t now, const Command *command, bool is_edit) {
    Command *copy = memcpy(NEW(Command), command, sizeof *command);
    copy->text = command->text ? memory_checked(strdup(command->text)) : nullptr;
    add(history,
        (Moment){now, .command = copy, .serial = ++history->last_serial, .is_edit = is_edit});
}

bool history_needs_state(const History *history) {
    const size_t quarter = history->most_bytes / 4;
    if (bytes_of(&history->moments[0]) > quarter) { // another would only take more room
        return false;
    }
    size_t bytes = 0;
    for (ptrdiff_t i = history->next - 1; history->moments[i].command; i--) {
        bytes += bytes_of(&history->moments[i]);
    }
    return bytes > quarter || history->bytes > history->most_bytes;
}

Fork history_fork_at_next(const History *history, int64_t now) {
    for (ptrdiff_t i = history->next - 1; i > 0; i--) {
        if (history->moments[i].command) {
            return (Fork){now, history->moments[i].serial};
        }
    }
    return (Fork){now, history->last_forgotten};
}

Course history_detach(History *history, Fork fork, int64_t tick, int64_t last_tick) {
    Course course = {fork, nullptr, tick, last_tick};
    const ptrdiff_t first = index_of(history, fork);
    const ptrdiff_t kept_state = history_state_by(history, tick);
    for (ptrdiff_t i = first; i < arrlen(history->moments); i++) {
        if (history->moments[i].command || i == kept_state) {
            arrput(course.moments, history->moments[i]);
        } else {
            free_moment(history, &history->moments[i]);
        }
    }
    arrsetlen(history->moments, (size_t)first);
    history->next = MIN(history->next, first);
    return course;
}

void history_attach(History *history, Course course) {
    for (const Moment *moment = course.moments; moment < arrend(course.moments); moment++) {
        arrput(history->moments, *moment);
    }
    arrfree(course.moments);
}

ptrdiff_t history_state_by(const History *history, int64_t tick) {
    ptrdiff_t index = arrlen(history->moments) - 1;
    while (index > 0 && (history->moments[index].command || history->moments[index].tick > tick)) {
        index--;
    }
    return index;
}
