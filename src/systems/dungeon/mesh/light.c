// Bakes torchlight and occlusion into a tile's map. At four texels a cell, texel centres lie
// exactly in the faces of the walls, so filtering never carries light through one.
#include "grid/sight.h"
#include "systems/dungeon/mesh/parts.h"

enum { MARGIN = 2, FINE = 4, MAX_SIDE = (TILE_SIDE + 2 * MARGIN) * FINE };

static bool stops_light(const void *dungeon, Cell cell, int side) {
    const Edge edge = dungeon_edge(dungeon, cell, side);
    return (edge & EDGE_WALL) || (edge_is_shut(edge) && edge_door(edge) != DOOR_PORTCULLIS);
}

static bool is_in_sight(const Dungeon *dungeon, const Light *light, const float point[2],
                        int32_t level) {
    return sight_is_clear(light->position, point, level, stops_light, dungeon);
}

static float squared_distance(const Light *light, const float point[2]) {
    const float dx = point[0] - light->position[0];
    const float dy = point[1] - light->position[1];
    return dx * dx + dy * dy;
}

// It allows for a prop that is larger than its cell.
bool light_reaches(const Dungeon *dungeon, const Light *light, Point point, int32_t level) {
    const float at[2] = {(float)point.x, (float)point.y};
    return squared_distance(light, at) < (light->range + 1) * (light->range + 1) &&
           is_in_sight(dungeon, light, at, level);
}

static void add_light(const Light *light, float strength, float sum[3]) {
    for (int channel = 0; channel < 3; channel++) {
        sum[channel] += strength * light->colour[channel];
    }
}

void dungeon_light_at(const Dungeon *dungeon, const Light *lights, const float point[2],
                      int32_t level, float sum[3]) {
    for (const Light *light = lights; light < arrend(lights); light++) {
        const float strength = light_strength(light, squared_distance(light, point));
        if (strength > 0 && is_in_sight(dungeon, light, point, level)) {
            add_light(light, strength, sum);
        }
    }
    light_ease(sum);
}

// A prop or a column, as the round post that casts its shadow.
typedef struct Caster {
    float position[2];
    float radius, height;
} Caster;

// The same, as one light sees it.
typedef struct Shadow {
    float toward[2];  // a unit vector
    float start, end; // distances from the light
    float spread;     // its half-width, for each cell of distance
} Shadow;

typedef struct Bake {
    const StoreyTile *storey;
    Cell first; // the map's top left cell
    int32_t per_cell;
    int32_t side;
    Caster *casters; // stb_ds arrays
    Shadow *shadows; // of the light at hand
    float light[MAX_SIDE * MAX_SIDE][3];
    float cover[MAX_SIDE * MAX_SIDE];
} Bake;

// The wall of a round room is drawn as a curve, so the steps in its cells' edges must cast no
// shadow. -1 for a cell of any other.
static int32_t round_room_at(const Dungeon *dungeon, Cell cell) {
    const int32_t room = dungeon_room_at(dungeon, cell);
    const RoomShape shape = room >= 0 ? dungeon->rooms[room].shape : ROOM_PLAIN;
    return shape == ROOM_ROUND || shape == ROOM_APSED ? room : -1;
}

static void find_shadows(Bake *bake, const Light *light) {
    arrclear(bake->shadows);
    for (const Caster *caster = bake->casters; caster < arrend(bake->casters); caster++) {
        const float distance = sqrtf(squared_distance(light, caster->position));
        if (distance > light->range || distance < caster->radius + 0.2F) {
            continue;
        }
        const float flame = light->height + 0.25F;
        const float stretch = flame / fmaxf(flame - caster->height, 0.1F * flame);
        const Shadow shadow = {{(caster->position[0] - light->position[0]) / distance,
                                (caster->position[1] - light->position[1]) / distance},
                               distance,
                               (distance + caster->radius) * stretch,
                               caster->radius / distance};
        arrput(bake->shadows, shadow);
    }
}

