// Places that parameters name, as X,Y or X,Y,Z.
#include "scene/system.h"

bool scene_check_place(const Scene *scene, const char *name, const double place[3], Error *error) {
    const Cell size = spans_size(scene->ground.spans);
    return isnan(place[0]) || (place[0] < size.x && place[1] < size.y) ||
           FAIL(error, "%s: %g,%g is outside a ground of %d by %d cells", name, place[0], place[1],
                size.x, size.y);
}

Cell scene_span_of_place(const Scene *scene, const double place[3]) {
    const Cell cell = {(int32_t)place[0], (int32_t)place[1],
                       MAX(scene->settings.display.level - 1, 0)};
    const SpanList column = spans_at(scene->ground.spans, cell.x, cell.y);
    if (isnan(place[2])) {
        return scene->ground.dungeon ? scene_dungeon_span(scene, cell)
                                     : (Cell){cell.x, cell.y, column.count - 1};
    }
    return (Cell){cell.x, cell.y, spans_find(column, (int32_t)(place[2] * SPAN_UNIT))};
}

bool scene_pick_place(Scene *scene, Point point, double place[3]) {
    Status status;
    scene_inspect(scene, &point, &status);
    if (status.has_hovered_cell) {
        place[0] = status.hovered_cell.x;
        place[1] = status.hovered_cell.y;
        place[2] = MAX(status.hovered_cell.z, 0);
    }
    return status.has_hovered_cell;
}
