#include "scene/ground.h"

const Gait PERSON_GAIT = {SPAN_UNIT * 7 / 8, SPAN_UNIT, INT32_MAX, false};
const Gait ROUTE_GAIT = {SPAN_UNIT * 7 / 8, SPAN_UNIT, SPAN_UNIT, true};

Pick ground_pick(const Ground *ground, Point point) {
    const bool is_in_reach = fabs(point.x) + fabs(point.y) + fabs(point.z) < 1e6; // NAN is not
    if (!is_in_reach) {
        return (Pick){point, {-1, -1, 0}};
    }
    return ground->calls->pick(ground->state, point);
}

Footing ground_footing(const Ground *ground, Cell span) {
    return ground->calls->footing ? ground->calls->footing(ground->state, span) : FOOTING_FIRM;
}

bool ground_is_open(const Ground *ground, Cell span) {
    return !ground->calls->is_open || ground->calls->is_open(ground->state, span);
}

double ground_lift(const Ground *ground, int32_t floor) {
    return ground->calls->lift ? ground->calls->lift(ground->state, floor) : 0;
}

double ground_highest_lift(const Ground *ground) {
    return ground->calls->highest_lift ? ground->calls->highest_lift(ground->state) : 0;
}

uint64_t ground_view_stamp(const Ground *ground) {
    const uint64_t lifts = ground->calls->lift_stamp ? ground->calls->lift_stamp(ground->state) : 0;
    return stamp_with(lifts, ground->shown_era);
}

bool ground_hides(const Ground *ground, Cell place) {
    return ground->shown_era != 0 && ground->calls->hides(ground->state, place);
}

Point ground_bend(const Ground *ground, Cell corner) {
    return ground->calls->bend ? ground->calls->bend(ground->state, corner) : (Point){0, 0, 0};
}

void ground_add_light(const Ground *ground, const float point[2], Cell span, float sum[3]) {
    if (ground->calls->add_light) {
        ground->calls->add_light(ground->state, point, span, sum);
    }
}

bool ground_check_place(const Ground *ground, const char *name, const double place[3],
                        Error *error) {
    const Cell size = spans_size(ground->spans);
    return isnan(place[0]) || (place[0] < size.x && place[1] < size.y) ||
           FAIL(error, "%s: %g,%g is outside a ground of %d by %d cells", name, place[0], place[1],
                size.x, size.y);
}

Cell ground_span_of_place(const Ground *ground, const double place[3]) {
    const int32_t x = (int32_t)place[0];
    const int32_t y = (int32_t)place[1];
    if (isnan(place[2])) {
        return ground->calls->span_of_column(ground->state, x, y);
    }
    return (Cell){x, y, spans_find(spans_at(ground->spans, x, y), (int32_t)(place[2] * SPAN_UNIT))};
}

void place_from_pick(double place[3], const Pick *pick) {
    place[0] = pick->cell.x;
    place[1] = pick->cell.y;
    place[2] = CLAMP(pick->cell.z, 0, STORE_MAX_SIDE);
}

void place_clear(double place[3]) {
    place[0] = place[1] = place[2] = NAN;
}
