// The brain that follows a route.
#include "sim/walker/crowd.h"
#include "sim/walker/parts.h"

constexpr double WAYPOINT_REACH = 0.4; // which lies within the waypoint's own cell
enum { MOST_SETBACKS = 3 };

void walker_waypoint(const Walkers *walkers, Cell waypoint, double point[3]) {
    const Lattice lattice = spans_lattice(walkers->ground.spans);
    point[0] = lattice_centre_x(lattice, waypoint);
    point[1] = lattice_centre_y(lattice, waypoint);
    point[2] = (double)waypoint.z / SPAN_UNIT;
}

double walker_way_left(const Walkers *walkers, const Walker *walker) {
    double from[3] = {walker->destination[0], walker->destination[1]};
    double length = 0;
    for (ptrdiff_t i = 0; i < arrlen(walker->route); i++) {
        const double last[2] = {from[0], from[1]};
        walker_waypoint(walkers, walker->route[i], from);
        length += distance_between(last, from);
    }
    return length + distance_between(from, walker->body.position);
}

// It slows down until it faces the right way, and turns faster the faster it goes, so that it keeps
// to its route at any speed.
static void steer(Walkers *walkers, Walker *walker, const double aim[2]) {
    const WalkerSettings *settings = walkers->settings;
    const double error =
        walker_turn(walker, aim, settings->turn * TICK_SECONDS * MAX(settings->speed, 1));
    const double alignment = MAX(turns_cosine(error), 0);
    const double distance = distance_between(walker->body.position, aim);
    const double facing[2] = {turns_cosine(walker->heading), turns_sine(walker->heading)};
    const Jostle jostle = crowd_jostle(walkers, walker, facing);
    const double aside = jostle.sidestep * MIN(distance, 1);
    // A crowd stops one that chases, but one on its way squeezes through.
    const double yielding = walker->sees_target ? 1 : 0.4;
    const double way[2] = {facing[0] - aside * facing[1] + yielding * jostle.push[0],
                           facing[1] + aside * facing[0] + yielding * jostle.push[1]};
    const double step = MIN(settings->speed * TICK_SECONDS * alignment * alignment, distance) /
                        sqrt(MAX(way[0] * way[0] + way[1] * way[1], 1));
    walker_move(walkers, walker, step * way[0], step * way[1]);
}

static void mind_progress(const Walkers *walkers, Walker *walker, double distance) {
    const WalkerSettings *settings = walkers->settings;
    if (distance < walker->nearest - 0.1 * MIN(settings->speed, 1)) {
        walker->nearest = distance;
        walker->stalled_ticks = 0;
    } else if (++walker->stalled_ticks >= ticks_of(settings->patience)) {
        walker->stalled_ticks = 0;
        walker->plan = walker->is_escaping ? PLAN_ESCAPE : PLAN_AGAIN;
        walker->setbacks = (uint8_t)MIN(walker->setbacks + 1, MOST_SETBACKS);
        if (walker->setbacks == MOST_SETBACKS && !walker->sees_target) {
            walker_become_idle(walkers, walker);
        }
    }
}

void navigate_make_room(Walkers *walkers, Walker *walker) {
    const Jostle jostle = crowd_jostle(walkers, walker, (double[]){0, 0});
    const double step = MIN(walkers->settings->speed, 1) * TICK_SECONDS;
    if (fabs(jostle.push[0]) + fabs(jostle.push[1]) > 0.3) {
        walker_move(walkers, walker, step * jostle.push[0], step * jostle.push[1]);
    }
}

void navigate_walk(Walkers *walkers, Walker *walker) {
    double aim[3] = {walker->destination[0], walker->destination[1]};
    if (arrlen(walker->route) > 0) {
        walker_waypoint(walkers, arrlast(walker->route), aim);
    } else if (walker->plan != PLAN_NONE && walker->state != WALKER_CHASING) {
        return;
    }
    steer(walkers, walker, aim);
    const double distance = distance_between(walker->body.position, aim);
    const bool is_on_last_leg = arrlen(walker->route) <= 1;
    if (is_on_last_leg && distance <= walkers->settings->arrival && !walker->sees_target &&
        !walker->is_escaping) {
        walker_arrive(walkers, walker);
    } else if (arrlen(walker->route) > 0 && distance <= WAYPOINT_REACH) {
        (void)arrpop(walker->route);
        walker->nearest = WALKER_FAR;
        if (is_on_last_leg && walker->is_escaping) {
            walker_become_idle(walkers, walker);
        }
    } else {
        mind_progress(walkers, walker, distance);
    }
}
