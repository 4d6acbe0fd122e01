// The places that a theme's rules put furniture in.
#include "sim/dungeon/furnish/parts.h"

enum { CELLS_A_SCATTERED_PROP = 12, TRIES_A_SCATTERED_PROP = 5 };

// One rule, as it is being followed.
typedef struct Job {
    Furnisher *furnisher;
    const FurnitureRule *rule;
    int32_t left; // how many more it may place
    float chance;
} Job;

static const PropKind *pick(const Job *job) {
    return job->rule->props[random_below(&job->furnisher->random, job->rule->prop_count)];
}

static bool put(Job *job, const PropKind *kind, Spot corner, Back back, bool needs_wall) {
    const bool is_put =
        job->left > 0 &&
        furnisher_put(job->furnisher, (Placement){kind, job->rule->place, needs_wall}, corner,
                      back);
    job->left -= is_put;
    return is_put;
}

static bool is_taken_up(const Job *job) {
    return random_chance(&job->furnisher->random, job->chance);
}

static int32_t columns_of(const PropKind *kind, Back back) {
    return kind->size[back % 2];
}

static int32_t rows_of(const PropKind *kind, Back back) {
    return kind->size[1 - back % 2];
}

// One with its left edge in this column, and its mirror image. Returns how many were placed.
static int put_pair(Job *job, const PropKind *kind, Spot corner, Back back, bool needs_wall) {
    const Spot other = {job->furnisher->width - corner.column - columns_of(kind, back), corner.row};
    const Back other_back = back % 2 ? (Back)side_opposite((int)back) : back;
    const int count = is_taken_up(job) && put(job, kind, corner, back, needs_wall);
    return count + (is_taken_up(job) && put(job, kind, other, other_back, needs_wall));
}

// The places along the walls, with those that mirror each other side by side.
typedef struct WallPlace {
    uint32_t order;
    int32_t number;
    Spot spot;
    Back back;
} WallPlace;

static int by_order(const void *a, const void *b) {
    const WallPlace *p = a;
    const WallPlace *q = b;
    return p->order != q->order ? (p->order > q->order) - (p->order < q->order)
                                : p->number - q->number;
}

static bool has_wall(const Furnisher *furnisher, Cell cell, int back) {
    return dungeon_edge(furnisher->dungeon, cell,
                        furnisher_side(furnisher, (Back)(back % SQUARE_SIDES))) &
           EDGE_WALL;
}

// From the middle of its wall, in cells.
static int32_t offset_on_wall(const Furnisher *furnisher, Spot spot, Back back) {
    return back % 2 ? abs(2 * spot.row + 1 - furnisher->length) / 2
                    : abs(2 * spot.column + 1 - furnisher->width) / 2;
}

static bool is_wall_place(const Job *job, Cell cell, Back back) {
    const Furnisher *furnisher = job->furnisher;
    if (!has_wall(furnisher, cell, (int)back) ||
        (job->rule->place == PLACE_SIDES && back % 2 == 0)) {
        return false;
    }
    if (job->rule->place == PLACE_CORNERS) {
        return has_wall(furnisher, cell, (int)back + 3);
    }
    // A cell with walls on both sides is an alcove, where a prop faces out.
    const bool faces_wall = has_wall(furnisher, cell, (int)back + 2);
    const bool is_alcove =
        has_wall(furnisher, cell, (int)back + 1) && has_wall(furnisher, cell, (int)back + 3);
    const int32_t offset = offset_on_wall(furnisher, furnisher_spot(furnisher, cell), back);
    const int32_t every = MAX(job->rule->every, 1);
    return !faces_wall && (is_alcove || offset % every == every / 2 % every);
}

static WallPlace *list_wall_places(const Job *job) {
    Furnisher *furnisher = job->furnisher;
    const Random shuffle = {random_next(&furnisher->random)};
    WallPlace *places = nullptr;
    for (const Cell *cell = furnisher->cells; cell < furnisher->cells + furnisher->cell_count;
         cell++) {
        for (Back back = BACK_TO_FAR; back <= BACK_TO_LEFT; back++) {
            if (!is_wall_place(job, *cell, back)) {
                continue;
            }
            const Spot spot = furnisher_spot(furnisher, *cell);
            const int32_t aside = abs(2 * spot.column + 1 - furnisher->width);
            const uint32_t order = (uint32_t)random_at(shuffle, aside, spot.row).counter;
            arrput(places, ((WallPlace){order, (int32_t)arrlen(places), spot, back}));
        }
    }
    arrsort(places, by_order);
    return places;
}

// It reaches from its place into the room, and toward the middle of its wall.
static bool put_by_wall(Job *job, const PropKind *kind, const WallPlace *place) {
    const Furnisher *furnisher = job->furnisher;
    Spot corner = place->spot;
    if (place->back == BACK_TO_RIGHT ||
        (place->back != BACK_TO_LEFT && 2 * corner.column >= furnisher->width)) {
        corner.column -= columns_of(kind, place->back) - 1;
    }
    if (place->back == BACK_TO_FAR ||
        (place->back != BACK_TO_NEAR && 2 * corner.row >= furnisher->length)) {
        corner.row -= rows_of(kind, place->back) - 1;
    }
    return put(job, kind, corner, place->back, true);
}

