// The three passes of a sub-step, a row at a time. The same source is compiled for 16-byte vectors
// and for AVX2, and gives the same bits on both.
#include "base/memory.h"
#include "sim/water/flow_state.h"

// One row of a run in one layer.
typedef struct Row {
    FlowLayer layer;
    FlowStep step;
    int32_t first, end;
    int32_t ahead[FLOW_WAYS], behind[FLOW_WAYS];
} Row;

ALWAYS_INLINE void push_row(const Row row, int ways, bool is_roofed) {
    const FlowLayer at = row.layer;
    for (int way = 0; way < ways; way++) {
        float *flows = at.flows[way];
        const int32_t ahead = row.ahead[way];
#pragma omp simd
        for (ptrdiff_t i = row.first; i < row.end; i++) {
            const FlowEnd a = {at.head[i], at.floor[i], at.ceiling[i]};
            const FlowEnd b = {at.head[i + ahead], at.floor[i + ahead], at.ceiling[i + ahead]};
            const float flow =
                flow_through(&row.step, a, b,
                             flow_afforded(flows[i], at.share[i], at.share[i + ahead]), is_roofed);
            flows[i] = at.open[i] >> way & 1 ? flow : 0;
        }
    }
}

ALWAYS_INLINE void afford_row(const Row row, int ways) {
    const FlowLayer at = row.layer;
#pragma omp simd
    for (ptrdiff_t i = row.first; i < row.end; i++) {
        int32_t demand = at.crossing[i];
#pragma GCC unroll 3
        for (int way = 0; way < ways; way++) {
            const float out = at.flows[way][i];
            const float in = at.flows[way][i + row.behind[way]];
            demand +=
                flow_demand(&row.step, out) * (out > 0) + flow_demand(&row.step, in) * (in < 0);
        }
        at.share[i] = flow_share(at.volume[i], demand);
    }
}

ALWAYS_INLINE void move_row(const Row row, int ways, bool is_roofed) {
    const FlowLayer at = row.layer;
#pragma omp simd
    for (ptrdiff_t i = row.first; i < row.end; i++) {
        int32_t gain = at.crossing[i];
        int32_t traffic = 0;
#pragma GCC unroll 3
        for (int way = 0; way < ways; way++) {
            const ptrdiff_t before = i + row.behind[way];
            const int32_t out = flow_transfer(&row.step, at.flows[way][i], at.share[i],
                                              at.share[i + row.ahead[way]]);
            const int32_t in =
                flow_transfer(&row.step, at.flows[way][before], at.share[before], at.share[i]);
            gain += in - out;
            traffic |= in | (at.flows[way][i] != 0);
        }
        const int32_t volume = at.volume[i] += gain;
        int32_t head = flow_free_head(at.floor[i], volume, gain);
        if (is_roofed) {
            const int32_t held =
                flow_held(&row.step, at.held[i], at.floor[i] + volume - at.ceiling[i]);
            traffic |= held ^ at.held[i];
            at.held[i] = held;
            head = flow_head(at.floor[i], at.ceiling[i], volume, held, gain);
        }
        at.stirred[i] = traffic | (head ^ at.head[i]);
        at.head[i] = head;
    }
}

ALWAYS_INLINE void pass_row(const Row *row, FlowPass pass, int ways, bool is_roofed) {
    if (pass == PASS_PUSH) {
        push_row(*row, ways, is_roofed);
    } else if (pass == PASS_AFFORD) {
        afford_row(*row, ways);
    } else {
        move_row(*row, ways, is_roofed);
    }
}

// Each combination is a loop of its own.
ALWAYS_INLINE void pass_any_row(const Row *row, FlowPass pass, bool is_hex, bool is_roofed) {
    if (is_hex && is_roofed) {
        pass_row(row, pass, 3, true);
    } else if (is_hex) {
        pass_row(row, pass, 3, false);
    } else if (is_roofed) {
        pass_row(row, pass, 2, true);
    } else {
        pass_row(row, pass, 2, false);
    }
}

#ifdef __x86_64__
[[gnu::target("avx2")]] static void pass_wide_row(const Row *row, FlowPass pass, bool is_hex,
                                                  bool is_roofed) {
    pass_any_row(row, pass, is_hex, is_roofed);
}
#endif

