// Snaps shapes to a map's grid. Points count in cells.
//
// A line lies on each edge whose two cells have their middles on its two sides. So whatever a
// closed outline shuts in stays shut in, however it wanders between the grid's lines.
#pragma once

#include "format/map/map.h"
#include "view/box.h"

// Its work is counted, since a small file could otherwise ask for hours of it.
typedef struct Snapper {
    Dungeon *dungeon;
    int64_t work;
} Snapper;

// Books that many cells of work, and tells whether it is still within the limit.
bool snapper_may_work(Snapper *snapper, int64_t cells);

// Returns how many edges it set.
int64_t snap_line(Snapper *snapper, Point from, Point to, Edge edge);
// The same for a door, which is not lost for being short.
void snap_door(Snapper *snapper, Point from, Point to, Edge edge);
// Turns to rock each cell whose middle is inside.
void snap_solid(Snapper *snapper, const Point *corners, size_t count);

// It fails if the work passed the limit, and was left undone.
bool snapper_check(const Snapper *snapper, Error *error);

// Clears the edges that no floor touches, and raises the walls between floor and rock.
void map_enclose(Dungeon *dungeon);

// Numbers the pieces of floor that walls and doors part. Returns each cell's number by
// `dungeon_index`, which the caller frees. Number 0 is for all that is not floor, and is counted
// too.
uint32_t *map_number_regions(const Dungeon *dungeon, uint32_t *count);

double polygon_area(const Point *corners, size_t count);
Box polygon_bounds(const Point *corners, size_t count);
