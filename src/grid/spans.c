#include "grid/spans.h"

#include <string.h>

#include "base/memory.h"

enum { SIDE = 1 << SPAN_CHUNK_BITS, CELLS = SIDE * SIDE };

// The ids of one chunk. They outlive it, so that building it again takes no new ones.
typedef struct IdRange {
    int32_t first, count;
} IdRange;

SpanMap *spans_create(Lattice lattice, int32_t width, int32_t depth, SpanColumn *column,
                      const void *ground) {
    SpanMap *map = NEW(SpanMap);
    *map = (SpanMap){.lattice = lattice, .size = {width, depth, 1}, .column = column};
    map->ground = ground;
    map->chunks_across = (width + SIDE - 1) / SIDE;
    map->chunk_count = (size_t)map->chunks_across * (size_t)((depth + SIDE - 1) / SIDE);
    map->chunks = NEW_ARRAY(SpanChunk * _Atomic, map->chunk_count);
    map->ids = NEW_ARRAY(IdRange, map->chunk_count);
    return map;
}

static void destroy_chunk(SpanChunk *chunk) {
    if (chunk) {
        arrfree(chunk->spans);
        free(chunk);
    }
}

void spans_forget(SpanMap *map) {
    map->revision++;
    for (size_t i = 0; i < map->chunk_count; i++) {
        destroy_chunk(map->chunks[i]);
        map->chunks[i] = nullptr;
    }
}

void spans_destroy(SpanMap *map) {
    if (map) {
        spans_forget(map);
        free(map->chunks);
        free(map->ids);
        free(map);
    }
}

static SpanChunk *build_chunk(const SpanMap *map, int32_t left, int32_t top) {
    SpanChunk *chunk = NEW(SpanChunk);
    arrsetcap(chunk->spans, 1);
    Span column[SPANS_PER_CELL_MAX];
    for (int32_t i = 0; i < CELLS; i++) {
        const Cell cell = {left + i % SIDE, top + i / SIDE, 0};
        const int count =
            cell_within(cell, map->size) ? map->column(map->ground, cell.x, cell.y, column) : 0;
        for (int j = 0; j < count; j++) {
            arrput(chunk->spans, column[j]);
        }
        chunk->first[i + 1] = chunk->first[i] + count;
    }
    return chunk;
}

static void number_spans(SpanMap *map, size_t index, SpanChunk *chunk) {
    IdRange *ids = &map->ids[index];
    const int32_t count = chunk->first[CELLS];
    if (count > ids->count) {
        *ids = (IdRange){map->id_count, ids->count ? 2 * count : count};
        map->id_count += ids->count;
    }
    chunk->first_id = ids->first;
}

const SpanChunk *spans_build(SpanMap *map, int32_t x, int32_t y) {
    const size_t index = spans_chunk_index(map, x, y);
#pragma omp critical(spans_build)
    if (!map->chunks[index]) {
        SpanChunk *chunk = build_chunk(map, x & ~(SIDE - 1), y & ~(SIDE - 1));
        number_spans(map, index, chunk);
        map->chunks[index] = chunk;
    }
    return map->chunks[index];
}

int spans_find(SpanList list, int32_t height) {
    for (int i = 0; i < list.count; i++) {
        if (height < list.spans[i].ceiling) {
            return i;
        }
    }
    return -1;
}

static int64_t overlap(const Span *a, const Span *b) {
    return (int64_t)MIN(a->ceiling, b->ceiling) - MAX(a->floor, b->floor);
}

void spans_links(SpanMap *map, Cell span, SpanLink **links) {
    const SpanList own = spans_at(map, span.x, span.y);
    assert(span.z >= 0 && span.z < own.count);
    const Span *from = &own.spans[span.z];
    for (int side = 0; side < lattice_sides(map->lattice); side++) {
        const Cell next = lattice_neighbour(map->lattice, span, side);
        const SpanList list = spans_at(map, next.x, next.y);
        const int back = lattice_opposite(map->lattice, side);
        for (int i = 0; i < list.count; i++) {
            const Span *to = &list.spans[i];
            if (overlap(from, to) <= 0) {
                continue;
            }
            const bool wall = (from->walls >> side | to->walls >> back) & 1;
            const bool door = (from->doors >> side | to->doors >> back) & 1;
            const SpanLink link = {{next.x, next.y, i},
                                   wall   ? PASSAGE_WALL
                                   : door ? PASSAGE_DOOR
                                          : PASSAGE_OPEN,
                                   side};
            arrput(*links, link);
        }
    }
}