static void pass_narrow_row(const Row *row, FlowPass pass, bool is_hex, bool is_roofed) {
    pass_any_row(row, pass, is_hex, is_roofed);
}

// The tiles of the run from `first` up to `end`, in one layer.
static void pass_block(const Flow *flow, Row row, FlowRun run, FlowPass pass, bool is_roofed) {
    void (*pass_one)(const Row *, FlowPass, bool, bool) = pass_narrow_row;
#ifdef __x86_64__
    if (!flow->keeps_vectors_narrow && __builtin_cpu_supports("avx2")) {
        pass_one = pass_wide_row;
    }
#endif
    const int32_t left = run.first_tile % flow->tile_counts.x * FLOW_TILE;
    const int32_t top = run.first_tile / flow->tile_counts.x * FLOW_TILE;
    // The planes are padded to whole vectors.
    const int32_t length = (MIN(run.tile_count * FLOW_TILE, flow->size.x - left) + 7) & ~7;
    for (int32_t y = top; y < MIN(top + FLOW_TILE, flow->size.y); y++) {
        row.first = flow_index(flow, left, y);
        row.end = row.first + length;
        for (int way = 0; way < flow_way_count(flow->lattice); way++) {
            const int side = flow_way_side(flow->lattice, way);
            row.ahead[way] = flow_offset(flow, y, side);
            row.behind[way] = flow_offset(flow, y, lattice_opposite(flow->lattice, side));
        }
        pass_one(&row, pass, flow->lattice == LATTICE_HEX, is_roofed);
    }
}

// Before the rows, `crossing` gets what a span's listed links ask for or bring.
static void pass_cross_link(const Flow *flow, const FlowStep *step, CrossLink *link,
                            FlowPass pass) {
    const FlowLayer *from = &flow->layers[link->from_layer];
    const FlowLayer *to = &flow->layers[link->to_layer];
    const int32_t a = link->from;
    const int32_t b = link->to;
    if (pass == PASS_PUSH) {
        link->flow = flow_through(step, (FlowEnd){from->head[a], from->floor[a], from->ceiling[a]},
                                  (FlowEnd){to->head[b], to->floor[b], to->ceiling[b]},
                                  flow_afforded(link->flow, from->share[a], to->share[b]), true);
    } else if (pass == PASS_AFFORD) {
        from->crossing[a] += link->flow > 0 ? flow_demand(step, link->flow) : 0;
    } else {
        from->crossing[a] -= flow_transfer(step, link->flow, from->share[a], to->share[b]);
    }
}

void flow_run_pass(Flow *flow, const FlowStep *step, FlowRun run, FlowPass pass) {
    const FlowTile *tiles = &flow->tiles[run.first_tile];
    int32_t layer_count = 0;
    for (const FlowTile *tile = tiles; tile < tiles + run.tile_count; tile++) {
        layer_count = MAX(layer_count, tile->layer_count);
        for (ptrdiff_t i = 0; i < arrlen(tile->links); i++) {
            pass_cross_link(flow, step, &tile->links[i], pass);
        }
    }
    for (int32_t layer = 0; layer < layer_count; layer++) {
        const int bit = MIN(layer, 63);
        for (int32_t start = 0, end = 1; start < run.tile_count; start = end++) {
            const bool is_there = layer < tiles[start].layer_count;
            const bool is_roofed = tiles[start].roofed >> bit & 1;
            while (end < run.tile_count && (layer < tiles[end].layer_count) == is_there &&
                   (tiles[end].roofed >> bit & 1) == is_roofed) {
                end++;
            }
            if (is_there) {
                pass_block(flow, (Row){flow->layers[layer], *step, .first = 0},
                           (FlowRun){run.first_tile + start, end - start}, pass, is_roofed);
            }
        }
    }
    for (const FlowTile *tile = tiles; pass != PASS_PUSH && tile < tiles + run.tile_count; tile++) {
        for (const CrossLink *link = tile->links; link < arrend(tile->links); link++) {
            flow->layers[link->from_layer].crossing[link->from] = 0;
            flow->layers[link->from_layer].stirred[link->from] |=
                pass == PASS_MOVE && link->flow != 0;
        }
    }
}
