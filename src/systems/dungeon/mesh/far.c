// A dungeon from so far away that a cell is a pixel or two: a flat picture of its plan.
#include "systems/dungeon/mesh/parts.h"

enum { TEXELS = 4 * TILE_SIDE };

// Each cell has four samples: its corner, its top edge, its left edge and its middle.
static uint8_t sample_material(const DungeonView *view, int32_t half_x, int32_t half_y) {
    const DungeonCell cell =
        dungeon_get(view->dungeon, (Cell){half_x / 2, half_y / 2, view->level});
    const Edge edge = (Edge)((half_y & 1 ? 0 : cell.top) | (half_x & 1 ? 0 : cell.left));
    const uint8_t heat = view_heat_at(view, (Cell){half_x / 2, half_y / 2, view->level});
    if (heat && !view_shows_wall(view, edge)) {
        return heat;
    }
    if (view_shows_wall(view, edge) && view_wall_style(view) == WALLS_BUILT) {
        return MATERIAL_BARS; // the wall with its shadow
    }
    if (cell.ground == GROUND_ROCK) {
        return view_has_lawn(view) ? MATERIAL_GROUND : MATERIAL_ROCK;
    }
    if (cell.ground == GROUND_SHALLOW || cell.ground == GROUND_DEEP) {
        return MATERIAL_WATER;
    }
    if (cell.marks & MARK_TORCHES) {
        return MARK_PIN;
    }
    // Underground, a pale floor stands in for the light of its fires.
    return view_has_lawn(view) ? MATERIAL_FLOOR : MARK_PAPER;
}

// The mean of the samples at the corners of a square, which is `halves` samples wide.
static void paint_texel(const DungeonView *view, const Palette *palette, int32_t left, int32_t top,
                        int32_t halves, uint8_t texel[4]) {
    const int32_t samples = MIN(halves, 2);
    float colour[3] = {};
    for (int32_t y = 0; y < samples; y++) {
        for (int32_t x = 0; x < samples; x++) {
            const uint8_t material =
                sample_material(view, left + x * (halves - 1), top + y * (halves - 1));
            for (int channel = 0; channel < 3; channel++) {
                colour[channel] +=
                    palette->materials[material].colour[channel] / (float)(samples * samples);
            }
        }
    }
    texel_set_colour(texel, colour);
}

Mesh *paint_dungeon_tile(MeshBuilder *builder, const DungeonView *view, Tile tile) {
    const Dungeon *dungeon = view->dungeon;
    const Cell origin = tile_origin(tile);
    const double scale = 1 << tile.level;
    const Point size = {MIN(dungeon->size.x - origin.x, tile_side(tile)) / scale,
                        MIN(dungeon->size.y - origin.y, tile_side(tile)) / scale, 0};
    shape_plate((Brush){builder, .material = MATERIAL_FLOOR}, (Point){}, size, FACING_TOP);
    const double height = view_floor_height(view) + view_rock_height(view);
    Mesh *mesh = builder_finish(
        builder,
        (MeshPlace){SURFACE_PAINTED, {origin.x, origin.y, height}, {scale, scale, 1}, false});
    if (!mesh) {
        return nullptr;
    }
    Palette palette;
    dungeon_palette_init(&palette, dungeon->theme);
    MeshMap *map = mesh_add_map(mesh, (MeshMap){nullptr, TEXELS, TEXELS, 0, 0, (float)scale / 4});
    const int32_t halves = 1 << (tile.level - 1); // to a texel's side
    for (int32_t y = 0; y < TEXELS; y++) {
        for (int32_t x = 0; x < TEXELS; x++) {
            paint_texel(view, &palette, 2 * origin.x + x * halves, 2 * origin.y + y * halves,
                        halves, map->texels[y * TEXELS + x]);
        }
    }
    return mesh;
}
