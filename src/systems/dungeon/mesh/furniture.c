// Meshes props. Those that stand have their light baked into their vertices, which is far cheaper
// to draw than stone is. Flat ones are part of the floor, and share its pattern and its light map.
#include "base/memory.h"
#include "systems/dungeon/mesh/parts.h"
#include "systems/dungeon/mesh/prop_faces.h"

constexpr double CELL = 0.25;         // of the mesh, which makes its vertices finer
constexpr double SMALLEST_FACE = 0.3; // in square pixels
// The detail of flat props, which is the same from any distance.
constexpr double FLAT_PIXELS = 48.0;

typedef struct Carver {
    const DungeonView *view;
    Brush brush;
    Point origin;
    double cell_pixels;
    const Light *lights; // stb_ds arrays: those near the plot,
    Light *in_sight;     // and those of them that reach the thing at hand
    double floor, cut;
    bool is_door; // which is lit on each side by that side's lights alone
} Carver;

static void bake(const Carver *carver, Point at, Point normal, Vertex *vertex) {
    // Each light counts as a little higher than it is, so that tops are as bright as the floor.
    const float wrap = carver->is_door ? 0 : 0.16F;
    float sum[3] = {};
    for (const Light *light = carver->in_sight; light < arrend(carver->in_sight); light++) {
        const Point way = {light->position[0] - at.x, light->position[1] - at.y,
                           light->height + 0.45 - at.z};
        const float squared = (float)(way.x * way.x + way.y * way.y);
        const float facing =
            (float)point_dot(way, normal) / sqrtf(squared + (float)(way.z * way.z) + 0.01F);
        const float lit = wrap + 1.3F * fmaxf(facing, 0);
        const float strength = lit * light_strength(light, squared + 0.35F);
        for (int channel = 0; channel < 3; channel++) {
            sum[channel] += strength * light->colour[channel];
        }
    }
    light_ease(sum);
    for (int channel = 0; channel < 3; channel++) {
        vertex->slide[channel] = (int8_t)(sqrtf(fminf(sum[channel], 1)) * INT8_MAX);
    }
    vertex->normal[0] = (int8_t)(normal.x * INT8_MAX);
    vertex->normal[1] = (int8_t)(normal.y * INT8_MAX);
    vertex->normal[2] = (int8_t)(normal.z * INT8_MAX);
    const double lowness = CLAMP(1 - (at.z - carver->floor) / 0.3, 0, 1);
    vertex->occlusion = (uint8_t)(170 * lowness * (1 - fmax(normal.z, 0)));
}

// Nobody looks up at what is near the floor or, from above, at anything.
static bool is_hidden(const Carver *carver, const PropFace *face) {
    const double area = point_length(face->area);
    const bool is_low = face->corners[0].z - carver->floor < 0.5;
    const bool faces_down = face->area.z < -0.8 * area;
    if (carver->view->is_model) {
        return faces_down && face->corners[0].z <= carver->floor;
    }
    return area * carver->cell_pixels * carver->cell_pixels < SMALLEST_FACE ||
           (faces_down && (is_low || !carver->view->is_on_foot));
}

// A slice presses what it cuts flat, which leaves no hole.
static void add_standing_face(void *context, const PropFace *face) {
    const Carver *carver = context;
    if (face->foot > carver->cut || is_hidden(carver, face)) {
        return;
    }
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = point_sub(face->corners[i], carver->origin);
        corners[i].z = fmin(corners[i].z, carver->cut);
        corners[i] = point_scale(corners[i], 1 / CELL);
    }
    Quad *quad = shape_face(brush_of(carver->brush, face->material), corners);
    for (int i = 0; quad && i < 4; i++) {
        bake(carver, face->corners[i], face->normals[i], &quad->corners[i]);
    }
}

// What hangs on a wall goes down with it.
static double cut_of(const DungeonView *view, const Thing *thing, bool is_door) {
    const double cut = view->cut != 0 ? view->cut : INFINITY;
    if (!view->low_sides) {
        return cut;
    }
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const bool is_on_it = is_door ? side == thing->edge
                                      : thing->kind->stance == HANGS_ON_WALL &&
                                            point_dot(thing->back, side_direction(side)) > 0.7;
        if (is_on_it) {
            return fmin(cut, view_wall_at(view, thing->cell, side));
        }
    }
    return cut;
}

