// Shortest routes over spans. On squares a route also moves diagonally, at a cost of √2, where both
// ways round the corner are open. Ties break the same way on every machine.
#pragma once

#include "grid/span_walk.h"

typedef struct RouteFinder RouteFinder;

// Borrows the map. A finder keeps its storage from one search to the next.
RouteFinder *route_finder_create(SpanMap *map, Gait gait);
void route_finder_destroy(RouteFinder *finder);

// Returns the length in cells, or -1 if there is no way. If `path` is not null, that stb_ds array
// gets the spans from start to goal.
double route_find(RouteFinder *finder, Cell start, Cell goal, Cell **path);

// Finds the distance to every span that can be reached, for `route_distance`. Returns the greatest.
double route_flood(RouteFinder *finder, Cell start);

// A search that may be cut short, or may have no goal.
typedef struct RouteSearch {
    Cell start;
    Cell goal;     // an x of -1 for none
    int64_t limit; // of spans to visit
    // Sees each span in the order of the search, and ends it by returning true. May be null.
    bool (*visit)(void *context, Cell span);
    void *context;
} RouteSearch;

// Returns how many spans it visited.
int64_t route_search(RouteFinder *finder, const RouteSearch *search);
// The spans from the start of the last search to one that it visited, into an stb_ds array.
void route_trace(const RouteFinder *finder, Cell end, Cell **path);
void route_finder_set_gait(RouteFinder *finder, Gait gait);

// -1 for a span that the last search did not reach.
double route_distance(const RouteFinder *finder, Cell span);
