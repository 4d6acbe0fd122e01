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
    sightings->seen = NULL;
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
    double room[SECTORS] = {0};
    int rays[SECTORS] = {0};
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

static MinimapCell map_column(const Sightings *sightings, const Ground *ground, const Body *body,
                              Cell span) {
    SpanMap *spans = ground->spans;
    const SpanList column = spans_at(spans, span.x, span.y);
    const int32_t feet = (int32_t)(body->position[2] * SPAN_UNIT);
    span.z = spans_find(column, feet + SPAN_UNIT / 2);
    if (span.z < 0 || !(*byte_of(sightings, span) & bit_of(span))) {
        return (MinimapCell){0};
    }
    const int32_t floor = column.spans[span.z].floor;
    const bool is_overhead = ground->has_rooms && floor > feet + 2 * SPAN_UNIT;
    if (is_overhead || ground_hides(ground, (Cell){span.x, span.y, floor})) {
        return (MinimapCell){0};
    }
    MinimapCell shown = {0};
    for (int side = 0; side < lattice_sides(spans_lattice(spans)); side++) {
        Cell next;
        shown.walls |=
            (uint8_t)(!spans_step(spans, span, floor, side, &PERSON_GAIT, &next) << side);
    }
    ground->calls->mark(ground->state, span, &shown.mark);
    return shown;
}

void minimap_fill(Minimap *minimap, const Sightings *sightings, const Ground *ground,
                  const Body *body) {
    minimap->lattice = spans_lattice(ground->spans);
    minimap->middle = body->span;
    for (int y = 0; y < MINIMAP_SIDE; y++) {
        for (int x = 0; x < MINIMAP_SIDE; x++) {
            const Cell column = {body->span.x + x - MINIMAP_REACH, body->span.y + y - MINIMAP_REACH,
                                 0};
            minimap->cells[y][x] = map_column(sightings, ground, body, column);
        }
    }
}
