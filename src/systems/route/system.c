// The shortest route between two places, on any ground.
#include <string.h>

#include "grid/route.h"
#include "systems/route/state.h"

enum { ROUTE_SRGB = 0xFF5DAD };

#define FIELD(name) offsetof(RouteOptions, name)
static const Param PARAMS[] = {
    {"route.show", PARAM_BOOL, FIELD(show), "false",
     "Draws the shortest route; naming an end does so too", .effect = PARAM_SHOWN},
    {"route.from", PARAM_NUMBER, FIELD(from), "auto",
     "Where it starts, as X,Y or X,Y,Z; auto is a dungeon's entrance", 0, STORE_MAX_SIDE,
     .count = 3, .last_is_optional = true, .effect = PARAM_SHOWN},
    {"route.to", PARAM_NUMBER, FIELD(to), "auto", "Where it ends; auto is a dungeon's exit", 0,
     STORE_MAX_SIDE, .count = 3, .last_is_optional = true, .effect = PARAM_SHOWN},
};
static const ParamTable TABLE = PARAM_TABLE(PARAMS);
static const SettingsGroup GROUPS[] = {{&TABLE, .title = "Route"}, {}};
static const KeyUses KEY_USES[] = {{"route.", USES_MODELLED | USE_REPORT}, {}};

static void show_if_named(RouteOptions *options) {
    options->show |= !isnan(options->from[0]) || !isnan(options->to[0]);
}

static bool check(const Scene *scene, const char *key, Error *error) {
    const RouteOptions *options = route_options(&scene->settings);
    if (strcmp(key, "route.from") == 0) {
        return ground_check_place(scene->ground, key, options->from, error);
    }
    return strcmp(key, "route.to") != 0 ||
           ground_check_place(scene->ground, key, options->to, error);
}

static void leave_world(Settings *settings) {
    RouteOptions *options = route_options(settings);
    options->show &= settings_world(settings)->has_rooms;
    place_clear(options->from);
    place_clear(options->to);
}

static void *create(Scene *scene, Progress *, Error *) {
    Route *route = NEW(Route);
    route->scene = scene;
    route->ground = scene->ground;
    route->options = route_options(&scene->settings);
    show_if_named(route->options);
    route_palette_init(&route->palette);
    return route;
}

static void destroy(void *state) {
    Route *route = state;
    route_forget_meshes(route);
    arrfree(route->whole.path);
    arrfree(route->for_players.path);
    free(route);
}

typedef struct Ends {
    Cell start, goal; // a z of -1 is in rock
} Ends;

static Ends ends_of(const Route *route) {
    const Ground *ground = route->ground;
    const RouteOptions *options = route->options;
    Ends ends = {NO_SPAN, NO_SPAN};
    if (ground->has_rooms) {
        ends = (Ends){ground->calls->entrance(ground->state), ground->calls->exit(ground->state)};
    }
    if (!isnan(options->from[0])) {
        ends.start = ground_span_of_place(ground, options->from);
    }
    if (!isnan(options->to[0])) {
        ends.goal = ground_span_of_place(ground, options->to);
    }
    return ends;
}