// From 1 in the open to near 0 in deep shadow. The edges soften with distance.
static float unshadowed(const Bake *bake, const Light *light, const float point[2]) {
    const float dx = point[0] - light->position[0];
    const float dy = point[1] - light->position[1];
    float share = 1;
    for (const Shadow *shadow = bake->shadows; shadow < arrend(bake->shadows); shadow++) {
        const float along = dx * shadow->toward[0] + dy * shadow->toward[1];
        if (along > shadow->start && along < shadow->end + 0.3F) {
            const float aside = fabsf(dx * shadow->toward[1] - dy * shadow->toward[0]);
            const float softness = 0.25F + 0.12F * (along - shadow->start);
            const float inside = fminf(shadow->spread * along - aside, shadow->end - along);
            share *= 1 - 0.8F * CLAMP(0.5F + inside / softness, 0.0F, 1.0F);
        }
    }
    return share;
}

static void shine_on_cell(Bake *bake, const Light *light, Cell cell, bool is_known_in_sight) {
    const int32_t per_cell = bake->per_cell;
    for (int32_t v = 0; v < per_cell; v++) {
        for (int32_t u = 0; u < per_cell; u++) {
            const float at[2] = {(float)cell.x + ((float)u + 0.5F) / (float)per_cell,
                                 (float)cell.y + ((float)v + 0.5F) / (float)per_cell};
            const float strength = light_strength(light, squared_distance(light, at));
            if (strength > 0 &&
                (is_known_in_sight || is_in_sight(bake->storey->dungeon, light, at, cell.z))) {
                add_light(light, strength * unshadowed(bake, light, at),
                          bake->light[((cell.y - bake->first.y) * per_cell + v) * bake->side +
                                      (cell.x - bake->first.x) * per_cell + u]);
            }
        }
    }
}

static void shine(Bake *bake, const Light *light) {
    const Dungeon *dungeon = bake->storey->dungeon;
    const int32_t last = bake->side / bake->per_cell - 1;
    const int32_t range = (int32_t)ceilf(light->range);
    const Cell at = {(int32_t)light->position[0], (int32_t)light->position[1], bake->first.z};
    const Cell low = cell_max((Cell){at.x - range, at.y - range, at.z}, bake->first);
    const Cell high = cell_min((Cell){at.x + range, at.y + range, at.z},
                               (Cell){bake->first.x + last, bake->first.y + last, at.z});
    const int32_t room = round_room_at(dungeon, at);
    find_shadows(bake, light);
    for (Cell cell = low; cell.y <= high.y; cell.y++) {
        for (cell.x = low.x; cell.x <= high.x; cell.x++) {
            if (dungeon_get(dungeon, cell).ground != GROUND_ROCK) {
                shine_on_cell(bake, light, cell,
                              room >= 0 && dungeon_room_at(dungeon, cell) == room);
            }
        }
    }
}

// A texel takes the brightest of the nearest ones on the floor around a corner.
static void borrow_light(Bake *bake, int32_t u, int32_t v, Cell corner) {
    float *own = bake->light[v * bake->side + u];
    for (Cell donor = {0, corner.y - 1, corner.z}; donor.y <= corner.y; donor.y++) {
        for (donor.x = corner.x - 1; donor.x <= corner.x; donor.x++) {
            if (!dungeon_is_floor(bake->storey->dungeon, donor)) {
                continue;
            }
            const int32_t left = (donor.x - bake->first.x) * FINE;
            const int32_t top = (donor.y - bake->first.y) * FINE;
            const float *lent = bake->light[CLAMP(v, top, top + FINE - 1) * bake->side +
                                            CLAMP(u, left, left + FINE - 1)];
            for (int channel = 0; channel < 3; channel++) {
                own[channel] = MAX(own[channel], lent[channel]);
            }
        }
    }
}

