// The life of a walker, whichever brain it has: waiting, chasing, and fleeing from water.
#include <string.h>

#include "sim/walker/crowd.h"
#include "sim/walker/parts.h"

constexpr double EYE_HEIGHT = 0.7;
constexpr double TOO_CLOSE = 0.75;    // as a share of its reach
constexpr double BACKING_SPEED = 2.0; // as a multiple of its own
constexpr double PACE_EASING = 0.25;  // of the gap, each tick

static bool shuns(const void *walkers, Cell span) {
    return is_too_deep(walkers, span);
}

Gait walker_gait(const Walkers *walkers, const Walker *walker) {
    const int32_t climb = (int32_t)(walkers->settings->climb * SPAN_UNIT);
    const bool jumps = walker->brain == BRAIN_FEELERS || walker->is_bold;
    return (Gait){SPAN_UNIT * 7 / 8,
                  climb,
                  jumps ? INT32_MAX : climb,
                  .minds_furniture = true,
                  .shuns = walker->is_escaping ? nullptr : shuns,
                  .context = walkers};
}

static void choose_destination(const Walkers *walkers, Walker *walker) {
    double point[3];
    Cell span;
    walker->plan = walker->brain == BRAIN_NAVIGATE ? PLAN_WANDER : PLAN_NONE;
    if (walker->brain == BRAIN_FEELERS && places_pick(walkers, walker, point, &span)) {
        memcpy(walker->destination, point, sizeof point);
    }
}

static void change_state(Walker *walker, WalkerState state, Plan plan) {
    walker->state = (uint8_t)state;
    walker->plan = (uint8_t)plan;
    walker->idle_ticks = walker->stalled_ticks = walker->setbacks = 0;
    walker->nearest = WALKER_FAR;
    walker->is_bold = state != WALKER_IDLE;
    walker->is_escaping = plan == PLAN_ESCAPE;
    walker->sees_target = false;
    arrclear(walker->route);
}

void walker_become_idle(const Walkers *walkers, Walker *walker) {
    change_state(walker, WALKER_IDLE, PLAN_NONE);
    choose_destination(walkers, walker);
}

void walker_arrive(Walkers *walkers, Walker *walker) {
#pragma omp atomic
    walkers->arrivals[walker->brain] += walker->state == WALKER_WALKING;
    walker_become_idle(walkers, walker);
}

double walker_turn(Walker *walker, const double toward[2], double share) {
    const double *at = walker->body.position;
    const double angle =
        turns_wrapped(turns_of(toward[0] - at[0], toward[1] - at[1]) - walker->heading);
    walker->heading = turns_wrapped(walker->heading + MIN(share, 1) * angle);
    return (1 - MIN(share, 1)) * angle;
}

void walker_move(Walkers *walkers, Walker *walker, double dx, double dy) {
    const Gait gait = walker_gait(walkers, walker);
    body_move(&walker->body, walkers->ground.spans, &gait, dx, dy);
    walker->stride += sqrt(dx * dx + dy * dy);
}

Stance walker_stance(const Walker *walker) {
    const double *at = walker->body.position;
    return (Stance){{at[0], at[1], at[2]}, walker->heading, walker->stride, walker->pace};
}

static bool can_see(const Walkers *walkers, const Walker *walker, const Body *target) {
    const double *from = walker->body.position;
    const double *to = target->position;
    const SpanRay ray = {walker->body.span,
                         {from[0], from[1], from[2] + EYE_HEIGHT},
                         {to[0] - from[0], to[1] - from[1], to[2] - from[2]}};
    const double sight = walkers->settings->sight;
    return ray.along[0] * ray.along[0] + ray.along[1] * ray.along[1] + ray.along[2] * ray.along[2] <
               sight * sight &&
           spans_cast(walkers->ground.spans, &ray) == 1;
}

// The first target in sight becomes its destination, which so stays where it was last seen.
static void keep_watch(const Walkers *walkers, Walker *walker, const Body *targets, int count) {
    const Body *target = targets;
    while (target < targets + count && !can_see(walkers, walker, target)) {
        target++;
    }
    if (target < targets + count) {
        const Cell last = lattice_cell_at(spans_lattice(walkers->ground.spans),
                                          walker->destination[0], walker->destination[1]);
        const bool has_moved =
            walker->state != WALKER_CHASING || last.x != target->span.x || last.y != target->span.y;
        if (walker->state != WALKER_CHASING) {
            change_state(walker, WALKER_CHASING, PLAN_NONE);
        }
        if (has_moved && walker->brain == BRAIN_NAVIGATE) {
            walker->plan = PLAN_AGAIN;
            walker->setbacks = 0;
        }
        memcpy(walker->destination, target->position, sizeof walker->destination);
    }
    walker->sees_target = target < targets + count;
}

static void idle(const Walkers *walkers, Walker *walker) {
    const int32_t wait = ticks_of(walkers->settings->wait);
    walker->idle_ticks = MIN(walker->idle_ticks + 1, wait);
    if (walker->idle_ticks < wait || walker->plan != PLAN_NONE) {
        return;
    }
    if (walker->is_escaping) { // the last search found no way out
        change_state(walker, WALKER_IDLE, PLAN_NONE);
    } else if (walker->brain == BRAIN_NAVIGATE && arrlen(walker->route) == 0) {
        walker->plan = PLAN_WANDER;
    } else {
        walker->state = WALKER_WALKING;
    }
}

