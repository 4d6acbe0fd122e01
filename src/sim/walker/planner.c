// Route searches for the walkers that wait for one. They share a budget that is counted in spans
// visited, never in time, so every machine gets the same result.
#include "sim/walker/parts.h"

constexpr double CLEARANCE = BODY_RADIUS + 0.04;
enum {
    LEAST_SEARCH = 2048,
    STRAYED_SEARCH = 1 << 16, // for the way home, or out of a flood
    LONGEST_LEG = 12,         // in steps, which keeps smoothing linear
    SMOOTHING_COST = 8,       // of a step of the route, in spans visited
};

// What a search has seen, in case it does not reach its goal.
typedef struct Scouting {
    const Walkers *walkers;
    const Walker *walker;
    Random random;
    double goal[3];
    Cell nearest; // to the goal
    double nearest_gap;
    Cell sample; // any of the spans in range of home, each as likely as the next
    int32_t in_range;
} Scouting;

static bool scout(void *context, Cell span) {
    Scouting *scouting = context;
    const Walker *walker = scouting->walker;
    const Body there = body_standing_in(scouting->walkers->ground.spans, span);
    const double gap = distance_between(there.position, scouting->goal) +
                       fabs(there.position[2] - scouting->goal[2]);
    if (gap < scouting->nearest_gap) {
        scouting->nearest = span;
        scouting->nearest_gap = gap;
    }
    if (!cell_equal(span, walker->body.span) &&
        distance_between(there.position, walker->home) <= scouting->walkers->settings->range &&
        random_below(&scouting->random, ++scouting->in_range) == 0) {
        scouting->sample = span;
    }
    return false;
}

static bool find_shore(void *context, Cell span) {
    Scouting *scouting = context;
    const bool is_shore = !is_too_deep(scouting->walkers, span);
    if (is_shore) {
        scouting->nearest = span;
    }
    return is_shore;
}

static void search(Walkers *walkers, const Walker *walker, const RouteSearch *search) {
    RouteFinder *finder = walkers->finders[walker->is_bold];
    route_finder_set_gait(finder, walker_gait(walkers, walker));
    walkers->search_credit -= route_search(finder, search);
}

// Keeps only the spans where the path must turn. After a setback it keeps them all.
static void follow_path_to(Walkers *walkers, Walker *walker, Cell end) {
    SpanMap *spans = walkers->ground.spans;
    const Gait gait = walker_gait(walkers, walker);
    route_trace(walkers->finders[walker->is_bold], end, &walkers->path);
    const Cell *path = walkers->path;
    const ptrdiff_t longest = walker->setbacks ? 1 : LONGEST_LEG;
    arrclear(walker->route);
    for (ptrdiff_t to = arrlen(path) - 1, from;
         to > 0 || (to == 0 && (walker->setbacks || arrlen(walker->route) == 0)); to = from) {
        arrput(walker->route, ((Cell){path[to].x, path[to].y, spans_get(spans, path[to])->floor}));
        from = to - 1;
        while (from > 0 && to - from < longest &&
               spans_line_is_walkable(spans, &gait, path[from - 1], path[to], CLEARANCE)) {
            from--;
        }
    }
    walkers->search_credit -= SMOOTHING_COST * arrlen(path);
    walker->nearest = WALKER_FAR;
    if (walker->state != WALKER_CHASING || walker->is_escaping) {
        walker_waypoint(walkers, walker->route[0], walker->destination);
    }
}

// A point without ground, or whose cell's middle is out of range, makes way for home.
static Cell choose_goal(const Walkers *walkers, const Walker *walker, bool *is_chosen) {
    SpanMap *spans = walkers->ground.spans;
    double point[3];
    Cell span;
    if (walker->plan == PLAN_AGAIN) {
        return spans_at_point(spans, walker->destination);
    }
    *is_chosen = places_pick(walkers, walker, point, &span) &&
                 distance_between(body_standing_in(spans, span).position, walker->home) <=
                     walkers->settings->range;
    return *is_chosen ? span : spans_at_point(spans, walker->home);
}

