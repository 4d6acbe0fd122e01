#include "grid/route.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

// Costs are integers, so that equal routes tie exactly. Their ratio is √2 to nine places.
enum { STRAIGHT = 33461, DIAGONAL = 47321 };

typedef struct Place {
    int16_t x, y, z;
} Place;

typedef struct Node {
    int64_t cost;
    Place parent;
    uint16_t search; // which search the rest belongs to
} Node;

typedef struct Entry {
    int64_t estimate; // cost so far, plus the least that is left
    int32_t left;
    int32_t id;
    Place place;
} Entry;

struct RouteFinder {
    SpanMap *map;
    Lattice lattice;
    Gait gait;
    Node *nodes; // by span id
    size_t node_count;
    uint16_t search;
    Entry *heap;
    Cell goal; // x is -1 for none
};

RouteFinder *route_finder_create(SpanMap *map, Gait gait) {
    RouteFinder *finder = NEW(RouteFinder);
    *finder = (RouteFinder){.map = map, .lattice = spans_lattice(map), .gait = gait};
    return finder;
}

void route_finder_destroy(RouteFinder *finder) {
    if (finder) {
        free(finder->nodes);
        arrfree(finder->heap);
        free(finder);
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

// Of equal estimates the one nearest the goal goes first, which crosses open ground in a line.
static bool goes_first(const Entry *a, const Entry *b) {
    return a->estimate != b->estimate ? a->estimate < b->estimate : a->left < b->left;
}

static void heap_push(RouteFinder *finder, Entry entry) {
    ptrdiff_t at = arrlen(finder->heap);
    arrput(finder->heap, entry);
    for (; at > 0 && goes_first(&entry, &finder->heap[(at - 1) / 2]); at = (at - 1) / 2) {
        finder->heap[at] = finder->heap[(at - 1) / 2];
    }
    finder->heap[at] = entry;
}

static Entry heap_pop(RouteFinder *finder) {
    Entry *heap = finder->heap;
    const Entry first = heap[0];
    const Entry last = arrpop(heap);
    const ptrdiff_t count = arrlen(heap);
    ptrdiff_t at = 0;
    for (ptrdiff_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && goes_first(&heap[child + 1], &heap[child]);
        if (!goes_first(&heap[child], &last)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static int32_t least_left(const RouteFinder *finder, Cell cell) {
    const Cell goal = finder->goal;
    if (goal.x < 0) {
        return 0;
    }
    const int32_t dy = abs(goal.y - cell.y);
    if (finder->lattice == LATTICE_HEX) {
        const int32_t half_cells = abs(2 * (goal.x - cell.x) + (goal.y & 1) - (cell.y & 1));
        return STRAIGHT * (dy + MAX(half_cells - dy, 0) / 2);
    }
    const int32_t dx = abs(goal.x - cell.x);
    return STRAIGHT * abs(dx - dy) + DIAGONAL * MIN(dx, dy);
}

static void offer(RouteFinder *finder, Cell span, int32_t id, int64_t cost, Cell parent) {
    if ((size_t)id >= finder->node_count) { // spans are built as the search reaches them
        const size_t count = 2 * (size_t)id + 1024;
        finder->nodes = memory_resize(finder->nodes, count * sizeof(Node));
        memset(finder->nodes + finder->node_count, 0, (count - finder->node_count) * sizeof(Node));
        finder->node_count = count;
    }
    Node *node = &finder->nodes[id];
    if (node->search != finder->search || cost < node->cost) {
        *node = (Node){cost, place_of(parent), finder->search};
        const int32_t left = least_left(finder, span);
        heap_push(finder, (Entry){cost + left, left, id, place_of(span)});
    }
}

static void expand(RouteFinder *finder, Cell from, int64_t cost) {
    const Lattice lattice = finder->lattice;
    const Span *own = spans_get(finder->map, from);
    const Span *beside[MAX_SIDES] = {0};
    for (int side = 0; side < lattice_sides(lattice); side++) {
        Cell to = lattice_neighbour(lattice, from, side);
        const SpanList column = spans_at(finder->map, to.x, to.y);
        to.z = span_step_into(own, own->floor, side, lattice_opposite(lattice, side), column,
                              &finder->gait);
        if (to.z >= 0) {
            beside[side] = &column.spans[to.z];
            offer(finder, to, column.first_id + to.z, cost + STRAIGHT, from);
        }
    }
    for (int side = 0; lattice == LATTICE_SQUARE && side < SQUARE_SIDES; side++) {
        const int next = (side + 1) % SQUARE_SIDES;
        if (!beside[side] || !beside[next]) {
            continue;
        }
        Cell to = lattice_neighbour(lattice, lattice_neighbour(lattice, from, side), next);
        const SpanList column = spans_at(finder->map, to.x, to.y);
        to.z = span_step_into(beside[side], beside[side]->floor, next, next ^ 2, column,
                              &finder->gait);
        if (to.z >= 0 && to.z == span_step_into(beside[next], beside[next]->floor, side, side ^ 2,
                                                column, &finder->gait)) {
            offer(finder, to, column.first_id + to.z, cost + DIAGONAL, from);
        }
    }
}

// Returns the cost of the last span that it settled: the goal, if it got there.
static int64_t search(RouteFinder *finder, Cell start, Cell goal) {
    if (++finder->search == 0) {
        memset(finder->nodes, 0, finder->node_count * sizeof(Node));
        finder->search = 1;
    }
    finder->goal = goal;
    arrclear(finder->heap);
    offer(finder, start, id_of(finder, start), 0, start);
    int64_t cost = 0;
    while (arrlen(finder->heap) > 0) {
        const Entry entry = heap_pop(finder);
        if (entry.estimate - entry.left == finder->nodes[entry.id].cost) {
            cost = entry.estimate - entry.left;
            if (cell_equal(cell_of(entry.place), goal)) {
                break;
            }
            expand(finder, cell_of(entry.place), cost);
        }
    }
    return cost;
}

double route_distance(const RouteFinder *finder, Cell span) {
    const size_t id = (size_t)id_of(finder, span);
    return id < finder->node_count && finder->nodes[id].search == finder->search
               ? (double)finder->nodes[id].cost / STRAIGHT
               : -1;
}

double route_find(RouteFinder *finder, Cell start, Cell goal, Cell **path) {
    search(finder, start, goal);
    const double length = route_distance(finder, goal);
    if (!path) {
        return length;
    }
    arrclear(*path);
    for (Cell at = goal; length >= 0; at = cell_of(finder->nodes[id_of(finder, at)].parent)) {
        arrput(*path, at);
        if (cell_equal(at, start)) {
            break;
        }
    }
    for (ptrdiff_t i = 0, j = arrlen(*path) - 1; i < j; i++, j--) {
        const Cell swapped = (*path)[i];
        (*path)[i] = (*path)[j];
        (*path)[j] = swapped;
    }
    return length;
}

double route_flood(RouteFinder *finder, Cell start) {
    return (double)search(finder, start, (Cell){-1, -1, -1}) / STRAIGHT;
}
