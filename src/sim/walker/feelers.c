// The brain that walks straight at its destination, and gives up when a ray hits something.
#include "sim/walker/parts.h"

typedef struct Probe {
    const Walkers *walkers;
    bool meets_water;
} Probe;

static void test_water(void *context, Cell span) {
    Probe *probe = context;
    probe->meets_water |= is_too_deep(probe->walkers, span);
}

// Deep water counts as a hit, or a walker would tread its shore for ever.
Feeler walker_feeler(const Walkers *walkers, const Walker *walker, int index) {
    const WalkerSettings *settings = walkers->settings;
    const double aside = index == 0 ? 0 : index == 1 ? settings->ray_angle : -settings->ray_angle;
    const double angle = turns_wrapped(walker->heading + aside / 360);
    const double *feet = walker->body.position;
    Probe probe = {walkers, false};
    const SpanRay ray = {
        walker->body.span,
        {feet[0], feet[1], feet[2] + settings->ray_height},
        {settings->ray_length * turns_cosine(angle), settings->ray_length * turns_sine(angle), 0},
        test_water,
        &probe};
    const double share = spans_cast(walkers->ground.spans, &ray);
    Feeler feeler = {.hits = share < 1 || probe.meets_water};
    for (int axis = 0; axis < 3; axis++) {
        feeler.from[axis] = ray.from[axis];
        feeler.to[axis] = ray.from[axis] + share * ray.along[axis];
    }
    return feeler;
}

static bool feels_something(const Walkers *walkers, const Walker *walker) {
    for (int i = 0; i < FEELER_COUNT; i++) {
        if (walker_feeler(walkers, walker, i).hits) {
            return true;
        }
    }
    return false;
}

void feelers_walk(Walkers *walkers, Walker *walker) {
    const WalkerSettings *settings = walkers->settings;
    if (!walker->sees_target &&
        distance_between(walker->body.position, walker->destination) <= settings->arrival) {
        walker_become_idle(
            walkers, walker); // it kept the destination that it is at, which is no new arrival
        return;
    }
    if (walker->sees_target) { // should it lose sight, the rays wait until it can have got there
        const double distance = distance_between(walker->body.position, walker->destination);
        walker->numb_ticks = ticks_of(1 + distance / settings->speed);
    } else if (walker->numb_ticks > 0) {
        walker->numb_ticks--;
    } else if (feels_something(walkers, walker)) {
        walker->numb_ticks = ticks_of(settings->ray_pause);
        walker_become_idle(walkers, walker);
        return;
    }
    walker_turn(walker, walker->destination, settings->turn * TICK_SECONDS);
    const double step = settings->speed * TICK_SECONDS;
    walker_move(walkers, walker, step * turns_cosine(walker->heading),
                step * turns_sine(walker->heading));
    const bool has_arrived =
        distance_between(walker->body.position, walker->destination) <= settings->arrival;
    if (has_arrived && !walker->sees_target) {
        walker_arrive(walkers, walker);
    }
}
