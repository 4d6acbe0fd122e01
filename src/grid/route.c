// A* with a ring of buckets for its queue. A bucket is not sorted, so a span may now and then be
// reached again more cheaply, and the goal's whole bucket is finished before the search ends.
#include "grid/route.h"

#include <string.h>

#include "base/memory.h"

// Costs are integers, so that equal routes tie exactly. Their ratio is √2 to nine places.
enum { STRAIGHT = 33461, DIAGONAL = 47321 };
enum { BUCKET_BITS = 9, BUCKETS = 256, MOVES = 8, EPOCH_BITS = 10 };
static_assert(2 * DIAGONAL >> BUCKET_BITS < BUCKETS - 1,
              "no step raises an estimate past the ring");

typedef struct Place {
    int16_t x, y, z;
} Place;

typedef struct Node {
    uint64_t cost : 44;
    uint64_t is_closed : 1;
    // Where every move keeps the span's index, they are remembered until the epoch ends.
    uint64_t moves : MOVES;
    uint64_t epoch : EPOCH_BITS;
    Place parent;
    uint16_t search; // which search the cost and the parent belong to
} Node;

typedef struct Entry {
    int32_t id;
    Place place;
} Entry;

struct RouteFinder {
    SpanMap *map;
    Gait gait;
    uint64_t map_revision;
    uint16_t search, epoch;
    Node *nodes; // by span id
    size_t node_count;
    Entry *buckets[BUCKETS]; // stb_ds arrays
    int64_t waiting;
    Cell goal; // x is -1 for none
    int64_t greatest_cost;
};

RouteFinder *route_finder_create(SpanMap *map, Gait gait) {
    RouteFinder *finder = NEW(RouteFinder);
    *finder =
        (RouteFinder){map, gait, map->revision, .epoch = 1, .nodes = NEW(Node), .node_count = 1};
    return finder;
}

void route_finder_destroy(RouteFinder *finder) {
    for (int i = 0; finder && i < BUCKETS; i++) {
        arrfree(finder->buckets[i]);
    }
    free(finder ? finder->nodes : nullptr);
    free(finder);
}

static void forget_nodes(RouteFinder *finder) {
    memset(finder->nodes, 0, finder->node_count * sizeof(Node));
    finder->search = finder->epoch = 1;
}

static void end_epoch(RouteFinder *finder) {
    finder->map_revision = finder->map->revision;
    if (++finder->epoch >> EPOCH_BITS) {
        forget_nodes(finder);
    }
}

void route_finder_set_gait(RouteFinder *finder, Gait gait) {
    const Gait old = finder->gait;
    finder->gait = gait;
    if (gait.height != old.height || gait.climb != old.climb || gait.drop != old.drop ||
        gait.opens_doors != old.opens_doors || gait.minds_furniture != old.minds_furniture) {
        end_epoch(finder);
    }
}

static Place place_of(Cell cell) {
    return (Place){(int16_t)cell.x, (int16_t)cell.y, (int16_t)cell.z};
}

static Cell cell_of(Place place) {
    return (Cell){place.x, place.y, place.z};
}

static int32_t id_of(const RouteFinder *finder, Cell span) {
    return spans_at(finder->map, span.x, span.y).first_id + span.z;
}

static int32_t least_left(Lattice lattice, Cell cell, Cell goal) {
    const int32_t dy = abs(goal.y - cell.y);
    if (goal.x < 0) {
        return 0;
    }
    if (lattice == LATTICE_HEX) {
        const int32_t half_cells = abs(2 * (goal.x - cell.x) + (goal.y & 1) - (cell.y & 1));
        return STRAIGHT * (dy + MAX(half_cells - dy, 0) / 2);
    }
    const int32_t dx = abs(goal.x - cell.x);
    return STRAIGHT * abs(dx - dy) + DIAGONAL * MIN(dx, dy);
}

static int64_t bucket_of(const RouteFinder *finder, Cell span, int64_t cost) {
    return (cost + least_left(spans_lattice(finder->map), span, finder->goal)) >> BUCKET_BITS;
}

