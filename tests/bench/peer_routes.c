// Route search beside libtcod's A*, on Moving AI scenarios: peer_routes FILE.map...
// Each map has its FILE.map.scen beside it, whose published lengths both must match.
#include <libtcod/path.h>
#include <stdio.h>

#include "grid/route.h"
#include "runner/load.h"
#include "runner/source.h"
#include "systems/dungeon/state.h"
#include "timing.h"

typedef struct Scenario {
    Cell start, goal;
    double length;
} Scenario;

static Scenario *read_scenarios(const char *map) {
    char line[PATH_SIZE];
    snprintf(line, sizeof line, "%s.scen", map);
    FILE *file = fopen(line, "r");
    Scenario *scenarios = nullptr;
    while (file && fgets(line, sizeof line, file)) {
        double fields[9] = {}; // bucket, map, its size, start, goal, length
        char *rest = line;
        for (size_t i = 0; rest && i < COUNT_OF(fields); i++) {
            fields[i] = strtod(strsep(&rest, "\t"), nullptr);
        }
        if (fields[8] > 0) {
            arrput(scenarios, ((Scenario){{(int32_t)fields[4], (int32_t)fields[5], 0},
                                          {(int32_t)fields[6], (int32_t)fields[7], 0},
                                          fields[8]}));
        }
    }
    if (file) {
        fclose(file);
    }
    return scenarios;
}

typedef struct Floor {
    Cell size;
    bool *cells;
} Floor;

// libtcod's own maps let a diagonal cut a corner, which the published lengths do not.
static float step_cost(int x, int y, int to_x, int to_y, void *context) {
    const Floor *floor = context;
    const int width = floor->size.x;
    return floor->cells[to_y * width + to_x] && floor->cells[y * width + to_x] &&
           floor->cells[to_y * width + x];
}

static double peer_length(TCOD_path_t path, const Scenario *scenario) {
    TCOD_path_compute(path, scenario->start.x, scenario->start.y, scenario->goal.x,
                      scenario->goal.y);
    double length = 0;
    for (int x = scenario->start.x, y = scenario->start.y, to_x, to_y;
         TCOD_path_walk(path, &to_x, &to_y, false); x = to_x, y = to_y) {
        length += x != to_x && y != to_y ? M_SQRT2 : 1;
    }
    return length;
}

static void race(const char *name, Scene *scene, const Scenario *scenarios) {
    const Dungeon *dungeon = dungeon_ground(scene)->dungeon;
    Floor floor = {dungeon->size};
    floor.cells = NEW_ARRAY(bool, (size_t)(floor.size.x * floor.size.y));
    for (int32_t i = 0; i < floor.size.x * floor.size.y; i++) {
        floor.cells[i] = dungeon_is_floor(dungeon, (Cell){i % floor.size.x, i / floor.size.x, 0});
    }
    TCOD_path_t peer =
        TCOD_path_new_using_function(floor.size.x, floor.size.y, step_cost, &floor, (float)M_SQRT2);
    RouteFinder *finder = route_finder_create(scene->ground->spans, ROUTE_GAIT);
    Cell *path = nullptr;
    double seconds[2] = {};
    int wrong[2] = {};
    for (const Scenario *scenario = scenarios; scenario < arrend(scenarios); scenario++) {
        for (int is_peer = 0; is_peer < 2; is_peer++) {
            const double start = clock_seconds();
            const double length = is_peer
                                      ? peer_length(peer, scenario)
                                      : route_find(finder, scenario->start, scenario->goal, &path);
            seconds[is_peer] += clock_seconds() - start;
            wrong[is_peer] += fabs(length - scenario->length) > 0.01;
        }
    }
    printf("%s, %td routes: %.1f ms with %d wrong, libtcod %.1f ms with %d wrong: %.1fx\n", name,
           arrlen(scenarios), 1000 * seconds[0], wrong[0], 1000 * seconds[1], wrong[1],
           seconds[1] / seconds[0]);
    arrfree(path);
    route_finder_destroy(finder);
    TCOD_path_delete(peer);
    free(floor.cells);
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        Source source = {};
        snprintf(source.name, sizeof source.name, "%s", arguments[i]);
        Settings settings;
        Error error;
        Scene *scene = source_resolve(&source, &settings, &error)
                           ? scene_load(&settings, nullptr, &error)
                           : nullptr;
        if (!scene) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        Scenario *scenarios = read_scenarios(arguments[i]);
        race(path_name(arguments[i]), scene, scenarios);
        arrfree(scenarios);
        scene_destroy(scene);
        settings_free(&settings);
    }
    return 0;
}
