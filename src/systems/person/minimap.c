#include "systems/person/minimap.h"

enum { RAYS_A_SIDE = 24 };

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

double sightings_look(Sightings *sightings, SpanMap *spans, Cell span, Point eye) {
    if (!sightings->seen) {
        sightings->seen = NEW_ARRAY(uint8_t, area_of(sightings));
    }
    enum { SECTORS = 24 };
    double room[SECTORS] = {0};
    int rays[SECTORS] = {0};
    // The rays aim at points on a square, which takes no trigonometry: what is seen is state.
    for (int i = 0; i < 4 * RAYS_A_SIDE; i++) {
        const double aside = 2.0 * (i % RAYS_A_SIDE) / RAYS_A_SIDE - 1;
        const double sign = i / RAYS_A_SIDE % 2 ? 1 : -1;
        const double reach = sign * MINIMAP_REACH / sqrt(1 + aside * aside);
        const bool along_x = i < 2 * RAYS_A_SIDE;
        const SpanRay ray = {span,
                             {eye.x, eye.y, eye.z},
                             {reach * (along_x ? 1 : -aside), reach * (along_x ? aside : 1), 0},
                             mark_seen,
                             sightings};
        const long sector =
            (lround(atan2(-ray.along[0], -ray.along[1]) * SECTORS / (2 * M_PI)) + SECTORS) %
            SECTORS;
        room[sector] += spans_cast(spans, &ray);
        rays[sector]++;
    }
    for (int i = 0; i < SECTORS; i++) {
        room[i] *= (double)MINIMAP_REACH / rays[i]; // now the mean, in cells
    }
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
        best = score > best_score ? i : best;
        best_score = fmax(score, best_score);
    }
    return 360.0 * best / SECTORS;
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

// A secret door is a wall until it is found.
static void add_dungeon_detail(const Scene *scene, Cell span, MinimapCell *shown) {
    const Dungeon *dungeon = scene->ground.shown.dungeon;
    const Cell cell = scene_dungeon_cell(scene, span);
    const DungeonCell here = dungeon_get(dungeon, cell);
    shown->ground = here.prop == PROP_WAY_UP        ? MINIMAP_WAY_UP
                    : here.prop == PROP_WAY_DOWN    ? MINIMAP_WAY_DOWN
                    : here.ground == GROUND_STAIR   ? MINIMAP_STAIRS
                    : here.ground == GROUND_SHALLOW ? MINIMAP_WATER
                                                    : MINIMAP_FLOOR;
    shown->key = (uint8_t)(here.prop >= PROP_KEY ? here.prop - PROP_KEY + 1 : 0);
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        if (edge_is_shut(edge) && !edge_looks_like_wall(edge, true)) {
            shown->doors |= (uint8_t)(1 << side);
            shown->locks[side] = (uint8_t)edge_key(edge);
        }
    }
}

static MinimapCell map_column(const Sightings *sightings, const Scene *scene, const Body *body,
                              Cell span) {
    SpanMap *spans = scene->ground.spans;
    const SpanList column = spans_at(spans, span.x, span.y);
    const int32_t feet = (int32_t)(body->position[2] * SPAN_UNIT);
    span.z = spans_find(column, feet + SPAN_UNIT / 2);
    if (span.z < 0 || !(*byte_of(sightings, span) & bit_of(span))) {
        return (MinimapCell){0};
    }
    const int32_t floor = column.spans[span.z].floor;
    const bool is_overhead = scene->ground.dungeon && floor > feet + 2 * SPAN_UNIT;
    if (is_overhead || scene_hides(scene, (Cell){span.x, span.y, floor})) {
        return (MinimapCell){0};
    }
    MinimapCell shown = {.ground = MINIMAP_FLOOR};
    for (int side = 0; side < lattice_sides(spans_lattice(spans)); side++) {
        Cell next;
        shown.walls |=
            (uint8_t)(!spans_step(spans, span, floor, side, &PERSON_GAIT, &next) << side);
    }
    if (scene->ground.dungeon) {
        add_dungeon_detail(scene, span, &shown);
    } else if (store_material(scene->ground.blocks, (Cell){span.x, span.y, floor / SPAN_UNIT}) ==
               BLOCK_WATER) {
        shown.ground = MINIMAP_WATER;
    }
    return shown;
}

void minimap_fill(const Sightings *sightings, const Scene *scene, const Body *body,
                  WalkStatus *status) {
    status->lattice = spans_lattice(scene->ground.spans);
    status->middle = body->span;
    for (int y = 0; y < MINIMAP_SIDE; y++) {
        for (int x = 0; x < MINIMAP_SIDE; x++) {
            const Cell column = {body->span.x + x - MINIMAP_REACH, body->span.y + y - MINIMAP_REACH,
                                 0};
            status->minimap[y][x] = map_column(sightings, scene, body, column);
        }
    }
}
