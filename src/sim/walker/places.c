// Where walkers appear, and where they choose to go.
#include "sim/walker/parts.h"

enum { TRIES = 200, CHOOSY_TRIES = 40, BEST_MERIT = 7, ENTRANCE_CLEARANCE = 4 };

static bool has_footing(const Walkers *walkers, const Gait *gait, Cell span) {
    const Span *gap = spans_get(walkers->ground.spans, span);
    return (int64_t)gap->ceiling - gap->floor >= gait->height && !gap->is_cluttered &&
           !is_too_deep(walkers, span);
}

static bool is_birthplace(const Walkers *walkers, const Gait *gait, Cell span) {
    return spans_exists(walkers->ground.spans, span) && has_footing(walkers, gait, span) &&
           walkers->ground.is_open(walkers->ground.context, span);
}

// Not on a pinnacle or the top of a wall, nor in a passage.
static bool is_roomy(SpanMap *spans, const Gait *gait, Cell span) {
    int ways = 0;
    for (int side = 0; side < lattice_sides(spans_lattice(spans)); side++) {
        Cell beside;
        ways += spans_step(spans, span, spans_get(spans, span)->floor, side, gait, &beside);
    }
    return ways >= lattice_sides(spans_lattice(spans)) - 1;
}

static bool is_clear_of_entrance(const WalkerGround *ground, Cell span) {
    return !ground->has_entrance || MAX(abs(span.x - ground->entrance.x),
                                        abs(span.y - ground->entrance.y)) > ENTRANCE_CLEARANCE;
}

static Cell *list_birthplaces(const Walkers *walkers, const Gait *gait) {
    SpanMap *spans = walkers->ground.spans;
    Cell *places = nullptr;
    for (int32_t y = 0; y < spans_size(spans).y; y++) {
        for (int32_t x = 0; x < spans_size(spans).x; x++) {
            for (Cell span = {x, y, 0}; span.z < spans_at(spans, x, y).count; span.z++) {
                if (is_birthplace(walkers, gait, span)) {
                    arrput(places, span);
                }
            }
        }
    }
    return places;
}

typedef struct Nursery {
    const Walkers *walkers;
    Gait gait;
    Cell *listed; // every place there is, once guessing has failed
    struct Taken {
        Cell key;
    } *taken;
} Nursery;

static Cell guess(const Nursery *nursery, Random *random) {
    if (nursery->listed) {
        return nursery->listed[random_below(random, (int32_t)arrlen(nursery->listed))];
    }
    SpanMap *spans = nursery->walkers->ground.spans;
    Cell span;
    span.x = random_below(random, spans_size(spans).x);
    span.y = random_below(random, spans_size(spans).y);
    span.z = random_below(random, spans_at(spans, span.x, span.y).count);
    return span;
}

// Guessing spares a large ground from having all its spans built. The z is -1 for no place.
static Cell find_birthplace(Nursery *nursery, Random random) {
    Cell best = {0, 0, -1};
    int best_merit = -1;
    for (int i = 0; i < (best_merit < 0 ? TRIES : CHOOSY_TRIES) && best_merit < BEST_MERIT; i++) {
        const Cell span = guess(nursery, &random);
        if (is_birthplace(nursery->walkers, &nursery->gait, span)) {
            const int merit = 4 * (hmgeti(nursery->taken, span) < 0) +
                              2 * is_clear_of_entrance(&nursery->walkers->ground, span) +
                              is_roomy(nursery->walkers->ground.spans, &nursery->gait, span);
            if (merit > best_merit) {
                best = span;
            }
            best_merit = MAX(merit, best_merit);
        }
    }
    if (best.z >= 0 || nursery->listed) {
        return best;
    }
    nursery->listed = list_birthplaces(nursery->walkers, &nursery->gait);
    return nursery->listed ? find_birthplace(nursery, random) : best;
}

// Neighbours on the ground are then neighbours in memory.
static int by_place(const void *a, const void *b) {
    const Cell *p = a;
    const Cell *q = b;
    const int32_t gaps[] = {(p->y >> SPAN_CHUNK_BITS) - (q->y >> SPAN_CHUNK_BITS), p->x - q->x,
                            p->y - q->y, p->z - q->z};
    return gaps[0] ? gaps[0] : gaps[1] ? gaps[1] : gaps[2] ? gaps[2] : gaps[3];
}

bool places_populate(Walkers *walkers) {
    Nursery nursery = {walkers, walker_gait(walkers, &(Walker){.brain = BRAIN_NAVIGATE})};
    Cell *places = NEW_ARRAY(Cell, (size_t)walkers->count);
    bool has_room = true;
    for (int32_t i = 0; has_room && i < walkers->count; i++) {
        places[i] = find_birthplace(&nursery, random_at(walkers->random, i, -1));
        hmputs(nursery.taken, (struct Taken){places[i]});
        has_room = places[i].z >= 0;
    }
    qsort(places, (size_t)walkers->count, sizeof *places, by_place);
    for (int32_t i = 0; has_room && i < walkers->count; i++) {
        Walker *walker = &walkers->all[i];
        Random random = random_at(walkers->random, i, -2);
        walker->heading = (random_below(&random, 1024) - 512) / 1024.0;
        walker->body = body_standing_in(walkers->ground.spans, places[i]);

        for (int axis = 0; axis < 3; axis++) {
            walker->home[axis] = walker->destination[axis] = walker->body.position[axis];
        }
    }
    free(places);
    hmfree(nursery.taken);
    arrfree(nursery.listed);
    return has_room;
}

static double random_share(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

bool places_pick(const Walkers *walkers, const Walker *walker, double point[3], Cell *span) {
    SpanMap *spans = walkers->ground.spans;
    const double range = walkers->settings->range;
    Random random = walker_random(walkers, walker);
    const double distance = range * sqrt(random_share(&random));
    const double angle = random_share(&random);
    point[0] = walker->home[0] + distance * turns_cosine(angle);
    point[1] = walker->home[1] + distance * turns_sine(angle);
    // Of several floors, feelers take the one nearest home. Only a route leads to another storey.
    const double height =
        walker->home[2] +
        (walker->brain == BRAIN_NAVIGATE ? (random_share(&random) - 0.5) * range / 2 : 0);
    const Gait gait = walker_gait(walkers, walker);
    Cell cell = lattice_cell_at(spans_lattice(spans), point[0], point[1]);
    point[2] = INFINITY;
    for (; cell.z < spans_at(spans, cell.x, cell.y).count; cell.z++) {
        if (has_footing(walkers, &gait, cell) &&
            fabs(spans_floor(spans, cell) - height) < fabs(point[2] - height)) {
            point[2] = spans_floor(spans, cell);
            *span = cell;
        }
    }
    return isfinite(point[2]);
}