// Spans are built as the search reaches them.
static void make_room(RouteFinder *finder, int32_t id) {
    const size_t count = (size_t)id + (size_t)id / 2 + 1024;
    finder->nodes = memory_resize(finder->nodes, count * sizeof(Node));
    memset(finder->nodes + finder->node_count, 0, (count - finder->node_count) * sizeof(Node));
    finder->node_count = count;
}

ALWAYS_INLINE void offer(RouteFinder *finder, Cell span, int64_t cost, Cell parent) {
    const int32_t id = id_of(finder, span);
    if ((size_t)id >= finder->node_count) {
        make_room(finder, id);
    }
    Node *node = &finder->nodes[id];
    if (node->search != finder->search || cost < (int64_t)node->cost) {
        *node = (Node){(uint64_t)cost & 0xFFFFFFFFFFF,
                       false,
                       node->moves,
                       node->epoch,
                       place_of(parent),
                       finder->search};
        Entry **bucket = &finder->buckets[bucket_of(finder, span, cost) % BUCKETS];
        arrput(*bucket, ((Entry){id, place_of(span)}));
        finder->waiting++;
    }
}

// The moves are a cell's sides and then, on squares, the corner after each.
static inline Cell end_of_move(Lattice lattice, Cell from, int move) {
    const int sides = lattice_sides(lattice);
    const Cell beside = lattice_neighbour(lattice, from, move % sides);
    return move < sides ? beside : lattice_neighbour(lattice, beside, (move + 1) % sides);
}

// Gives the index that each move ends at, and returns a bit for each that can be made.
static unsigned find_moves(const RouteFinder *finder, Cell from, int32_t ends[MOVES]) {
    SpanMap *map = finder->map;
    Gait gait = finder->gait;
    gait.shuns = nullptr; // which may change while the ground does not
    Cell beside[MAX_SIDES];
    unsigned moves = 0;
    for (int side = 0; side < lattice_sides(spans_lattice(map)); side++) {
        moves |=
            (unsigned)spans_step(map, from, spans_get(map, from)->floor, side, &gait, &beside[side])
            << side;
        ends[side] = beside[side].z;
    }
    for (int side = 0; spans_lattice(map) == LATTICE_SQUARE && side < SQUARE_SIDES; side++) {
        const int next = (side + 1) % SQUARE_SIDES;
        Cell ways[2];
        if ((moves >> side & moves >> next & 1) &&
            spans_step(map, beside[side], spans_get(map, beside[side])->floor, next, &gait,
                       &ways[0]) &&
            spans_step(map, beside[next], spans_get(map, beside[next])->floor, side, &gait,
                       &ways[1]) &&
            ways[0].z == ways[1].z) {
            // The corner that it passes belongs to the lowest cell on the right.
            const Cell holders[SQUARE_SIDES] = {beside[next], ways[0], beside[side], from};
            moves |= (unsigned)!(gait.minds_furniture && spans_get(map, holders[side])->has_post)
                     << (SQUARE_SIDES + side);
            ends[SQUARE_SIDES + side] = ways[0].z;
        }
    }
    return moves;
}

ALWAYS_INLINE void expand(RouteFinder *finder, Lattice lattice, Cell from, Node *node) {
    int32_t ends[MOVES] = {from.z, from.z, from.z, from.z, from.z, from.z, from.z, from.z};
    if (node->epoch != finder->epoch) {
        node->moves = (uint8_t)find_moves(finder, from, ends);
        bool keeps_index = true;
        for (int move = 0; move < MOVES; move++) {
            keeps_index &= !(node->moves >> move & 1) || ends[move] == from.z;
        }
        node->epoch = (keeps_index ? finder->epoch : 0U) & ((1U << EPOCH_BITS) - 1);
    }
    const int64_t cost = node->cost; // offers may move the node
    const Gait *gait = &finder->gait;
    unsigned moves = node->moves;
#pragma GCC unroll 8
    for (int move = 0; move < MOVES; move++) {
        Cell to = end_of_move(lattice, from, move);
        to.z = ends[move];
        const bool is_diagonal = move >= lattice_sides(lattice);
        if (!(moves >> move & 1)) {
            continue;
        }
        if (!gait->shuns || !gait->shuns(gait->context, to)) {
            offer(finder, to, cost + (is_diagonal ? DIAGONAL : STRAIGHT), from);
        } else if (lattice == LATTICE_SQUARE && !is_diagonal) {
            moves &=
                ~(1U << (SQUARE_SIDES + move) | 1U << (SQUARE_SIDES + (move + 3) % SQUARE_SIDES));
        }
    }
}

