#include "base/memory.h"
#include "mesh/buried.h"
#include "systems/dungeon/mesh/parts.h"

constexpr double SLAB_RIM = 0.5;

// The lowest storey stands on a plinth, deeper for a wider dungeon.
static double slab_bottom(const DungeonView *view) {
    const Cell size = view->dungeon->size;
    return !view->is_lowest ? SLAB_UNDERSIDE : -CLAMP(MAX(size.x, size.y) / 20, 1, 24) - 0.5;
}

Box dungeon_storey_bounds(const DungeonView *view) {
    const Cell size = view->dungeon->size;
    return (Box){{-SLAB_RIM, -SLAB_RIM, view_floor_height(view) + slab_bottom(view)},
                 {size.x + SLAB_RIM, size.y + SLAB_RIM, view_floor_height(view) + WALL_HEIGHT}};
}

// The floor of some rows; empty if they have none.
static Box measure_rows(const DungeonView *view, int32_t first, int32_t end) {
    const double floor = view_floor_height(view);
    Box box = BOX_EMPTY;
    for (int32_t y = first; y < end; y++) {
        const DungeonCell *row = dungeon_cell(view->dungeon, (Cell){0, y, view->level});
        int32_t left = 0;
        int32_t right = view->dungeon->size.x;
        while (left < right && row[left].ground == GROUND_ROCK) {
            left++;
        }
        while (left < right && row[right - 1].ground == GROUND_ROCK) {
            right--;
        }
        if (left < right) {
            box = box_union(box, (Box){{left, y, floor + WALL_HEIGHT / 2},
                                       {right, y + 1, floor + WALL_HEIGHT}});
        }
    }
    return box;
}

// A building that fills its lawn is shown with its plinth. Any other fills the picture itself.
void dungeon_storey_outline(const DungeonView *view, Box **boxes) {
    enum { STRIPS = 24, RIM = 3 };
    const Cell size = view->dungeon->size;
    const Box whole = measure_rows(view, 0, size.y);
    const bool is_full = fmax(whole.low.x, whole.low.y) <= RIM &&
                         fmax(size.x - whole.high.x, size.y - whole.high.y) <= RIM;
    if (box_is_empty(whole) || (is_full && view_has_lawn(view) && !view->dungeon->props)) {
        arrput(*boxes, dungeon_storey_bounds(view));
        return;
    }
    const int32_t rows = size.y / STRIPS + 1;
    for (int32_t y = 0; y < size.y; y += rows) {
        const Box strip = measure_rows(view, y, MIN(y + rows, size.y));
        if (!box_is_empty(strip)) {
            arrput(*boxes, strip);
        }
    }
}

static void add_all_walls(const StoreyTile *storey) {
    storey_add_walls(storey);
    storey_add_rock_faces(storey);
    storey_add_ceiling_work(storey);
}

// For a picture they are all one mesh. The floors come last, so that what stands on them spares
// shading them.
static int add_stonework(const StoreyTile *storey, MeshPlace place, Mesh **meshes) {
    const DungeonView *view = storey->view;

    const struct {
        const char *name;
        void (*add)(const StoreyTile *storey);
    } parts[] = {{"walls", add_all_walls},
                 {"pillars", storey_add_pillars},
                 {"doors", storey_add_doors},
                 {"props", view->lacks_props ? nullptr : storey_add_flat_props},
                 {"floors", storey_add_floors}};
    MeshBuilder *builder = storey->brush.builder;
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].add) {
            parts[i].add(storey);
        }
        if (view->is_model || i + 1 == COUNT_OF(parts)) {
            place.part = parts[i].name;
            meshes[count++] = builder_finish(builder, place);
        }
    }
    Mesh *last = meshes[count - 1];
    if (last && !view->is_model) {
        storey_bake_light(storey, last);
    }
    return count;
}