static void put_along_walls(Job *job) {
    WallPlace *places = list_wall_places(job);
    for (const WallPlace *place = places; place < arrend(places); place++) {
        if (is_taken_up(job)) {
            put_by_wall(job, pick(job), place);
        }
    }
    arrfree(places);
}

// Where the far wall has a door, it stands free before that, or else at the middle of another wall.
static void put_at_head(Job *job) {
    Furnisher *furnisher = job->furnisher;
    const PropKind *kind = pick(job);
    const Spot far = {(furnisher->width - kind->size[0]) / 2, furnisher->length - kind->size[1]};
    if (!is_taken_up(job)) {
        return;
    }
    // In a round room or an apse, a wide one stands a little out from the wall.
    const bool is_curved =
        furnisher->room->shape == ROOM_ROUND || furnisher->room->shape == ROOM_APSED;
    for (int32_t gap = 0; gap <= is_curved; gap++) {
        if (put(job, kind, (Spot){far.column, far.row - gap}, BACK_TO_FAR, !is_curved)) {
            furnisher->head_width = kind->size[0];
            return;
        }
    }
    WallPlace *places = list_wall_places(job);
    for (WallPlace *place = places; place < arrend(places); place++) {
        place->order = (uint32_t)(offset_on_wall(furnisher, place->spot, place->back) +
                                  (place->back == BACK_TO_NEAR ? furnisher->length : 0));
    }
    arrsort(places, by_order);
    const WallPlace *place = places;
    while (place < arrend(places) && !put_by_wall(job, kind, place)) {
        place++;
    }
    if (place < arrend(places) &&
        (place->back != BACK_TO_FAR || furnisher->room->shape == ROOM_CAVERN)) {
        arrlast(furnisher->tallies).place = PLACE_WALLS;
    }
    arrfree(places);
}

// A pair at one end of the room, as near the middle of it as they fit.
static void put_flanking(Job *job, Back back, int32_t between) {
    const Furnisher *furnisher = job->furnisher;
    const PropKind *kind = pick(job);
    const int32_t innermost = (furnisher->width - between) / 2 - kind->size[0];
    for (int32_t column = innermost; column >= MAX(innermost - 2, 0); column--) {
        for (int32_t gap = 0; gap < 3; gap++) {
            const int32_t row = back == BACK_TO_FAR ? furnisher->length - kind->size[1] - gap : gap;
            if (put_pair(job, kind, (Spot){column, row}, back, true) > 0) {
                return;
            }
        }
    }
}

// Its longer side lies along the room's.
static void put_in_middle(Job *job) {
    static const Spot SHIFTS[] = {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0, 2}, {0, -2}};
    const Furnisher *furnisher = job->furnisher;
    const PropKind *kind = pick(job);
    const int32_t lean = (kind->size[1] - kind->size[0]) * (furnisher->length - furnisher->width);
    const Back back = lean < 0 ? BACK_TO_LEFT : BACK_TO_FAR;
    const Spot middle = furnisher_spot(furnisher, furnisher->room->middle);
    if (!is_taken_up(job)) {
        return;
    }
    for (const Spot *shift = SHIFTS; shift < SHIFTS + COUNT_OF(SHIFTS); shift++) {
        const Spot corner = {middle.column - columns_of(kind, back) / 2 + shift->column,
                             middle.row - rows_of(kind, back) / 2 + shift->row};
        if (put(job, kind, corner, back, false)) {
            if (shift != SHIFTS) {
                arrlast(furnisher->tallies).place = PLACE_COUNT;
            }
            return;
        }
    }
}

static void put_along_aisle(Job *job) {
    const Furnisher *furnisher = job->furnisher;
    for (int32_t row = 0; row < furnisher->length;) {
        const PropKind *kind = pick(job);
        const Spot corner = {(furnisher->width - kind->size[0]) / 2, row};
        const bool is_put = is_taken_up(job) && put(job, kind, corner, BACK_TO_FAR, false);
        row += is_put ? MAX(job->rule->every, kind->size[1]) : 1;
    }
}

// They keep off the side walls where the room is wide enough for that.
static void put_in_rows(Job *job, Back back) {
    const Furnisher *furnisher = job->furnisher;
    const PropKind *first = job->rule->props[0];
    const int32_t columns = columns_of(first, back);
    const int32_t rows = rows_of(first, back);
    const bool is_rank = back == BACK_TO_LEFT;
    const int32_t pitch = job->rule->every ? job->rule->every : rows + 1;
    const int32_t innermost =
        (furnisher->width - 1) / 2 - columns - (is_rank && furnisher->width >= 7);
    const int32_t outermost = is_rank ? innermost : MIN(innermost, 1);
    const int32_t slack = (furnisher->length - 2 - rows) % pitch;
    for (int32_t column = innermost; column >= MAX(outermost, 0); column -= columns + 1) {
        for (int32_t row = 1 + MAX(slack, 0) / 2; row + rows < furnisher->length; row += pitch) {
            put_pair(job, pick(job), (Spot){column, row}, back, false);
        }
    }
}

