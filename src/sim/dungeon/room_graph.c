#include "sim/dungeon/room_graph.h"

#include "base/memory.h"

static int by_rooms(const void *a, const void *b) {
    const RoomLink *p = a;
    const RoomLink *q = b;
    return p->first != q->first ? p->first - q->first : p->second - q->second;
}

static void sort_and_prune(RoomLink *links) {
    if (!links) {
        return;
    }
    arrsort(links, by_rooms);
    size_t kept = 1;
    for (size_t i = 1; i < arrlenu(links); i++) {
        if (by_rooms(&links[i], &links[kept - 1]) != 0) {
            links[kept++] = links[i];
        }
    }
    stbds_header(links)->length = kept;
}

// `owners` holds 1 + the room's index.
static Cell *claim_rooms(const Dungeon *dungeon, int32_t level, int32_t *owners) {
    Cell *cells = nullptr;
    for (Cell cell = {0, 0, level}; cell.y < dungeon->size.y; cell.y++) {
        for (cell.x = 0; cell.x < dungeon->size.x; cell.x++) {
            if (dungeon_room_at(dungeon, cell) >= 0) {
                owners[dungeon_index_in_level(dungeon, cell)] = dungeon_room_at(dungeon, cell) + 1;
                arrput(cells, cell);
            }
        }
    }
    return cells;
}

RoomLink *dungeon_room_links(const Dungeon *dungeon, int32_t level) {
    int32_t *owners = NEW_ARRAY(int32_t, dungeon_level_area(dungeon));
    Cell *queue = claim_rooms(dungeon, level, owners);
    RoomLink *links = nullptr;
    for (ptrdiff_t i = 0; i < arrlen(queue); i++) {
        const int32_t own = owners[dungeon_index_in_level(dungeon, queue[i])];
        for (LinkMask ways = dungeon_ways(dungeon, queue[i]); ways; ways &= (LinkMask)(ways - 1)) {
            const Cell next = cell_beside(queue[i], lowest_bit(ways));
            int32_t *other = &owners[dungeon_index_in_level(dungeon, next)];
            if (!*other) {
                *other = own;
                arrput(queue, next);
            } else if (*other != own) {
                const RoomLink link = {MIN(own, *other) - 1, MAX(own, *other) - 1};
                arrput(links, link);
            }
        }
    }
    sort_and_prune(links);
    arrfree(queue);
    free(owners);
    return links;
}
