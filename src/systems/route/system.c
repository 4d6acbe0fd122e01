// The shortest route between two places, on any ground.
#include "scene/system.h"
#include "grid/route.h"
#include "mesh/trail.h"
#include "sim/dungeon/dungeon_spans.h"

const Gait ROUTE_GAIT = {SPAN_UNIT * 7 / 8, SPAN_UNIT, SPAN_UNIT, true};

enum { SHADES = 64 };

typedef struct Way {
    uint64_t found_for; // a stamp
    double length;
    Cell *path;
} Way;

typedef struct Route {
    Scene *scene;
    Palette palette;
    Way whole, for_players; // the second over their copy of a dungeon
    uint64_t drawn_for;
    Mesh **meshes;
} Route;

static bool is_asked_for(const RouteSettings *settings) {
    return settings->show || !isnan(settings->from[0]) || !isnan(settings->to[0]);
}

static bool check(const Scene *scene, const char *key, Error *error) {
    const RouteSettings *settings = &scene->settings.route;
    if (strcmp(key, "route.from") == 0) {
        return scene_check_place(scene, key, settings->from, error);
    }
    return strcmp(key, "route.to") != 0 || scene_check_place(scene, key, settings->to, error);
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    scene->settings.route.show = is_asked_for(&scene->settings.route);
    Route *route = NEW(Route);
    route->scene = scene;
    const Material start = material_plain(0x4DF0FF);
    const Material end = material_plain(0xFF2D95);
    for (int i = 0; i < SHADES; i++) {
        for (int channel = 0; channel < 3; channel++) {
            route->palette.materials[i].colour[channel] =
                start.colour[channel] +
                (end.colour[channel] - start.colour[channel]) * sqrtf((float)i / (SHADES - 1));
        }
    }
    return route;
}

static void forget_meshes(Route *route) {
    for (ptrdiff_t i = 0; i < arrlen(route->meshes); i++) {
        mesh_release(route->meshes[i]);
    }
    arrfree(route->meshes);
}

static void destroy(void *state) {
    Route *route = state;
    forget_meshes(route);
    arrfree(route->whole.path);
    arrfree(route->for_players.path);
    free(route);
}

// z is -1 in rock.
static Cell span_of_end(const Scene *scene, const double end[3], bool is_start) {
    const Dungeon *dungeon = scene->ground.dungeon;
    if (isnan(end[0])) {
        return dungeon ? scene_dungeon_span(scene, is_start ? dungeon->entrance : dungeon->exit)
                       : (Cell){0, 0, -1};
    }
    return scene_span_of_place(scene, end);
}

