#include "systems/water/mesh/marks.h"

#include "mesh/shapes.h"

enum { STAFF_WHITE = 1, IRON, DARKNESS, SPRING_GLOW, RAIN, STAFF_COLOUR };

void water_marks_palette_init(Palette *palette) {
    static const uint32_t COLOURS[] = {0, 0xF2F2EE, 0x4A4E57, 0x0C0B0E, 0x6FD6E8, 0xB9CFE3};
    *palette = (Palette){};
    for (int i = 0; i < STAFF_COLOUR + SERIES_COUNT; i++) {
        palette->materials[i] =
            material_plain(i < STAFF_COLOUR ? COLOURS[i] : SERIES_COLOURS[i - STAFF_COLOUR]);
    }
    palette->materials[SPRING_GLOW].glow = 0.6F;
}

Mesh *mesh_water_mark(MeshBuilder *builder, WaterMark mark, Point foot, double height, int number) {
    const Brush brush = {builder, IRON, .skip = SKIP_BOTTOM};
    for (int band = 0; mark == MARK_GAUGE && band < 2 * fmin(height, 200); band++) {
        shape_post(brush_of(brush, (uint8_t)(band % 2 ? STAFF_WHITE
                                                      : STAFF_COLOUR + number % SERIES_COUNT)),
                   (Post){{0, 0, band / 2.0}, 0.5, 0.09, 0.09, 4, 0});
    }
    if (mark != MARK_GAUGE) {
        shape_post(brush, (Post){{}, 0.05, 0.34, 0.3, 8, 0});
        shape_post(brush_of(brush, mark == MARK_SPRING ? SPRING_GLOW : DARKNESS),
                   (Post){{},
                          mark == MARK_SPRING ? 0.3 : 0.065,
                          0.23,
                          mark == MARK_SPRING ? 0.1 : 0.23,
                          8,
                          0});
    }
    return builder_finish(builder, (MeshPlace){SURFACE_SMOOTH, foot, UNIT_CELL, false});
}

Mesh *mesh_rain(MeshBuilder *builder, Box box, int count, double fallen) {
    const Point size = point_sub(box.high, box.low);
    const double scale = fmax(fmax(size.x, size.y), size.z) / 200;
    const double length = fmin(0.7, size.z / 4);
    Random random = {};
    for (int i = 0; i < count; i++) {
        double at[3];
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = random_below(&random, 4096) / 4096.0;
        }
        const double room = size.z - length;
        const Point foot = point_scale(
            (Point){at[0] * size.x, at[1] * size.y, room - fmod(at[2] * room + fallen, room)},
            1 / scale);
        const Point head = {foot.x, foot.y, foot.z + length / scale};
        shape_face((Brush){builder, .material = RAIN},
                   (Point[]){foot, {foot.x + 1e-3, foot.y, foot.z}, head, head});
    }
    return builder_finish(builder,
                          (MeshPlace){SURFACE_LINES, box.low, {scale, scale, scale}, false});
}
