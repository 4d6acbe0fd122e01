#include "sim/life/tracks.h"

#include <string.h>

#include "base/memory.h"

void tracks_clear(LifeTracks *tracks) {
    for (ptrdiff_t i = 0; i < hmlen(tracks->tiles); i++) {
        free(tracks->tiles[i].planes);
    }
    hmfree(tracks->tiles);
    tracks->last = -2;
    tracks->whole_since = 0;
}

void tracks_record(LifeTracks *tracks, const Life *life) {
    const int64_t generation = life_generation(life);
    if (generation != tracks->last && generation != tracks->last + 1) {
        tracks_clear(tracks);
        tracks->first = generation;
    }
    tracks->last = generation;
    tracks->first = MAX(tracks->first, generation - tracks->depth + 1);
    const bool is_watching = tracks->watched.low[0] < tracks->watched.end[0];
    bool is_whole = is_watching;
    for (size_t i = 0; is_watching && i < life_tile_count(life); i++) {
        const LifeTileView tile = life_tile(life, i);
        struct TrackKey key = {tile.x, tile.y};
        if (!life_areas_overlap(tile.area, tracks->watched)) {
            is_whole = false;
        } else if (!life_tile_is_empty(tile) && hmgeti(tracks->tiles, key) < 0) {
            if ((hmlen(tracks->tiles) + 1) * tracks->depth > tracks->most_planes) {
                is_whole = false;
                break;
            }
            LifeTrack track = {key, generation,
                               NEW_ARRAY(uint64_t, (size_t)tracks->depth *LIFE_TILE)};
            hmputs(tracks->tiles, track);
        }
    }
    for (ptrdiff_t i = hmlen(tracks->tiles) - 1; i >= 0; i--) {
        LifeTrack *track = &tracks->tiles[i];
        const LifeTileView tile = life_tile_at(life, track->key.x, track->key.y);
        memcpy(track->planes + generation % tracks->depth * LIFE_TILE, tile.now,
               LIFE_TILE * sizeof *tile.now);
        if (!life_tile_is_empty(tile)) {
            track->last_alive = generation;
        }
        const bool is_watched = life_areas_overlap(tile.area, tracks->watched);
        if (track->last_alive < tracks->first || !is_watched) {
            is_whole &= is_watched;
            free(track->planes);
            (void)hmdel(tracks->tiles, track->key);
        }
    }
    if (!is_whole) {
        tracks->whole_since = generation + 1;
    }
}

void tracks_write(const LifeTracks *tracks, Sink sink) {
    sink_i32(sink, tracks->depth);
    sink_u64s(sink,
              (uint64_t[]){(uint64_t)tracks->first, (uint64_t)tracks->last, hmlenu(tracks->tiles)},
              3);
    for (const LifeTrack *track = tracks->tiles;
         track && track < tracks->tiles + hmlen(tracks->tiles); track++) {
        sink_i32(sink, track->key.x);
        sink_i32(sink, track->key.y);
        sink_u64(sink, (uint64_t)track->last_alive);
        sink_u64s(sink, track->planes, (size_t)tracks->depth * LIFE_TILE);
    }
}

static bool has_every_tile(const LifeTracks *tracks, const Life *life) {
    for (size_t i = 0; i < life_tile_count(life); i++) {
        const LifeTileView tile = life_tile(life, i);
        if (!life_tile_is_empty(tile) && !tracks_plane(tracks, tile.x, tile.y, tracks->last)) {
            return false;
        }
    }
    return true;
}

void tracks_read(LifeTracks *tracks, const Life *life, Reader *reader) {
    const uint32_t depth = reader_u32(reader);
    const int64_t first = reader_count(reader);
    const int64_t last = reader_count(reader);
    const int64_t count = reader_count(reader);
    reader->failed |= depth == 0 || count > TRACKS_MAX_PLANES / (int64_t)MAX(depth, 1) ||
                      first > last || last - first >= depth;
    const bool fits = !reader->failed && depth == (uint32_t)tracks->depth && last == tracks->last;
    if (fits) {
        tracks_clear(tracks);
        tracks->first = first;
        tracks->last = last;
    }
    for (int64_t i = 0; i < count && !reader->failed; i++) {
        LifeTrack track;
        track.key.x = reader_i32(reader);
        track.key.y = reader_i32(reader);
        track.last_alive = reader_count(reader);
        Reader planes = {reader_take(reader, (size_t)depth * LIFE_TILE * sizeof(uint64_t)), false};
        reader->failed |= MAX(llabs(track.key.x), llabs(track.key.y)) > INT32_MAX / 2;
        if (fits && !reader->failed && hmgeti(tracks->tiles, track.key) < 0) {
            track.planes = NEW_ARRAY(uint64_t, (size_t)depth *LIFE_TILE);
            for (size_t k = 0; k < (size_t)depth * LIFE_TILE; k++) {
                track.planes[k] = reader_u64(&planes);
            }
            hmputs(tracks->tiles, track);
        }
    }
    if (!has_every_tile(tracks, life)) {
        tracks->whole_since = tracks->last + 1;
    }
}

const uint64_t *tracks_plane(const LifeTracks *tracks, int32_t x, int32_t y, int64_t generation) {
    LifeTrack *tiles = tracks->tiles;
    ptrdiff_t scratch;
    const ptrdiff_t index = tiles ? hmgeti_ts(tiles, ((struct TrackKey){x, y}), scratch) : -1;
    return index < 0 || generation < tracks->first || generation > tracks->last
               ? nullptr
               : tiles[index].planes + generation % tracks->depth * LIFE_TILE;
}