// Bent walls stand a little way into the rock, so the rock beside them takes the floor's light.
static void spill_into_rock(Bake *bake, Cell cell) {
    const Dungeon *dungeon = bake->storey->dungeon;
    const int32_t left = (cell.x - bake->first.x) * FINE;
    const int32_t top = (cell.y - bake->first.y) * FINE;
    bool is_behind_room = view_wall_style(bake->storey->view) ==
                          WALLS_BUILT; // and no corridor's wall, which must stay dark
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const DungeonCell beside = dungeon_get(dungeon, cell_beside(cell, side));
        is_behind_room &= beside.ground == GROUND_ROCK || (beside.marks & MARK_IN_ROOM);
    }
    for (int32_t v = 0; v < FINE; v++) {
        for (int32_t u = 0; u < FINE; u++) {
            // This quarter of the cell belongs to one corner, and borrows from the cells around
            // that.
            Cell corner = {cell.x + u / 2, cell.y + v / 2, cell.z};
            for (int k = 0; k < 4 && is_behind_room && !cell_is_bent(dungeon_get(dungeon, corner));
                 k++) {
                corner = cell_corner(cell, k); // a round room's wall may bulge past the quarter
            }
            if (cell_is_bent(dungeon_get(dungeon, corner)) ||
                view_wall_style(bake->storey->view) != WALLS_BUILT) {
                borrow_light(bake, left + u, top + v, corner);
            }
        }
    }
}

// A cave's walls do not follow the cell edges that cast its shadows, so those are blurred. Its rock
// is a cell thick, which is too far for this to carry light through.
static void soften(Bake *bake) {
    const int32_t count = bake->side * bake->side;
    for (int pass = 0; pass < 4; pass++) {
        const int32_t step = pass % 2 ? bake->side : 1;
        const bool is_forward = pass < 2;
        for (int32_t done = 0; done + step < count; done++) {
            const int32_t i = is_forward ? done : count - 1 - done;
            const float *other = bake->light[is_forward ? i + step : i - step];
            for (int channel = 0; channel < 3; channel++) {
                bake->light[i][channel] = (bake->light[i][channel] + other[channel]) / 2;
            }
        }
    }
}

// Darkens the ground near the line between two points, which are in cells from the tile's origin.
static void shade_near(Bake *bake, Point from, Point to, double radius, float strength) {
    const double reach = radius + 0.75;
    const Point run = point_sub(to, from);
    const double inverse = 1 / fmax(point_dot(run, run), 1e-9);
    const int32_t low_x = MAX((int32_t)((fmin(from.x, to.x) - reach + MARGIN) * FINE), 0);
    const int32_t low_y = MAX((int32_t)((fmin(from.y, to.y) - reach + MARGIN) * FINE), 0);
    const int32_t high_x =
        MIN((int32_t)((fmax(from.x, to.x) + reach + MARGIN) * FINE), bake->side - 1);
    const int32_t high_y =
        MIN((int32_t)((fmax(from.y, to.y) + reach + MARGIN) * FINE), bake->side - 1);
    for (int32_t y = low_y; y <= high_y; y++) {
        for (int32_t x = low_x; x <= high_x; x++) {
            const Point at = {(x + 0.5) / FINE - MARGIN - from.x,
                              (y + 0.5) / FINE - MARGIN - from.y, 0};
            const double along = CLAMP(point_dot(at, run) * inverse, 0.0, 1.0);
            const double gap = point_length(point_along(at, run, -along));
            const float nearness = (float)CLAMP((reach - gap) / (reach - radius), 0.0, 1.0);
            bake->cover[y * bake->side + x] += strength * nearness * nearness;
        }
    }
}

// Each wall counts as a short stroke at its middle, so that a straight run adds up evenly and a
// crease between two adds up to more.
static void shade_cell(Bake *bake, Cell cell) {
    const StoreyTile *storey = bake->storey;
    const Point corner = storey_corner(storey, cell, 0);
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        const Edge edge = dungeon_edge(storey->dungeon, cell, side);
        if ((edge & EDGE_WALL) || edge_is_shut(edge)) {
            const Point end = storey_corner(storey, cell_corner(cell, side == SIDE_UP ? 1 : 3), 0);
            const Point run = point_sub(end, corner);
            shade_near(bake, point_along(corner, run, 0.17), point_along(corner, run, 0.83),
                       WALL_HALF, (float)(0.42 * fmin(point_length(run), 1)));
        }
    }
    if (view_has_pillar(storey->view, cell)) {
        shade_near(bake, corner, corner, PILLAR_HALF, 0.15F);
    }
}

