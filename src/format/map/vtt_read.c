// Reads Universal VTT files. They hold walls and doors as lines over a picture, and do not say
// where the floor is, so that is worked out from what the lines shut in.
#include <string.h>

#include "base/memory.h"
#include "format/codec/json.h"
#include "format/map/map_shapes.h"

// Walls often run on past the picture's edge and close there, so the plan is first drawn with a
// margin.
enum { MARGIN = 8, TORCH_REACH = 2 };
#define WALLS_KEY "line_of_sight"

typedef struct Region {
    bool is_outside;
    bool is_lived_in; // it has a door or a light
    bool touches_outside;
} Region;

typedef struct Plan {
    Snapper snapper;
    Point shift; // from the file's places to the plan's
    int32_t margin;
    bool has_doors;
    uint32_t *numbers; // of each cell's region
    Region *regions;   // the first is for what lies off the plan
} Plan;

// The picture can be many times the size that JSON may have, and is not needed.
static json_object *read_without_picture(Bytes bytes, Error *error) {
    static const char KEY[] = "\"image\"";
    const uint8_t *end = bytes.data + bytes.size;
    const uint8_t *key = memmem(bytes.data, bytes.size, KEY, strlen(KEY));
    const uint8_t *start = key ? key + strlen(KEY) : end;
    while (start < end && *start && strchr(" \t\r\n:", *start)) {
        start++;
    }
    const uint8_t *close =
        start < end && *start == '"' ? memchr(start + 1, '"', (size_t)(end - start - 1)) : nullptr;
    if (!close) {
        return json_from_bytes(bytes, error);
    }
    uint8_t *rest = nullptr;
    sink_bytes(sink_to_array(&rest), bytes.data, (size_t)(start + 1 - bytes.data));
    sink_bytes(sink_to_array(&rest), close, (size_t)(end - close));
    json_object *root = json_from_bytes((Bytes){rest, arrlenu(rest)}, error);
    arrfree(rest);
    return root;
}

static bool read_point(const json_object *json, Point shift, Point *point, Error *error) {
    *point = (Point){};
    const bool is_good =
        json_number(json, "x", &point->x, error) && json_number(json, "y", &point->y, error);
    *point = point_add(*point, shift);
    return is_good;
}

// Into an stb_ds array.
static bool read_points(const json_object *list, Point shift, Point **points, Error *error) {
    arrclear(*points);
    for (size_t i = 0; i < json_length(list); i++) {
        if (!read_point(json_object_array_get_idx(list, i), shift, arraddnptr(*points, 1), error)) {
            return false;
        }
    }
    return true;
}

static bool draw_lines(Plan *plan, const json_object *root, const char *key, Error *error) {
    const bool are_doors = strcmp(key, "portals") == 0;
    const json_object *lines = json_member(root, key);
    Point *points = nullptr;
    bool is_good = true;
    for (size_t i = 0; is_good && i < json_length(lines); i++) {
        const json_object *line = json_object_array_get_idx(lines, i);
        const json_object *closed = json_member(line, "closed");
        is_good = read_points(are_doors ? json_member(line, "bounds") : line, plan->shift, &points,
                              error) ||
                  FAIL_AT(error, "%s[%zu]", key, i);
        for (ptrdiff_t k = 1; is_good && k < arrlen(points); k++) {
            if (!are_doors) {
                snap_line(&plan->snapper, points[k - 1], points[k], EDGE_WALL);
            } else { // one that is not closed is a window, or bars
                snap_door(&plan->snapper, points[k - 1], points[k],
                          !closed || json_object_get_boolean(closed) ? DOOR_PLAIN
                                                                     : DOOR_PORTCULLIS);
            }
        }
    }
    arrfree(points);
    return is_good;
}

static Region *region_at(const Plan *plan, Cell cell) {
    const Dungeon *dungeon = plan->snapper.dungeon;
    return &plan->regions[cell_within(cell, dungeon->size)
                              ? plan->numbers[dungeon_index(dungeon, cell)]
                              : 0];
}

static Cell cell_of(Point point) {
    return (Cell){(int32_t)floor(CLAMP(point.x, -1e6, 1e6)),
                  (int32_t)floor(CLAMP(point.y, -1e6, 1e6)), 0};
}

