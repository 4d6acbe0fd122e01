// What the person has seen, and the map of it around them.
#pragma once

#include "systems/person/panel.h"

// A byte a cell, with a bit for each of its first seven spans and one for all the rest.
typedef struct Sightings {
    Cell size;
    uint8_t *seen; // null until the first look
} Sightings;

void sightings_free(Sightings *sightings);

// Marks what can be seen from an eye, all round. Returns the yaw that looks the farthest.
double sightings_look(Sightings *sightings, SpanMap *spans, Cell span, Point eye);

void sightings_write(const Sightings *sightings, Sink sink);
void sightings_read(Sightings *sightings, Reader *reader);

static inline MapExtent extent_around(Cell cell, int32_t reach) {
    return (MapExtent){{cell.x - reach, cell.y - reach, 0}, 2 * reach + 1, 2 * reach + 1};
}

// Holds what has been seen of the storey that the body is on.
MapExtent sightings_extent(const Sightings *sightings, const Ground *ground, const Body *body);

void minimap_fill(MinimapCell *cells, MapExtent extent, const Sightings *sightings,
                  const Ground *ground, const Body *body);
