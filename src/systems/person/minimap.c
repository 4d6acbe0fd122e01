#include "systems/person/minimap.h"

enum { RAYS_A_SIDE = 24, SECTORS = 24 };

static size_t area_of(const Sightings *sightings) {
    return (size_t)sightings->size.x * (size_t)sightings->size.y;
}

static uint8_t *byte_of(const Sightings *sightings, Cell span) {
    return &sightings->seen[(size_t)span.y * (size_t)sightings->size.x + (size_t)span.x];
}

static uint8_t bit_of(Cell span) {
    return (uint8_t)(1 << MIN(span.z, 7));
}

void sightings_free(Sightings *sightings) {
    free(sightings->seen);
    sightings->seen = nullptr;
}

static void mark_seen(void *sightings, Cell span) {
    *byte_of(sightings, span) |= bit_of(span);
}

// `room` is how far one sees in each sector, in cells.
static double most_open_yaw(const double room[SECTORS]) {
    int best = 0;
    double best_score = 0;
    for (int i = 0; i < SECTORS; i++) {
        // A wide view beats a long glimpse past a corner, but a narrow passage is looked straight
        // along.
        const bool is_passage = i % (SECTORS / 4) == 0 && room[i] > 1.2 &&
                                room[(i + 3) % SECTORS] < 2.5 &&
                                room[(i + SECTORS - 3) % SECTORS] < 2.5;
        const double score = 1.5 * room[i] + room[(i + 1) % SECTORS] +
                             room[(i + SECTORS - 1) % SECTORS] + (is_passage ? 5 : 0);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return 360.0 * best / SECTORS;
}

// The rays aim at points on a square, which takes no trigonometry: what is seen is state.
double sightings_look(Sightings *sightings, SpanMap *spans, Cell span, Point eye) {
    static const Point FACES[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}};
    if (!sightings->seen) {
        sightings->seen = NEW_ARRAY(uint8_t, area_of(sightings));
    }
    double room[SECTORS] = {};
    int rays[SECTORS] = {};
    for (const Point *face = FACES; face < FACES + COUNT_OF(FACES); face++) {
        for (int i = 0; i < RAYS_A_SIDE; i++) {
            const double aside = 2.0 * i / RAYS_A_SIDE - 1;
            const double reach = MINIMAP_REACH / sqrt(1 + aside * aside);
            const SpanRay ray = {
                span,
                {eye.x, eye.y, eye.z},
                {reach * (face->x - aside * face->y), reach * (face->y + aside * face->x), 0},
                mark_seen,
                sightings};
            const double turns = atan2(-ray.along[0], -ray.along[1]) * SECTORS / (2 * M_PI);
            const long sector = (lround(turns) + SECTORS) % SECTORS;
            room[sector] += spans_cast(spans, &ray);
            rays[sector]++;
        }
    }
    for (int i = 0; i < SECTORS; i++) {
        room[i] *= (double)MINIMAP_REACH / rays[i];
    }
    return most_open_yaw(room);
}

void sightings_write(const Sightings *sightings, Sink sink) {
    if (sightings->seen) {
        sink_bytes(sink, sightings->seen, area_of(sightings));
    }
}

void sightings_read(Sightings *sightings, Reader *reader) {
    sightings->seen = memory_resize(sightings->seen, area_of(sightings));
    reader_bytes(reader, sightings->seen, area_of(sightings));
}

// The span of a column that a map shows; its z is -1 if it shows none.
static Cell mapped_span(const Sightings *sightings, const Ground *ground, const Body *body,
                        Cell span) {
    const SpanList column = spans_at(ground->spans, span.x, span.y);
    const int32_t feet = (int32_t)(body->position[2] * SPAN_UNIT);
    span.z = spans_find(column, feet + SPAN_UNIT / 2);
    if (span.z < 0 || !(*byte_of(sightings, span) & bit_of(span))) {
        return NO_SPAN;
    }
    const int32_t floor = column.spans[span.z].floor;
    const bool is_overhead = ground->has_rooms && floor > feet + 2 * SPAN_UNIT;
    return is_overhead || ground_hides(ground, (Cell){span.x, span.y, floor}) ? NO_SPAN : span;
}

MapExtent sightings_extent(const Sightings *sightings, const Ground *ground, const Body *body) {
    const Cell middle = {body->span.x, body->span.y, 0};
    Cell low = middle;
    Cell high = middle;
    for (int32_t y = middle.y - WHOLE_MAP_REACH; y <= middle.y + WHOLE_MAP_REACH; y++) {
        for (int32_t x = middle.x - WHOLE_MAP_REACH; x <= middle.x + WHOLE_MAP_REACH; x++) {
            const Cell column = {x, y, 0};
            if (cell_within(column, sightings->size) && *byte_of(sightings, column) &&
                mapped_span(sightings, ground, body, column).z >= 0) {
                low = cell_min(low, column);
                high = cell_max(high, column);
            }
        }
    }
    return (MapExtent){low, high.x - low.x + 1, high.y - low.y + 1};
}

// Furniture is shown by its colour, and not as walls.
static bool is_wall(SpanMap *spans, Cell span, int side) {
    const Span *own = spans_get(spans, span);
    Cell next = lattice_neighbour(spans_lattice(spans), span, side);
    const SpanList beside = spans_at(spans, next.x, next.y);
    const int index = spans_find(beside, own->floor);
    if (index >= 0 && beside.spans[index].is_blocked && beside.spans[index].floor < own->ceiling) {
        return own->walls >> side & 1;
    }
    return !spans_step(spans, span, own->floor, side, &PERSON_GAIT, &next);
}

static MinimapCell map_column(const Sightings *sightings, const Ground *ground, const Body *body,
                              Cell column) {
    SpanMap *spans = ground->spans;
    const Cell span = mapped_span(sightings, ground, body, column);
    if (span.z < 0) {
        return (MinimapCell){};
    }
    MinimapCell shown = {};
    for (int side = 0; side < lattice_sides(spans_lattice(spans)); side++) {
        shown.walls |= (uint8_t)(is_wall(spans, span, side) << side);
    }
    ground->calls->mark(ground->state, span, &shown.mark);
    return shown;
}

void minimap_fill(MinimapCell *cells, MapExtent extent, const Sightings *sightings,
                  const Ground *ground, const Body *body) {
    for (int32_t y = 0; y < extent.height; y++) {
        for (int32_t x = 0; x < extent.width; x++) {
            const Cell column = {extent.first.x + x, extent.first.y + y, 0};
            cells[y * extent.width + x] = map_column(sightings, ground, body, column);
        }
    }
}