TileMeshes mesh_dungeon_tile(Workbench *bench, const DungeonView *view, Tile tile) {
    if (tile.level > 0) {
        return (TileMeshes){{paint_dungeon_tile(&bench->builder, view, tile)}};
    }
    const Dungeon *dungeon = view->dungeon;
    const Cell origin = {tile.place.x * TILE_SIDE, tile.place.y * TILE_SIDE, view->level};
    const StoreyTile storey = {
        view,
        dungeon,
        origin,
        cell_min((Cell){origin.x + TILE_SIDE, origin.y + TILE_SIDE, origin.z},
                 (Cell){dungeon->size.x + 1, dungeon->size.y + 1, origin.z}),
        {.builder = &bench->builder,
         .notes_solids = view->is_model,
         .skip = SKIP_BOTTOM,
         .cut = view->cut}};
    MeshPlace place = {
        SURFACE_TORCHLIT, {origin.x, origin.y, view_floor_height(view)}, UNIT_CELL, false};
    TileMeshes result = {};
    const int count = add_stonework(&storey, place, result.meshes);
    storey_add_pools(&storey);
    place.surface = SURFACE_WATER;
    place.part = "water";
    result.meshes[count] = builder_finish(&bench->builder, place);
    storey_add_marks(&storey);
    place.surface = SURFACE_UNLIT;
    place.part = "marks";
    result.meshes[count + 1] = builder_finish(&bench->builder, place);
    if (view->is_model) {
        drop_buried_faces(&bench->builder, &result);
    }
    // What lies around the rooms fills most of a picture, and so gets the cheapest surface.
    storey_add_flat_surroundings(&storey);
    storey_add_rock_top(&storey);
    place.surface = SURFACE_BAKED;
    place.part = "ground";
    result.meshes[count + 2] = builder_finish(&bench->builder, place);
    return result;
}

Mesh *mesh_dungeon_slab(MeshBuilder *builder, const DungeonView *view) {
    const double scale = 32; // so that 4096 cells fit in a vertex
    const Dungeon *dungeon = view->dungeon;
    const Point low = {-SLAB_RIM / scale, -SLAB_RIM / scale, 0};
    const Point inner = {dungeon->size.x / scale, dungeon->size.y / scale, 0};
    const Point high = {inner.x - low.x, inner.y - low.y, 0};
    const bool has_lawn = view_has_lawn(view);
    const double top = view_rock_height(view);
    const double bottom = slab_bottom(view);
    Brush brush = {builder, has_lawn ? MATERIAL_GROUND : MATERIAL_ROCK, .skip = 0};
    shape_plate(brush, (Point){low.x, low.y, top}, (Point){high.x, 0, top}, FACING_TOP);
    shape_plate(brush, (Point){low.x, inner.y, top}, high, FACING_TOP);
    shape_plate(brush, (Point){low.x, 0, top}, (Point){0, inner.y, top}, FACING_TOP);
    shape_plate(brush, (Point){inner.x, 0, top}, (Point){high.x, inner.y, top}, FACING_TOP);
    const struct {
        uint8_t material;
        double top;
    } strata[] = {{has_lawn ? MATERIAL_SOIL : MATERIAL_ROCK, top},
                  {MATERIAL_STRATA, fmax(round(bottom) / 4, -2)},
                  {MATERIAL_BEDROCK, floor(bottom * 1.4) / 2},
                  {0, bottom}};
    for (size_t i = 0; i + 1 < COUNT_OF(strata); i++) {
        const bool closes = i + 2 == COUNT_OF(strata) && (view->is_lowest || view->lift > 0);
        brush.material = strata[i].material;
        brush.skip = SKIP_TOP | (closes ? 0 : SKIP_BOTTOM);
        shape_box(brush, (Point){low.x, low.y, fmax(strata[i + 1].top, bottom)},
                  (Point){high.x, high.y, fmax(strata[i].top, bottom)});
    }
    Mesh *slab = builder_finish(
        builder,
        (MeshPlace){SURFACE_TILED, {0, 0, view_floor_height(view)}, {scale, scale, 1}, false});
    // As dark as the rock that it meets.
    for (uint32_t i = 0; view_has_crags(view) && i < mesh_quad_count(slab); i++) {
        for (int corner = 0; corner < 4; corner++) {
            slab->quads[i].corners[corner].occlusion = UINT8_MAX;
        }
    }
    return slab;
}