static int successor(const Span *old, SpanList now) {
    int best = spans_find(now, old->floor);
    for (int i = best + 1; best >= 0 && i < now.count; i++) {
        if (overlap(old, &now.spans[i]) > MAX(overlap(old, &now.spans[best]), 0)) {
            best = i;
        }
    }
    return best;
}

void spans_refresh(SpanMap *map, ColumnEdit *edit) {
    const int32_t x = edit->x;
    const int32_t y = edit->y;
    map->revision++;
    assert(cell_within((Cell){x, y, 0}, map->size));
    SpanChunk *chunk = map->chunks[spans_chunk_index(map, x, y)];
    if (!chunk) { // nothing can stand in a chunk that was never built
        return;
    }
    Span before[SPANS_PER_CELL_MAX];
    Span now[SPANS_PER_CELL_MAX];
    const SpanList old = spans_at(map, x, y);
    const int count = map->column(map->ground, x, y, now);
    const size_t start = (size_t)(old.spans - chunk->spans);
    memcpy(before, old.spans, (size_t)old.count * sizeof(Span));
    const size_t after = (size_t)chunk->first[CELLS] - start - (size_t)old.count;
    arrsetcap(chunk->spans, start + (size_t)count + after + 1);
    memmove(chunk->spans + start + count, chunk->spans + start + old.count, after * sizeof(Span));
    arrsetlen(chunk->spans, start + (size_t)count + after);
    memcpy(chunk->spans + start, now, (size_t)count * sizeof(Span));
    for (int32_t i = spans_cell_index(x, y) + 1; i <= CELLS; i++) {
        chunk->first[i] += count - old.count;
    }
    number_spans(map, spans_chunk_index(map, x, y), chunk);
    for (int i = 0; i < old.count; i++) {
        edit->successors[i] = (int16_t)successor(&before[i], spans_at(map, x, y));
    }
}

// Marks a span as reached; false if it was already.
static bool reach(SpanMap *map, bool *reached, Cell span) {
    bool *mark = &reached[spans_at(map, span.x, span.y).first_id + span.z];
    const bool is_new = !*mark;
    *mark = true;
    return is_new;
}

static void flood(SpanMap *map, bool *reached, Cell start) {
    Cell *pending = nullptr;
    SpanLink *links = nullptr;
    arrput(pending, start);
    while (arrlen(pending) > 0) {
        arrclear(links);
        spans_links(map, arrpop(pending), &links);
        for (ptrdiff_t i = 0; i < arrlen(links); i++) {
            if (links[i].passage != PASSAGE_WALL && reach(map, reached, links[i].to)) {
                arrput(pending, links[i].to);
            }
        }
    }
    arrfree(links);
    arrfree(pending);
}

int64_t spans_count_regions(SpanMap *map) {
    for (int32_t y = 0; y < map->size.y; y += SIDE) { // so that every span has its id
        for (int32_t x = 0; x < map->size.x; x += SIDE) {
            spans_at(map, x, y);
        }
    }
    bool *reached = NEW_ARRAY(bool, (size_t)map->id_count);
    int64_t regions = 0;
    for (int32_t y = 0; y < map->size.y; y++) {
        for (int32_t x = 0; x < map->size.x; x++) {
            for (int i = 0; i < spans_at(map, x, y).count; i++) {
                if (reach(map, reached, (Cell){x, y, i})) {
                    regions++;
                    flood(map, reached, (Cell){x, y, i});
                }
            }
        }
    }
    free(reached);
    return regions;
}
