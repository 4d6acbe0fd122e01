// The route's settings and what has been found, shared by the files of this folder. It has no state
// of its own to store.
#pragma once

#include "scene/system.h"

extern const System ROUTE_SYSTEM;

typedef struct RouteOptions {
    bool show;
    double from[3], to[3];
} RouteOptions;

static inline RouteOptions *route_options(const Settings *settings) {
    return settings_part(settings, &ROUTE_SYSTEM);
}

typedef struct Way {
    uint64_t found_for; // a stamp
    double length;      // negative if there is none
    Cell *path;
} Way;

typedef struct Route {
    Scene *scene;
    const Ground *ground;
    RouteOptions *options;
    Way whole, for_players; // the second over what they are shown
    bool awaits_end;        // its start has been clicked
    Palette palette;
    uint64_t drawn_for;
    Mesh **meshes;
} Route;

// system.c
const Way *route_way_shown(Route *route);

// draw.c
void route_palette_init(Palette *palette);
void route_forget_meshes(Route *route);
void route_draw(void *state, const Drawing *drawing);