static void plan_route(Walkers *walkers, Walker *walker) {
    const double range = walkers->settings->range;
    const bool has_strayed = distance_between(walker->body.position, walker->home) > range + 1;
    walker->is_bold |= has_strayed;
    bool is_chosen = true;
    const Cell goal = choose_goal(walkers, walker, &is_chosen);
    Scouting scouting = {walkers, walker, random_branch(walker_random(walkers, walker), 1),
                         .nearest_gap = INFINITY};
    walker_waypoint(
        walkers,
        (Cell){goal.x, goal.y, goal.z < 0 ? 0 : spans_get(walkers->ground.spans, goal)->floor},
        scouting.goal);
    // With no goal the search spreads evenly, and a short one finds enough to choose from.
    const bool has_goal = is_chosen || has_strayed;
    const int64_t limit = has_strayed ? STRAYED_SEARCH
                          : has_goal  ? MAX((int64_t)(4 * range * range), LEAST_SEARCH)
                                      : (int64_t)(range * range / 2) + 16;
    search(walkers, walker,
           &(RouteSearch){walker->body.span, has_goal ? goal : (Cell){-1, -1, -1}, limit, scout,
                          &scouting});

    const bool is_reached = has_goal && scouting.nearest_gap == 0;
    const bool takes_any = !is_reached && walker->state != WALKER_CHASING && scouting.in_range > 0;
    const Cell end = takes_any ? scouting.sample : scouting.nearest;
    if (walker->state == WALKER_CHASING || !cell_equal(end, walker->body.span) ||
        (is_reached && walker->plan == PLAN_AGAIN)) {
        follow_path_to(walkers, walker, end);
    } else { // it is shut in, unless a jump would free it
        arrclear(walker->route);
        walker->state = WALKER_IDLE;
        walker->idle_ticks = 0;
        walker->is_bold = !is_reached;
    }
}

static void plan_escape(Walkers *walkers, Walker *walker) {
    Scouting scouting = {walkers, walker, .nearest = {0, 0, -1}};
    search(walkers, walker,
           &(RouteSearch){walker->body.span, {-1, -1, -1}, STRAYED_SEARCH, find_shore, &scouting});
    walker->state = scouting.nearest.z >= 0 ? WALKER_WALKING : WALKER_IDLE;
    walker->idle_ticks = 0;
    arrclear(walker->route);
    if (scouting.nearest.z >= 0) {
        follow_path_to(walkers, walker, scouting.nearest);
    }
}

static bool route_meets_change(const Walkers *walkers, const Walker *walker) {
    Cell low = walker->body.span;
    Cell high = low;
    for (ptrdiff_t i = 0; i < arrlen(walker->route); i++) {
        low = cell_min(low, walker->route[i]);
        high = cell_max(high, walker->route[i]);
    }
    return low.x - 1 <= walkers->changed_high.x && high.x + 1 >= walkers->changed_low.x &&
           low.y - 1 <= walkers->changed_high.y && high.y + 1 >= walkers->changed_low.y;
}

static void follow_changes(Walkers *walkers) {
    for (int32_t i = 0; walkers->changed_high.x >= 0 && i < walkers->count; i++) {
        Walker *walker = &walkers->all[i];
        if (arrlen(walker->route) > 0 && walker->plan == PLAN_NONE &&
            route_meets_change(walkers, walker)) {
            walker->plan = walker->is_escaping ? PLAN_ESCAPE : PLAN_AGAIN;
        }
    }
    planner_forget_changes(walkers);
}

void planner_forget_changes(Walkers *walkers) {
    walkers->changed_low = (Cell){INT16_MAX, INT16_MAX, 0};
    walkers->changed_high = (Cell){-1, -1, 0};
}

void planner_tick(Walkers *walkers) {
    follow_changes(walkers);
    walkers->search_credit = MIN(walkers->search_credit, 0) + walkers->settings->search_budget;
    for (int32_t asked = 0; asked < walkers->count && walkers->search_credit > 0; asked++) {
        Walker *walker = &walkers->all[walkers->next_planner];
        walkers->next_planner =
            walkers->next_planner + 1 < walkers->count ? walkers->next_planner + 1 : 0;
        if (walker->plan != PLAN_NONE) {
            (walker->plan == PLAN_ESCAPE ? plan_escape : plan_route)(walkers, walker);
            walker->plan = PLAN_NONE;
        }
    }
}