static void begin_search(RouteFinder *finder, const RouteSearch *search) {
    if (finder->map_revision != finder->map->revision) {
        end_epoch(finder);
    }
    if (++finder->search == 0) {
        forget_nodes(finder);
    }
    for (int i = 0; finder->waiting > 0 && i < BUCKETS; i++) {
        arrclear(finder->buckets[i]);
    }
    finder->waiting = finder->greatest_cost = 0;
    finder->goal = search->goal;
    offer(finder, search->start, 0, search->start);
}

int64_t route_search(RouteFinder *finder, const RouteSearch *search) {
    begin_search(finder, search);
    int64_t visits = 0;
    int64_t shortest = INT64_MAX;
    for (int64_t bucket = bucket_of(finder, search->start, 0);
         finder->waiting > 0 && visits < search->limit;) {
        Entry **entries = &finder->buckets[bucket % BUCKETS];
        if (arrlen(*entries) == 0) {
            if (++bucket > shortest >> BUCKET_BITS) {
                break;
            }
            continue;
        }
        // The newest goes first, which crosses open ground in a line.
        const Entry entry = arrpop(*entries);
        const Cell span = cell_of(entry.place);
        Node *node = &finder->nodes[entry.id];
        finder->waiting--;
        if (node->is_closed ||
            (shortest < INT64_MAX &&
             (int64_t)node->cost + least_left(spans_lattice(finder->map), span, search->goal) >=
                 shortest)) {
            continue;
        }
        node->is_closed = true;
        finder->greatest_cost = MAX(finder->greatest_cost, (int64_t)node->cost);
        visits++;
        if (search->visit && search->visit(search->context, span)) {
            break;
        }
        if (cell_equal(span, search->goal)) {
            shortest = node->cost;
        } else if (spans_lattice(finder->map) == LATTICE_HEX) { // each gets a copy of the code
            expand(finder, LATTICE_HEX, span, node);
        } else {
            expand(finder, LATTICE_SQUARE, span, node);
        }
    }
    return visits;
}

double route_distance(const RouteFinder *finder, Cell span) {
    const size_t id = (size_t)id_of(finder, span);
    return id < finder->node_count && finder->nodes[id].search == finder->search
               ? (double)(int64_t)finder->nodes[id].cost / STRAIGHT
               : -1;
}

void route_trace(const RouteFinder *finder, Cell end, Cell **path) {
    arrclear(*path);
    do { // the start is its own parent
        arrput(*path, end);
        end = cell_of(finder->nodes[id_of(finder, end)].parent);
    } while (!cell_equal(end, arrlast(*path)));
    for (ptrdiff_t i = 0, j = arrlen(*path) - 1; i < j; i++, j--) {
        const Cell swapped = (*path)[i];
        (*path)[i] = (*path)[j];
        (*path)[j] = swapped;
    }
}

double route_find(RouteFinder *finder, Cell start, Cell goal, Cell **path) {
    route_search(finder, &(RouteSearch){start, goal, INT64_MAX});
    const double length = route_distance(finder, goal);
    if (path && length >= 0) {
        route_trace(finder, goal, path);
    } else if (path) {
        arrclear(*path);
    }
    return length;
}

double route_flood(RouteFinder *finder, Cell start) {
    route_search(finder, &(RouteSearch){start, {-1, -1, -1}, INT64_MAX});
    return (double)finder->greatest_cost / STRAIGHT;
}