// A large prop casts the shadow of a post in each of its cells. Each darkens the floor at its foot.
static void add_casters(Bake *bake, const Thing *thing) {
    const PropKind *kind = thing->kind;
    const bool is_column = kind == bake->storey->dungeon->theme->fittings[FITTING_COLUMN];
    if (!kind->is_solid && !is_column) {
        return;
    }
    const Point origin = {bake->storey->origin.x, bake->storey->origin.y, 0};
    for (int32_t y = 0; y < kind->size[1]; y++) {
        for (int32_t x = 0; x < kind->size[0]; x++) {
            Point at = thing_point(thing, (Point){0.8 * (x - (kind->size[0] - 1) / 2.0),
                                                  0.8 * (y - (kind->size[1] - 1) / 2.0), 0});
            const Caster caster = {{(float)at.x, (float)at.y},
                                   is_column ? 0.17F : 0.3F,
                                   is_column ? (float)WALL_HEIGHT : kind->height};
            arrput(bake->casters, caster);
            at = point_sub((Point){at.x, at.y, 0}, origin);
            shade_near(bake, at, at, caster.radius, 0.6F);
        }
    }
}

static void find_casters(Bake *bake, Cell last) {
    Thing *things = nullptr;
    const Cell first = bake->first;
    dungeon_list_things(bake->storey->dungeon,
                        (Cell){first.x - LIGHT_RANGE, first.y - LIGHT_RANGE, first.z},
                        (Cell){last.x + LIGHT_RANGE, last.y + LIGHT_RANGE, first.z}, &things);
    for (const Thing *thing = things; thing < arrend(things); thing++) {
        add_casters(bake, thing);
    }
    arrfree(things);
}

void storey_bake_light(const StoreyTile *storey, Mesh *mesh) {
    enum { CELLS = TILE_SIDE + 2 * MARGIN };
    Bake *bake = NEW(Bake);
    bake->storey = storey;
    bake->first = (Cell){storey->origin.x - MARGIN, storey->origin.y - MARGIN, storey->origin.z};
    bake->per_cell = storey->view->is_plain ? 1 : FINE;
    bake->side = CELLS * bake->per_cell;
    const Cell last = {bake->first.x + CELLS, bake->first.y + CELLS, storey->origin.z};
    if (bake->per_cell == FINE) {
        find_casters(bake, last);
    }
    Light *lights = dungeon_lights(storey->dungeon, bake->first, last);
    for (ptrdiff_t i = 0; i < arrlen(lights); i++) {
        shine(bake, &lights[i]);
    }
    arrfree(lights);
    for (int32_t y = 0; bake->per_cell == FINE && y < CELLS; y++) {
        for (int32_t x = 0; x < CELLS; x++) {
            const Cell cell = {bake->first.x + x, bake->first.y + y, storey->origin.z};
            shade_cell(bake, cell);
            if (dungeon_get(storey->dungeon, cell).ground == GROUND_ROCK &&
                cell_within((Cell){x - 1, y - 1, 0}, (Cell){CELLS - 2, CELLS - 2, 1})) {
                spill_into_rock(bake, cell);
            }
        }
    }
    if (storey->dungeon->is_cave && bake->per_cell == FINE) {
        soften(bake);
    }
    MeshMap *map = mesh_add_map(mesh, (MeshMap){nullptr, bake->side, bake->side, -MARGIN, -MARGIN,
                                                1.0F / (float)bake->per_cell});
    for (int32_t i = 0; i < bake->side * bake->side; i++) {
        light_ease(bake->light[i]);
        texel_set_colour(map->texels[i], bake->light[i]);
        map->texels[i][3] = (uint8_t)(MIN(bake->cover[i], 1.0F) * 255);
    }
    arrfree(bake->casters);
    arrfree(bake->shadows);
    free(bake);
}