// The places of the lights, as an stb_ds array.
static Point *read_lights(const json_object *root, Point shift) {
    const json_object *lights = json_member(root, "lights");
    Point *places = nullptr;
    for (size_t i = 0; i < json_length(lights); i++) {
        Point place;
        Error ignored; // a light with no place is counted as left out
        if (read_point(json_member(json_object_array_get_idx(lights, i), "position"), shift, &place,
                       &ignored)) {
            arrput(places, place);
        }
    }
    return places;
}

static void find_regions(Plan *plan, const json_object *root) {
    Dungeon *dungeon = plan->snapper.dungeon;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        map_set_ground(dungeon, cell,
                       cell_within(cell, dungeon->size) ? GROUND_FLOOR : GROUND_ROCK);
    }
    uint32_t count;
    plan->numbers = map_number_regions(dungeon, &count);
    plan->regions = NEW_ARRAY(Region, count);
    plan->regions[0].is_outside = true;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const Edge edge = dungeon_edge(dungeon, cell, side);
            region_at(plan, cell)->is_lived_in |= edge_door(edge) == DOOR_PLAIN;
            region_at(plan, cell)->is_outside |=
                !edge && !cell_within(cell_beside(cell, side), dungeon->size);
        }
    }
    FOR_EACH_STORED_CELL(dungeon, cell) {
        for (int side = 0; side < SQUARE_SIDES; side++) {
            region_at(plan, cell)->touches_outside |=
                region_at(plan, cell_beside(cell, side))->is_outside;
        }
    }
    Point *lights = read_lights(root, plan->shift);
    for (const Point *light = lights; light < arrend(lights); light++) {
        Region *region = region_at(plan, cell_of(*light));
        region->is_lived_in |= !region->is_outside; // a torch is often put a little into its wall
    }
    arrfree(lights);
}

// With no door or light to go by, what the outermost walls shut in is a room, and what stands in
// that is a mass of rock.
static bool is_floor(const Region *region) {
    return region->is_lived_in || (!region->is_outside && region->touches_outside);
}

// Returns whether the ground outside the walls is floor.
static bool cut_out(const Plan *plan, Dungeon *dungeon) {
    const Dungeon *whole = plan->snapper.dungeon;
    int64_t shut_in = 0;
    FOR_EACH_STORED_CELL(whole, cell) {
        shut_in += is_floor(region_at(plan, cell)) && !region_at(plan, cell)->is_outside;
    }
    // Open outlines, as of a cave or a street, shut in nothing but a few boulders.
    const bool is_open =
        20 * shut_in < (int64_t)dungeon->size.x * dungeon->size.y && !plan->has_doors;
    bool keeps_outside = false;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        const Cell there = {cell.x + plan->margin, cell.y + plan->margin, 0};
        const Region *region = region_at(plan, there);
        DungeonCell *here = dungeon_cell(dungeon, cell);
        here->top = cell.x < dungeon->size.x ? dungeon_cell(whole, there)->top : 0;
        here->left = cell.y < dungeon->size.y ? dungeon_cell(whole, there)->left : 0;
        if (cell_within(cell, dungeon->size) &&
            (is_open ? region->is_outside || region->is_lived_in : is_floor(region))) {
            map_set_ground(dungeon, cell, GROUND_FLOOR);
            keeps_outside |= region->is_outside;
        }
    }
    return keeps_outside;
}

static void wall_up_doors_to_nowhere(Dungeon *dungeon) {
    FOR_EACH_STORED_CELL(dungeon, cell) {
        for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
            if (dungeon_edge(dungeon, cell, side) & EDGE_WALL) {
                dungeon_set_edge(dungeon, cell, side, EDGE_WALL);
            }
        }
    }
}

// On the nearest wall that faces it.
static bool hang_torch(Dungeon *dungeon, Point light) {
    const Cell middle = cell_of(light);
    double least = TORCH_REACH;
    Doorway best = {{-1, -1, 0}, 0};
    for (int32_t y = middle.y - TORCH_REACH; y <= middle.y + TORCH_REACH; y++) {
        for (int32_t x = middle.x - TORCH_REACH; x <= middle.x + TORCH_REACH; x++) {
            for (int side = 0; side < SQUARE_SIDES && dungeon_is_floor(dungeon, (Cell){x, y, 0});
                 side++) {
                const Cell out = cell_beside((Cell){}, side);
                const double distance =
                    hypot(x + 0.5 + 0.4 * out.x - light.x, y + 0.5 + 0.4 * out.y - light.y);
                if (distance < least && dungeon_edge(dungeon, (Cell){x, y, 0}, side) == EDGE_WALL) {
                    least = distance;
                    best = (Doorway){{x, y, 0}, side};
                }
            }
        }
    }
    if (best.cell.x >= 0) {
        dungeon_cell(dungeon, best.cell)->marks |= (uint8_t)(1 << best.side);
    }
    return best.cell.x >= 0;
}