// It backs away from what comes too close, and makes room for the others that have come.
static void stand_off(Walkers *walkers, Walker *walker) {
    const WalkerSettings *settings = walkers->settings;
    const double *at = walker->body.position;
    walker_turn(walker, walker->destination, settings->turn * TICK_SECONDS);
    const double distance = distance_between(at, walker->destination);
    if (distance > 0 && distance < TOO_CLOSE * settings->reach) {
        const double share = BACKING_SPEED * settings->speed * TICK_SECONDS / distance;
        walker_move(walkers, walker, share * (at[0] - walker->destination[0]),
                    share * (at[1] - walker->destination[1]));
    }
    navigate_make_room(walkers, walker);
}

static void act(Walkers *walkers, Walker *walker) {
    const WalkerSettings *settings = walkers->settings;
    const double *at = walker->body.position;
    if (walker->state == WALKER_IDLE) {
        idle(walkers, walker);
    } else if (walker->sees_target &&
               distance_between(at, walker->destination) <= settings->reach) {
        stand_off(walkers, walker);
        return;
    } else if (walker->brain == BRAIN_NAVIGATE || walker->is_escaping) {
        navigate_walk(walkers, walker);
        return;
    } else {
        feelers_walk(walkers, walker);
    }
    if (walker->brain == BRAIN_NAVIGATE) {
        navigate_make_room(walkers, walker);
    }
}

static void file_crowd(Walkers *walkers) {
    if (!walkers->is_crowd_current) {
        crowd_file(walkers->crowd, walkers->all, walkers->count);
        walkers->is_crowd_current = true;
    }
}

void walkers_tick(Walkers *walkers, int64_t tick, const Body *targets, int target_count) {
    walkers->tick_random = random_branch(walkers->random, (uint64_t)tick);
    planner_tick(walkers);
    file_crowd(walkers);
#pragma omp parallel for schedule(dynamic, 512) if (walkers->count > 2048)
    for (int32_t i = 0; i < walkers->count; i++) {
        Walker *walker = &walkers->all[i];
        walker->before = walker_stance(walker);
        if (!walker->is_escaping && is_too_deep(walkers, walker->body.span)) {
            change_state(walker, WALKER_WALKING, PLAN_ESCAPE);
        }
        if (!walker->is_escaping) {
            keep_watch(walkers, walker, targets, target_count);
        }
        act(walkers, walker);
        body_fall(&walker->body, walkers->ground.spans, TICK_SECONDS);
        const double pace = walker->stride > walker->before.stride;
        walker->pace += fabs(pace - walker->pace) < 1e-3 ? pace - walker->pace
                                                         : (pace - walker->pace) * PACE_EASING;
    }
    walkers->is_crowd_current = false;
}

void walkers_follow_edit(Walkers *walkers, const ColumnEdit *edit) {
    file_crowd(walkers);
    const Crowd *crowd = walkers->crowd;
    for (int32_t i = crowd->first[crowd_bucket(crowd, edit->x, edit->y)]; i >= 0;
         i = crowd->entries[i].next) {
        Body *body = &walkers->all[i].body;
        const Cell before = body->span;
        body_follow_edit(body, walkers->ground.spans, edit);
        if (body->span.x != before.x || body->span.y != before.y) {
            walkers->is_crowd_current = false;
        }
    }
    walkers->changed_low = cell_min(walkers->changed_low, (Cell){edit->x, edit->y, 0});
    walkers->changed_high = cell_max(walkers->changed_high, (Cell){edit->x, edit->y, 0});
}

Walkers *walkers_create(const WalkerSettings *settings, WalkerGround ground, uint64_t seed) {
    Walkers *walkers = NEW(Walkers);
    *walkers = (Walkers){settings,
                         ground,
                         random_branch((Random){seed}, 0x77616C6B),
                         NEW_ARRAY(Walker, (size_t)settings->count),
                         settings->count,
                         .finders = {route_finder_create(ground.spans, (Gait){}),
                                     route_finder_create(ground.spans, (Gait){})},
                         .crowd = crowd_create(settings->count)};
    planner_forget_changes(walkers);
    for (int32_t i = 0; i < walkers->count; i++) {
        walkers->all[i].brain = (uint8_t)(settings->brain == BRAIN_BOTH ? i % 2 : settings->brain);
    }
    return walkers;
}

bool walkers_populate(Walkers *walkers, Error *error) {
    if (!places_populate(walkers)) {
        return FAIL(error, "walkers.count: this ground has no room for walkers, which need a solid "
                           "floor that is not under deep water");
    }
    walkers->tick_random = walkers->random;
    for (Walker *walker = walkers->all; walker < walkers->all + walkers->count; walker++) {
        walker->before = walker_stance(walker);
        walker_become_idle(walkers, walker);
    }
    return true;
}

void walkers_destroy(Walkers *walkers) {
    if (!walkers) {
        return;
    }
    for (int32_t i = 0; i < walkers->count; i++) {
        arrfree(walkers->all[i].route);
    }
    route_finder_destroy(walkers->finders[0]);
    route_finder_destroy(walkers->finders[1]);
    crowd_destroy(walkers->crowd);
    arrfree(walkers->path);
    free(walkers->all);
    free(walkers);
}
