// Shortest routes over spans. On squares a route also moves diagonally, at a cost of √2, where both
// ways round the corner are open. Ties break the same way on every machine.
#pragma once

#include "grid/span_walk.h"

typedef struct RouteFinder RouteFinder;

// Borrows the map. A finder keeps its storage from one search to the next.
RouteFinder *route_finder_create(SpanMap *map, Gait gait);
void route_finder_destroy(RouteFinder *finder);

// Returns the length in cells, or -1 if there is no way. If `path` is not NULL, that stb_ds array
// gets the spans from start to goal.
double route_find(RouteFinder *finder, Cell start, Cell goal, Cell **path);

// Finds the distance to every span that can be reached, for `route_distance`. Returns the greatest.
double route_flood(RouteFinder *finder, Cell start);

// -1 for a span that the last search did not reach.
double route_distance(const RouteFinder *finder, Cell span);