static uint64_t stamp_with_cell(uint64_t stamp, Cell cell) {
    return stamp_with(stamp_with(stamp, (uint32_t)cell.z),
                      (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y);
}

static void find(Way *way, SpanMap *spans, Ends ends) {
    way->length = -1;
    arrclear(way->path);
    if (ends.start.z >= 0 && ends.goal.z >= 0) {
        RouteFinder *finder = route_finder_create(spans, ROUTE_GAIT);
        way->length = route_find(finder, ends.start, ends.goal, &way->path);
        route_finder_destroy(finder);
    }
}

static void note_missing_end(const Route *route, const char *key, const double place[3]) {
    if (route->ground->has_rooms) {
        notice_add(&route->scene->notice, "%s is in solid rock", key);
    } else if (isnan(place[0])) {
        notice_add(&route->scene->notice,
                   "%s is needed: only a dungeon has an entrance and an exit", key);
    }
}

// Doors count as open, so only a change of the ground's shape changes a route.
static void update(Route *route) {
    const Ends ends = ends_of(route);
    const uint64_t stamp =
        stamp_with_cell(stamp_with_cell(route->ground->revision, ends.start), ends.goal);
    if (stamp == route->whole.found_for) {
        return;
    }
    route->whole.found_for = stamp;
    find(&route->whole, route->ground->spans, ends);
    if (ends.start.z < 0) {
        note_missing_end(route, "route.from", route->options->from);
    } else if (ends.goal.z < 0) {
        note_missing_end(route, "route.to", route->options->to);
    }
}

static Cell as_shown(const Ground *ground, Cell span) {
    if (span.z < 0) {
        return span;
    }
    const int32_t floor = spans_get(ground->spans, span)->floor;
    if (ground_hides(ground, (Cell){span.x, span.y, floor})) {
        return NO_SPAN;
    }
    return (Cell){span.x, span.y, spans_find(spans_at(ground->shown_spans, span.x, span.y), floor)};
}

const Way *route_way_shown(Route *route) {
    const Ground *ground = route->ground;
    update(route);
    if (ground->shown_era == 0) {
        return &route->whole;
    }
    Way *way = &route->for_players;
    const uint64_t stamp = stamp_with(route->whole.found_for, ground->shown_era);
    if (stamp != way->found_for) {
        const Ends ends = ends_of(route);
        way->found_for = stamp;
        find(way, ground->shown_spans,
             (Ends){as_shown(ground, ends.start), as_shown(ground, ends.goal)});
        if (way->length < 0 && route->whole.length >= 0) {
            notice_add(&route->scene->notice,
                       "the route needs a secret door, so the players see none");
        }
    }
    return way;
}

// Found now, so that what is wrong with its ends is told with the rest of the scene's notices.
static bool begin(void *state, Progress *, Error *) {
    Route *route = state;
    if (route->options->show) {
        update(route);
    }
    return true;
}

static void follow_setting(void *state, const char *key) {
    Route *route = state;
    RouteOptions *options = route->options;
    if (strcmp(key, "route.show") == 0 && !options->show) {
        route->awaits_end = false;
        place_clear(options->from);
        place_clear(options->to);
    }
    show_if_named(options);
}

// Clicks place its start and its end by turns. Until it has an end, it ends where it starts.
static void place(void *state, const Command *command) {
    Route *route = state;
    RouteOptions *options = route->options;
    if (!command->pick.has_floor) {
        notice_add(&route->scene->notice, "A route cannot %s there: it is not floor",
                   route->awaits_end ? "end" : "start");
        return;
    }
    if (!route->awaits_end) {
        place_from_pick(options->from, &command->pick);
    }
    place_from_pick(options->to, &command->pick);
    options->show = true;
    route->awaits_end = !route->awaits_end;
}

static const Verb VERBS[] = {{"place", place, .is_only_shown = true}, {}};

static const Tool TOOLS[] = {
    {"Route",
     "Click where the route starts, and then where it ends.",
     {'u'},
     "place",
     TOOL_CLICKS,
     AIM_AT_SURFACE,
     ROUTE_SRGB,
     .control_click = "start or end a route",
     .parameters = "route.show"},
    {},
};

static void inspect(void *state, const Point *, Status *status) {
    Route *route = state;
    if (route->awaits_end) {
        status->prompt = "Now the route needs its end.";
    } else if (route->options->show) {
        const double length = route_way_shown(route)->length;
        if (length < 0) {
            status_add_swatch(status, ROUTE_SRGB, "No route joins its ends");
        } else {
            status_add_swatch(status, ROUTE_SRGB, "Route: %.1f cells", length);
        }
    }
}

static void report(void *state, json_object *whole) {
    Route *route = state;
    if (route->options->show) {
        update(route);
        json_put_number(json_put_object(whole, "route"), "length",
                        route->whole.length < 0 ? NAN : route->whole.length);
    }
}

static void list_omissions(void *state, Omissions *omissions) {
    if (((const Route *)state)->options->show && exporter_holds_only_ground(omissions->exporter)) {
        omissions_add(omissions, "the route");
    }
}

const System ROUTE_SYSTEM = {
    .name = "route",
    .title = "Route",
    .part = "route",
    .settings_size = sizeof(RouteOptions),
    .groups = GROUPS,
    .key_uses = KEY_USES,
    .check = check,
    .leave_world = leave_world,
    .list_omissions = list_omissions,
    .verbs = VERBS,
    .tools = TOOLS,
    .create = create,
    .begin = begin,
    .destroy = destroy,
    .follow_setting = follow_setting,
    .report = report,
    .draw = route_draw,
    .inspect = inspect,
};