static void add_thing(Carver *carver, Thing thing) {
    const DungeonView *view = carver->view;
    const Dungeon *dungeon = view->dungeon;
    carver->floor = thing.origin.z;
    carver->cut = cut_of(view, &thing, carver->is_door);
    if (thing.kind == dungeon->theme->fittings[FITTING_COLUMN] ||
        (thing.kind == dungeon->theme->fittings[FITTING_WAY_UP] && view->is_on_foot)) {
        thing.stretch = (view_post_height(view, thing.cell) - thing.origin.z) / WALL_HEIGHT;
    }
    const Point middle = {thing.cell.x + 0.5, thing.cell.y + 0.5, 0};
    const Point beyond = point_add(middle, side_direction(thing.edge));
    arrclear(carver->in_sight);
    for (const Light *light = carver->lights; light < arrend(carver->lights); light++) {
        if (light_reaches(dungeon, light, middle, view->level) ||
            (carver->is_door && light_reaches(dungeon, light, beyond, view->level))) {
            arrput(carver->in_sight, *light);
        }
    }
    thing_visit_faces(&thing, carver->cell_pixels, add_standing_face, carver);
}

static bool is_shown(const DungeonView *view, const Thing *thing) {
    // High on a staircase, there is no wall to hang on until the storey above is drawn.
    const bool has_no_wall = thing->kind->stance == HANGS_ON_WALL && !view->is_covered &&
                             !view->is_model && thing->origin.z >= 0.5;
    return !has_no_wall && (view->cut == 0 || thing->origin.z < view->cut);
}

static bool is_column(const DungeonView *view, const Thing *thing) {
    return thing->kind == view->dungeon->theme->fittings[FITTING_COLUMN];
}

// A model has them in named parts, and a picture in one mesh.
TileMeshes mesh_furniture(Workbench *bench, const DungeonView *view, Cell plot,
                          double cell_pixels) {
    enum { DOORS, PILLARS, PROPS, PART_COUNT };
    static const char *const NAMES[PART_COUNT] = {"doors", "pillars", "props"};
    const Cell low = {plot.x * PLOT_SIDE, plot.y * PLOT_SIDE, view->level};
    const Cell high = {low.x + PLOT_SIDE - 1, low.y + PLOT_SIDE - 1, low.z};
    Thing *things = nullptr;
    for (Cell cell = low; cell.y <= high.y; cell.y++) {
        for (cell.x = low.x; cell.x <= high.x; cell.x++) {
            view_list_leaves(view, cell, &things);
        }
    }
    const ptrdiff_t doors = arrlen(things);
    dungeon_list_things(view->dungeon, low, high, &things);
    Light *lights = things && !view->is_model ? dungeon_lights(view->dungeon, low, high) : nullptr;
    Carver carver = {view, {&bench->builder}, {low.x, low.y, 0}, cell_pixels, lights};
    MeshPlace place = {SURFACE_BAKED, {low.x, low.y, view_floor_height(view)}, {CELL, CELL, CELL}};
    TileMeshes result = {};
    for (int part = 0; part < PART_COUNT; part++) {
        carver.is_door = part == DOORS;
        for (ptrdiff_t i = 0; i < arrlen(things); i++) {
            const int own = is_column(view, &things[i]) ? PILLARS : PROPS;
            if ((i < doors ? DOORS : own) == part && things[i].kind->stance != LIES_FLAT &&
                is_shown(view, &things[i])) {
                add_thing(&carver, things[i]);
            }
        }
        if (view->is_model || part == PROPS) {
            place.part = NAMES[part];
            result.meshes[part] = builder_finish(&bench->builder, place);
        }
    }
    arrfree(carver.in_sight);
    arrfree(lights);
    arrfree(things);
    return result;
}

static void add_flat_face(void *context, const PropFace *face) {
    const StoreyTile *storey = context;
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = point_sub(face->corners[i], (Point){storey->origin.x, storey->origin.y, 0});
    }
    shape_face(brush_of(storey->brush, face->material), corners);
}

void storey_add_flat_props(const StoreyTile *storey) {
    Thing *things = nullptr;
    dungeon_list_things(storey->dungeon, storey->origin,
                        (Cell){storey->end.x - 1, storey->end.y - 1, storey->origin.z}, &things);
    StoreyTile context = *storey;
    for (const Thing *thing = things; thing < arrend(things); thing++) {
        if (thing->kind->stance == LIES_FLAT && is_shown(storey->view, thing) &&
            !storey->view->heat) {
            thing_visit_faces(thing, FLAT_PIXELS * (1 + storey->view->is_on_foot), add_flat_face,
                              &context);
        }
    }
    arrfree(things);
}