static uint64_t stamp_with_cell(uint64_t stamp, Cell cell) {
    return stamp_with(stamp_with(stamp, (uint32_t)cell.z),
                      (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y);
}

static void find(Way *way, SpanMap *spans, Cell start, Cell goal) {
    way->length = -1;
    arrclear(way->path);
    if (start.z >= 0 && goal.z >= 0) {
        RouteFinder *finder = route_finder_create(spans, ROUTE_GAIT);
        way->length = route_find(finder, start, goal, &way->path);
        route_finder_destroy(finder);
    }
}

static void note_missing_end(Scene *scene, bool is_start) {
    const char *key = is_start ? "route.from" : "route.to";
    if (scene->ground.dungeon) {
        notice_add(&scene->notice, "%s is in solid rock", key);
    } else if (isnan((is_start ? scene->settings.route.from : scene->settings.route.to)[0])) {
        notice_add(&scene->notice, "%s is needed: only a dungeon has an entrance and an exit", key);
    }
}

static void update(Route *route) {
    Scene *scene = route->scene;
    const Cell start = span_of_end(scene, scene->settings.route.from, true);
    const Cell goal = span_of_end(scene, scene->settings.route.to, false);
    // Doors count as open, so nothing that happens in a dungeon changes a route.
    const uint64_t stamp = stamp_with_cell(
        stamp_with_cell(scene->ground.dungeon ? 0 : scene->ground.spans->revision, start), goal);
    if (stamp != route->whole.found_for) {
        route->whole.found_for = stamp;
        find(&route->whole, scene->ground.spans, start, goal);
        if (start.z < 0 || goal.z < 0) {
            note_missing_end(scene, start.z < 0);
        }
    }
}

static Cell as_shown(const Scene *scene, Cell span) {
    const ShownDungeon *shown = &scene->ground.shown;
    return span.z < 0
               ? span
               : dungeon_span_of(shown->dungeon, shown->spans, scene_dungeon_cell(scene, span));
}

static const Way *way_shown(Route *route) {
    Scene *scene = route->scene;
    update(route);
    if (scene->ground.shown.era == 0) {
        return &route->whole;
    }
    Way *way = &route->for_players;
    const uint64_t stamp = stamp_with(route->whole.found_for, scene->ground.shown.era);
    if (stamp != way->found_for) {
        way->found_for = stamp;
        find(way, scene->ground.shown.spans,
             as_shown(scene, span_of_end(scene, scene->settings.route.from, true)),
             as_shown(scene, span_of_end(scene, scene->settings.route.to, false)));
        if (way->length < 0 && route->whole.length >= 0) {
            notice_add(&scene->notice, "the route needs a secret door, so the players see none");
        }
    }
    return way;
}

// Found now, so that what is wrong with its ends is told with the rest of the scene's notices.
static bool begin(void *state, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    Route *route = state;
    if (is_asked_for(&route->scene->settings.route)) {
        update(route);
    }
    return true;
}

static void obey(void *state, const Command *command) {
    Scene *scene = ((Route *)state)->scene;
    RouteSettings *settings = &scene->settings.route;
    if (command->kind == COMMAND_SET && strcmp(command->key, "route.show") == 0 &&
        !settings->show) {
        *settings = (RouteSettings){.from = {NAN, NAN, NAN}, .to = {NAN, NAN, NAN}};
    }
    settings->show = is_asked_for(settings);
    const bool is_start = command->kind == COMMAND_ROUTE_FROM;
    if ((is_start || command->kind == COMMAND_ROUTE_TO) &&
        scene_pick_place(scene, command->point, settings->to)) {
        settings->show = true;
        memcpy(settings->from, settings->to, is_start ? sizeof settings->to : 0);
    }
}

// It has no state of its own, but the ground's may be another.
static bool read_state(void *state, Reader *reader, Error *error) {
    (void)reader;
    (void)error;
    Route *route = state;
    route->whole.found_for = route->drawn_for = 0;
    return true;
}

static void report(void *state, json_object *whole) {
    Route *route = state;
    if (is_asked_for(&route->scene->settings.route)) {
        update(route);
        json_put_number(json_put_object(whole, "route"), "length",
                        route->whole.length < 0 ? NAN : route->whole.length);
    }
}

static Point point_over(const Scene *scene, Cell span, double clearance) {
    const Dungeon *dungeon = scene->ground.shown.dungeon;
    SpanMap *spans = dungeon ? scene->ground.shown.spans : scene->ground.spans;
    const Lattice lattice = spans_lattice(spans);
    const double floor = spans_floor(spans, span);
    const double lift =
        dungeon ? scene_storey_lift(scene, dungeon_level_of(dungeon, spans_get(spans, span)->floor))
                : 0;
    return (Point){isnan(lift) ? NAN : lattice_centre_x(lattice, span),
                   lattice_centre_y(lattice, span), floor + lift + clearance};
}

static void mesh_route(Route *route, const Cell *path, double width, double clearance) {
    Point *points = NULL;
    for (ptrdiff_t i = 0; i < arrlen(path); i++) {
        const Point point = point_over(route->scene, path[i], clearance);
        if (i > 0 && arrlast(points).z != point.z) { // over the edge of a step, not through it
            Point edge = point_scale(point_add(arrlast(points), point), 0.5);
            edge.z = fmax(arrlast(points).z, point.z);
            arrput(points, edge);
        }
        arrput(points, point);
    }
    if (arrlen(points) == 1) { // a dash marks the start until an end is picked
        const Point end = point_add(points[0], (Point){width, 0, 0});
        points[0].x -= width;
        arrput(points, end);
    }
    forget_meshes(route);
    mesh_trail(&workshop_bench(&route->scene->workshop)->builder, points, arrlenu(points), width,
               SHADES, &route->meshes);
    arrfree(points);
}

static void draw(void *state, const Drawing *drawing) {
    Route *route = state;
    const Scene *scene = route->scene;
    if (!is_asked_for(&scene->settings.route) || scene->purpose == PURPOSE_TABLETOP) {
        return;
    }
    const Way *way = way_shown(route);
    const double pixels = viewpoint_cell_pixels(drawing->viewpoint, drawing->stage->bounds);
    const double width = scene->viewer ? 0.0625 : fmax(exp2(ceil(log2(2.5 / pixels))), 0.25);
    // It floats high enough to show over a dungeon's walls from above, but not on foot.
    const double clearance = scene->viewer                           ? 0.04
                             : scene->ground.dungeon && width > 0.25 ? 1.5
                             : scene->ground.dungeon                 ? 0.7
                                                                     : 0.15;
    uint64_t stamp = stamp_with(way->found_for, (uint64_t)(width * 16));
    for (int32_t level = 0; scene->ground.dungeon && level < scene->ground.dungeon->size.z;
         level++) {
        stamp = stamp_with(stamp, (uint64_t)fmax(scene_storey_lift(scene, level) + 1, 0));
    }
    if (stamp != route->drawn_for) {
        route->drawn_for = stamp;
        mesh_route(route, way->path, width, clearance);
    }
    const int palette = stage_add_palette(drawing->stage, &route->palette);
    for (ptrdiff_t i = 0; i < arrlen(route->meshes); i++) {
        stage_add(drawing->stage, route->meshes[i], palette);
    }
}

const System ROUTE_SYSTEM = {
    .worlds = WORLDS_WITH_GROUND,
    .part = "route",
    .create = create,
    .check = check,
    .begin = begin,
    .destroy = destroy,
    .obey = obey,
    .read = read_state,
    .report = report,
    .draw = draw,
};