static void put_scattered(Job *job) {
    Furnisher *furnisher = job->furnisher;
    const int32_t usual = 1 + furnisher->cell_count / CELLS_A_SCATTERED_PROP;
    const double wanted =
        MIN(usual, job->left) * furnisher->furnishing->clutter / USUAL_CLUTTER + 0.5;
    job->left = MIN((int32_t)wanted, job->left);
    for (int32_t places = job->left; places > 0; places--) {
        const PropKind *kind = pick(job);
        for (int tries = is_taken_up(job) ? TRIES_A_SCATTERED_PROP : 0; tries > 0; tries--) {
            const Cell cell =
                furnisher->cells[random_below(&furnisher->random, furnisher->cell_count)];
            const Back back = (Back)random_below(&furnisher->random, SQUARE_SIDES);
            if (put(job, kind, furnisher_spot(furnisher, cell), back, false)) {
                break;
            }
        }
    }
}

// From the middle of the list of cells outward, which is about the middle of the room.
static void put_on_water(Job *job) {
    const Furnisher *furnisher = job->furnisher;
    const PropKind *kind = pick(job);
    job->left = is_taken_up(job) ? MAX(job->rule->most, 1) : 0;
    for (int32_t i = 0; i < furnisher->cell_count && job->left > 0; i++) {
        const int32_t index = furnisher->cell_count / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);
        const Spot spot = furnisher_spot(furnisher, furnisher->cells[index]);
        if (!put(job, kind, spot, BACK_TO_FAR, false)) {
            put(job, kind, spot, BACK_TO_LEFT, false);
        }
    }
}

// Less clutter thins out what stands along the walls.
static float chance_of(const Furnisher *furnisher, const FurnitureRule *rule) {
    const double share = MIN(furnisher->furnishing->clutter / USUAL_CLUTTER, 1);
    const bool is_thinned = !furnisher->room || rule->place == PLACE_SIDES ||
                            rule->place == PLACE_WALLS || rule->place == PLACE_CORNERS;
    return is_thinned ? rule->chance * (float)share : rule->chance;
}

void furnisher_follow(Furnisher *furnisher, const FurnitureRule *rule) {
    Job job = {furnisher, rule, rule->most ? rule->most : INT32_MAX, chance_of(furnisher, rule)};
    const bool has_rows = furnisher_is_regular(furnisher) && furnisher->room->shape != ROOM_CAVERN;
    if (rule->place == PLACE_HEAD) {
        put_at_head(&job);
    } else if (rule->place == PLACE_BESIDE) {
        put_flanking(&job, BACK_TO_FAR, furnisher->head_width + 2 * (furnisher->width >= 9));
    } else if (rule->place == PLACE_DOOR) {
        put_flanking(&job, BACK_TO_NEAR, 1);
    } else if (rule->place == PLACE_MIDDLE) {
        put_in_middle(&job);
    } else if (rule->place == PLACE_AISLE && has_rows) {
        put_along_aisle(&job);
    } else if (rule->place == PLACE_ROWS && has_rows) {
        put_in_rows(&job, BACK_TO_NEAR);
    } else if (rule->place == PLACE_RANKS && has_rows) {
        put_in_rows(&job, BACK_TO_LEFT);
    } else if (rule->place == PLACE_WATER) {
        put_on_water(&job);
    } else if (rule->place == PLACE_SCATTER) {
        put_scattered(&job);
    } else if (rule->place != PLACE_AISLE) {
        if (rule->place == PLACE_CORNERS) { // a round room's steps are all corners
            job.left = MIN(job.left, SQUARE_SIDES);
        }
        put_along_walls(&job);
    }
}

void furnisher_follow_in_corridor(Furnisher *furnisher, const FurnitureRule *rule, Cell cell) {
    const Job job = {furnisher, rule, 1, chance_of(furnisher, rule)};
    const bool lacks_aisle = rule->place == PLACE_AISLE && furnisher->dungeon->is_cave;
    if (lacks_aisle || (cell.x + cell.y) % MAX(rule->every, 1) != 0 || !is_taken_up(&job)) {
        return;
    }
    const LinkMask ways = dungeon_ways(furnisher->dungeon, cell);
    const int first = random_below(&furnisher->random, SQUARE_SIDES);
    const Placement placement = {pick(&job), rule->place,
                                 rule->place != PLACE_AISLE && rule->place != PLACE_SCATTER};
    for (int i = 0; i < SQUARE_SIDES; i++) {
        const int turn = (first + i) % SQUARE_SIDES;
        const bool runs_this_way = ways == (1 << turn | 1 << side_opposite(turn));
        const bool has_wall_at_left = !(ways >> (turn + 3) % SQUARE_SIDES & 1);
        if ((rule->place != PLACE_AISLE || runs_this_way) &&
            (rule->place != PLACE_CORNERS || has_wall_at_left) &&
            furnisher_put_at(furnisher, placement, cell, turn)) {
            return;
        }
    }
}
