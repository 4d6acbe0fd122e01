// Writes a flow's state and reads it back. Only tiles with water or stirring in them are written,
// and only the spans that exist, so the bytes do not depend on what else happens to be loaded.
#include <string.h>

#include "base/memory.h"
#include "sim/water/flow_state.h"

// Sends a value to the sink, or takes it from the reader, so that one walk serves both.
typedef struct Channel {
    Sink sink;
    Reader *reader;
} Channel;

static void carry_whole(const Channel *channel, int32_t *value, int32_t least, int32_t most) {
    if (!channel->reader) {
        sink_i32(channel->sink, *value);
        return;
    }
    *value = reader_i32(channel->reader);
    channel->reader->failed |= *value < least || *value > most;
}

// A flow is written as far as it was afforded, so the shares need not be.
static void carry_flow(const Channel *channel, float *flow, float share_from, float share_to) {
    float value = flow_afforded(*flow, share_from, share_to) + 0.0F; // which also makes -0 plain 0
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (!channel->reader) {
        sink_u32(channel->sink, bits);
        return;
    }
    bits = reader_u32(channel->reader);
    memcpy(flow, &bits, sizeof bits);
    channel->reader->failed |= !(fabsf(*flow) < 1e9F);
}

static void carry_span(Flow *flow, const Channel *channel, Cell span) {
    const FlowLayer *layer = &flow->layers[span.z];
    const int32_t i = flow_index(flow, span.x, span.y);
    carry_whole(channel, &layer->volume[i], 0, FLOW_SKY - layer->floor[i]);
    carry_whole(channel, &layer->head[i], layer->floor[i] - FLOW_UNIT, INT32_MAX - 8 * FLOW_UNIT);
    carry_whole(channel, &layer->held[i], 0, FLOW_SKY / 2);
    for (int way = 0; way < flow_way_count(flow->lattice); way++) {
        const int32_t ahead = i + flow_offset(flow, span.y, flow_way_side(flow->lattice, way));
        carry_flow(channel, &layer->flows[way][i], layer->share[i], layer->share[ahead]);
    }
    if (channel->reader) {
        layer->earlier[i] = layer->volume[i];
        flow->volume += layer->volume[i];
    }
}

static void carry_tile(Flow *flow, const Channel *channel, int32_t index) {
    FlowTile *tile = &flow->tiles[index];
    flow_prepare_tile(flow, index);
    const Cell first = flow_tile_origin(flow, index);
    for (int32_t y = first.y; y < MIN(first.y + FLOW_TILE, flow->size.y); y++) {
        for (int32_t x = first.x; x < MIN(first.x + FLOW_TILE, flow->size.x); x++) {
            for (int32_t k = 0; k < MIN(spans_at(flow->spans, x, y).count, tile->layer_count);
                 k++) {
                carry_span(flow, channel, (Cell){x, y, k});
            }
        }
    }
    for (CrossLink *link = tile->links; link < arrend(tile->links); link++) {
        carry_flow(channel, &link->flow, flow->layers[link->from_layer].share[link->from],
                   flow->layers[link->to_layer].share[link->to]);
    }
}

void flow_write(Flow *flow, Sink sink) {
    for (int32_t index = 0; index < flow->tile_counts.x * flow->tile_counts.y; index++) {
        const FlowTile *tile = &flow->tiles[index];
        if (tile->stirs || tile->deepest > 0) {
            sink_i32(sink, index + 1);
            sink_u32(sink, tile->stirs);
            carry_tile(flow, &(Channel){sink, nullptr}, index);
        }
    }
    sink_i32(sink, 0);
}

bool flow_read(Flow *flow, Reader *reader, Error *error) {
    for (int32_t last = 0, number; !reader->failed && (number = reader_i32(reader)) != 0;
         last = number) {
        if (number <= last || number > flow->tile_counts.x * flow->tile_counts.y) {
            return FAIL(error, "the stored water is damaged");
        }
        FlowTile *tile = &flow->tiles[number - 1];
        tile->stirs = reader_u32(reader) & 0x1FF;
        tile->revision = ++flow->revision;
        if (tile->stirs) {
            arrput(flow->stirring, number - 1);
        }
        carry_tile(flow, &(Channel){.reader = reader}, number - 1);
        flow_measure_tile(flow, number - 1, false);
    }
    return !reader->failed || FAIL(error, "the stored water is damaged");
}