// An object that is small and stands on a corner of the grid is a column. Returns how many are.
static size_t raise_columns(Dungeon *dungeon, const json_object *objects, Point shift) {
    Point *points = nullptr;
    size_t count = 0;
    for (size_t i = 0; i < json_length(objects); i++) {
        Error ignored; // it is counted as left out
        if (!read_points(json_object_array_get_idx(objects, i), shift, &points, &ignored) ||
            arrlen(points) == 0) {
            continue;
        }
        const Box bounds = polygon_bounds(points, arrlenu(points));
        const Cell corner = cell_of(point_add(box_centre(bounds), (Point){0.5, 0.5, 0}));
        if (box_diagonal(bounds) < 1.6 && dungeon_is_floor(dungeon, corner) &&
            !dungeon_joint(dungeon, corner, false)) {
            dungeon_cell(dungeon, corner)->marks |= MARK_COLUMN;
            count++;
        }
    }
    arrfree(points);
    return count;
}

static void furnish(Dungeon *dungeon, const json_object *root, Point shift, Notice *notice) {
    Point *lights = read_lights(root, shift);
    size_t lights_left = json_length(json_member(root, "lights"));
    for (const Point *light = lights; light < arrend(lights); light++) {
        lights_left -= hang_torch(dungeon, *light);
    }
    arrfree(lights);
    const json_object *objects = json_member(root, "objects_" WALLS_KEY);
    const size_t objects_left = json_length(objects) - raise_columns(dungeon, objects, shift);
    if (lights_left > 0) {
        notice_add(notice, "left out the lights that are near no wall (%zu)", lights_left);
    }
    if (objects_left > 0) {
        notice_add(notice, "left out the objects that are not columns (%zu)", objects_left);
    }
}

static Dungeon *read_map(const json_object *root, Notice *notice, Error *error) {
    const json_object *resolution = json_member(root, "resolution");
    const json_object *origin_json = json_member(resolution, "map_origin");
    Point size;
    Point origin = {};
    if (!read_point(json_member(resolution, "map_size"), origin, &size, error) ||
        (origin_json && !read_point(origin_json, origin, &origin, error))) {
        error_prefix(error, "resolution");
        return nullptr;
    }
    if (MIN(size.x, size.y) <= 0) {
        error_set(error, "resolution: the map has no size");
        return nullptr;
    }
    Dungeon *dungeon = dungeon_create((int64_t)ceil(size.x), (int64_t)ceil(size.y), 1, error);
    if (!dungeon) {
        return nullptr;
    }
    const int32_t margin =
        MIN(MARGIN, (DUNGEON_MAX_SIDE - MAX(dungeon->size.x, dungeon->size.y)) / 2);
    Plan plan = {
        {dungeon_create(dungeon->size.x + 2 * margin, dungeon->size.y + 2 * margin, 1, error)},
        {margin - origin.x, margin - origin.y, 0},
        margin,
        .has_doors = json_length(json_member(root, "portals")) > 0};
    const bool is_good = draw_lines(&plan, root, WALLS_KEY, error) &&
                         draw_lines(&plan, root, "portals", error) &&
                         snapper_check(&plan.snapper, error);
    if (is_good) {
        find_regions(&plan, root);
        const bool keeps_outside = cut_out(&plan, dungeon);
        map_enclose(dungeon);
        wall_up_doors_to_nowhere(dungeon);
        notice_add(notice,
                   "snapped the walls to the grid, and took %s as floor; the picture is left out",
                   keeps_outside ? "the ground on both sides of them" : "what they shut in");
        furnish(dungeon, root, point_scale(origin, -1), notice);
    }
    dungeon_destroy(plan.snapper.dungeon);
    free(plan.numbers);
    free(plan.regions);
    return map_finish(dungeon, is_good);
}

Dungeon *vtt_read(const MapFile *file, const MapSettings *, Notice *notice, Error *error) {
    json_object *root = read_without_picture(file->bytes, error);
    Dungeon *dungeon = root ? read_map(root, notice, error) : nullptr;
    json_object_put(root);
    return dungeon;
}
