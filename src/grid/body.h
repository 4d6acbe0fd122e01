// A round body on any ground: it slides along walls, climbs what it can, and falls. Its centre
// changes cell only by a step that its gait allows, so at no speed can it pass through a wall.
#pragma once

#include "base/stream.h"
#include "grid/span_walk.h"

// Wide enough to keep clear of a wall's thickness and a pillar's corner.
constexpr double BODY_RADIUS = 0.33;
// And narrow enough to pass through one side of a hexagon.
constexpr double BODY_RADIUS_ON_HEXAGONS = 0.26;

typedef struct Body {
    Cell span;
    double position[3]; // of its feet
    double fall_speed;
} Body;

// In the middle of a span.
Body body_standing_in(SpanMap *map, Cell span);

void body_move(Body *body, SpanMap *map, const Gait *gait, double dx, double dy);
void body_fall(Body *body, SpanMap *map, double seconds);

// If it stands in that column, carries the body over into the span that replaced its own or, if
// none did, to the nearest.
void body_follow_edit(Body *body, SpanMap *map, const ColumnEdit *edit);

void body_write(const Body *body, Sink sink);

// Marks the reader as failed if the body is not in a span of this map.
Body body_read(SpanMap *map, Reader *reader);
