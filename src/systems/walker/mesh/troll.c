#include "systems/walker/mesh/troll.h"

#include "mesh/shapes.h"

constexpr double SCALE = 0.25; // the size of the models' cell, which makes their vertices finer
constexpr double STRIDE = 0.8; // cells walked in two steps

const uint32_t BRAIN_COLOURS[BRAIN_BOTH] = {0x5C8CC4, 0xDC8140};
const uint32_t STATE_COLOURS[WALKER_STATE_COUNT] = {0xDDE3EC, 0x4BE36B, 0xFF3B30};

void troll_palette_init(Palette *palette) {
    static const uint32_t TROLLS[BRAIN_BOTH][TROLL_MATERIALS] = {
        {0, 0x93B4CC, 0xA8402C, 0x6B4426, 0xFFF8E6, 0x14141A, 0x8A6238},
        {0, 0xE8B884, 0x3E2C3C, 0x4A3524, 0xFFF8E6, 0x14141A, 0x8A6238}};
    static const uint32_t MARKS[] = {0xFF2A2A, 0x2A6BFF, 0xFFE01A, 0x20F040,
                                     0xFFFFFF, 0xD9A8FF, 0x8C8C94};
    Material *materials = palette->materials;
    for (int brain = 0; brain < BRAIN_BOTH; brain++) {
        for (int part = 0; part < TROLL_MATERIALS; part++) {
            Material *material = &materials[brain * TROLL_MATERIALS + part];
            *material =
                material_plain(part == TROLL_SKIN ? BRAIN_COLOURS[brain] : TROLLS[brain][part]);
            material->glow = part == TROLL_IVORY ? 0.35F : 0.1F;
        }
    }
    for (int i = MARK_FIRST_RAY; i < LURE_MEAT; i++) {
        materials[i] = material_plain(i < MARK_FIRST_STATE ? MARKS[i - MARK_FIRST_RAY]
                                                           : STATE_COLOURS[i - MARK_FIRST_STATE]);
        materials[i].glow = 0.6F;
    }
    materials[LURE_MEAT] = material_plain(0xD2452C);
    materials[LURE_BONE] = material_plain(0xFFF4DC);
    materials[LURE_MEAT].glow = materials[LURE_BONE].glow = 0.4F;
}

// A round lump of the troll, between two points. One off the middle has a twin on the other side.
typedef struct Lump {
    uint8_t material;
    Point from, to;
    double radii[3];     // at its start, its middle and its end
    double pivot, swing; // a limb's height at the joint, and how far forward it goes a cell below
    bool is_single;
    bool is_fine; // so only a near troll has it
} Lump;

typedef struct Ring {
    Point middle;
    double radius;
    double lean; // of its normals along the lump
} Ring;

static Point unit(Point point) {
    return point_scale(point, 1 / point_length(point));
}

static void finish_vertex(Vertex *vertex, const Lump *lump, double side, Point normal) {
    const double below = lump->pivot * VERTEX_STEPS / SCALE - vertex->position[2];
    vertex->slide[1] = (int8_t)CLAMP(lround(side * lump->swing * below / SLIDE_STEPS), -127, 127);
    vertex->normal[0] = (int8_t)(normal.x * INT8_MAX);
    vertex->normal[1] = (int8_t)(normal.y * INT8_MAX);
    vertex->normal[2] = (int8_t)(normal.z * INT8_MAX);
    vertex->occlusion = (uint8_t)(130 * fmax(-normal.z, 0));
}

static void add_band(MeshBuilder *builder, const Lump *lump, double side, const Ring rings[2],
                     Point along, int sides) {
    const Point right =
        unit(point_cross(fabs(along.y) > 0.9 ? (Point){0, 0, 1} : (Point){0, 1, 0}, along));
    const Point front = point_cross(along, right);
    for (int step = 0; step < sides; step++) {
        Point corners[4];
        Point normals[4];
        for (int i = 0; i < 4; i++) {
            const Ring *ring = &rings[i / 2];
            const double angle = 2 * M_PI * (step + 0.5 + (i == 1 || i == 2)) / sides;
            const Point out = point_along(point_scale(right, cos(angle)), front, sin(angle));
            corners[i] = point_scale(point_along(ring->middle, out, ring->radius), 1 / SCALE);
            normals[i] = unit(point_along(out, along, ring->lean));
        }
        Quad *quad = shape_face((Brush){builder, lump->material, .is_ungrouped = true}, corners);
        for (int i = 0; quad && i < 4; i++) {
            finish_vertex(&quad->corners[i], lump, side, normals[i]);
        }
    }
}

static void add_lump(MeshBuilder *builder, const Lump *lump, double side, bool is_near) {
    const Point from = {side * lump->from.x, lump->from.y, lump->from.z};
    const Point to = {side * lump->to.x, lump->to.y, lump->to.z};
    const Point along = unit(point_sub(to, from));
    const double *radii = lump->radii;
    const Ring rings[] = {{point_along(from, along, -0.55 * radii[0]), 0, -9},
                          {from, radii[0], -0.7},
                          {point_scale(point_add(from, to), 0.5), radii[1], 0},
                          {to, radii[2], 0.7},
                          {point_along(to, along, 0.55 * radii[2]), 0, 9}};
    if (is_near) {
        for (size_t i = 0; i + 1 < COUNT_OF(rings); i++) {
            add_band(builder, lump, side, &rings[i], along, radii[1] > 0.04 ? 8 : 5);
        }
        return;
    }
    const int sides = radii[1] > 0.1 ? 5 : 3;
    const Ring wide[] = {rings[0],
                         {from, fmax(radii[0], radii[1]), -0.7},
                         {to, fmax(radii[1], radii[2]), 0.7},
                         rings[4]};
    for (size_t i = 0; i + 1 < COUNT_OF(wide); i++) {
        add_band(builder, lump, side, &wide[i], along, sides);
    }
}

// It stoops, with its head slung low and its knuckles near the ground.
static void add_troll(MeshBuilder *builder, bool is_near) {
    static const Lump LUMPS[] = {
        // Its legs and feet, its loincloth, its belly and its hump.
        {TROLL_SKIN, {0.1, -0.03, 0.3}, {0.12, -0.02, 0.05}, {0.085, 0.07, 0.055}, 0.3, 0.75},
        {TROLL_SKIN,
         {0.12, -0.03, 0.035},
         {0.135, 0.09, 0.035},
         {0.04, 0.05, 0.045},
         0.3,
         0.75,
         .is_fine = true},
        {TROLL_CLOTH, {0, -0.01, 0.2}, {0, -0.01, 0.34}, {0.17, 0.19, 0.175}, .is_fine = true},
        {TROLL_BELLY, {0, 0.05, 0.37}, {0, 0.07, 0.5}, {0.12, 0.15, 0.11}, .is_fine = true},
        {TROLL_SKIN, {0, -0.02, 0.34}, {0, -0.02, 0.7}, {0.16, 0.205, 0.19}},
        // Its arms, down to the fists, and its club.
        {TROLL_SKIN, {0.19, 0, 0.67}, {0.28, 0, 0.44}, {0.095, 0.08, 0.055}, 0.68, -0.5},
        {TROLL_SKIN, {0.28, 0, 0.44}, {0.28, 0.08, 0.2}, {0.05, 0.06, 0.075}, 0.68, -0.5},
        {TROLL_CLUB,
         {0.28, 0.04, 0.18},
         {0.29, 0.36, 0.33},
         {0.022, 0.042, 0.07},
         0.68,
         -0.5,
         true},
        // Its head, jaw, nose, ears and mane.
        {TROLL_SKIN, {0, 0.15, 0.68}, {0, 0.14, 0.8}, {0.115, 0.125, 0.09}},
        {TROLL_BELLY,
         {-0.06, 0.2, 0.645},
         {0.06, 0.2, 0.645},
         {0.055, 0.075, 0.055},
         .is_fine = true},
        {TROLL_BELLY, {0, 0.25, 0.765}, {0, 0.31, 0.705}, {0.018, 0.036, 0.04}, .is_fine = true},
        {TROLL_BELLY, {0.1, 0.12, 0.77}, {0.26, 0.07, 0.83}, {0.025, 0.04, 0}},
        {TROLL_HAIR, {0, 0.15, 0.85}, {0, -0.13, 0.78}, {0.035, 0.075, 0.04}},
        {TROLL_HAIR,
         {0.02, 0.15, 0.85},
         {0.05, 0.17, TROLL_HEIGHT},
         {0.03, 0.022, 0},
         .is_fine = true},
        // Its brows, eyes, mouth and tusks.
        {TROLL_HAIR,
         {0.02, 0.255, 0.79},
         {0.1, 0.22, 0.82},
         {0.012, 0.016, 0.008},
         .is_fine = true},
        {TROLL_IVORY,
         {0.055, 0.225, 0.77},
         {0.058, 0.243, 0.77},
         {0.02, 0.024, 0.018},
         .is_fine = true},
        {TROLL_PUPIL,
         {0.055, 0.248, 0.77},
         {0.055, 0.254, 0.77},
         {0.01, 0.011, 0.008},
         .is_fine = true},
        {TROLL_PUPIL,
         {-0.065, 0.255, 0.675},
         {0.065, 0.255, 0.675},
         {0.008, 0.016, 0.008},
         .is_fine = true},
        {TROLL_IVORY,
         {0.065, 0.25, 0.665},
         {0.085, 0.28, 0.745},
         {0.018, 0.016, 0},
         .is_fine = true},
    };
    for (const Lump *lump = LUMPS; lump < LUMPS + COUNT_OF(LUMPS); lump++) {
        if (lump->is_fine && !is_near) {
            continue;
        }
        add_lump(builder, lump, 1, is_near);
        if (lump->from.x > 0 && !lump->is_single) {
            add_lump(builder, lump, -1, is_near);
        }
    }
}

// A ham on its bone, stuck in the ground.
static void add_lure(Brush brush) {
    static const double PROFILE[][2] = {{0, 0.14},   {1.3, 0.14}, {1.3, 0.22},
                                        {2.1, 0.75}, {2.8, 0.75}, {3.2, 0.4},
                                        {3.2, 0.14}, {3.5, 0.14}, {3.75, 0.3}};
    for (size_t i = 0; i + 1 < COUNT_OF(PROFILE); i++) {
        if (PROFILE[i + 1][0] > PROFILE[i][0]) {
            shape_post(brush_of(brush, i >= 2 && i < 5 ? LURE_MEAT : LURE_BONE),
                       (Post){{0, 0, PROFILE[i][0]},
                              PROFILE[i + 1][0] - PROFILE[i][0],
                              PROFILE[i][1],
                              PROFILE[i + 1][1],
                              8,
                              0});
        }
    }
}

// Its normals run from corner to corner, for the shader to make it round.
static void add_blob(Brush brush) {
    Quad *quad =
        shape_face(brush, (Point[]){{-2, -2, 0.08}, {2, -2, 0.08}, {2, 2, 0.08}, {-2, 2, 0.08}});
    for (Vertex *corner = quad->corners; corner < quad->corners + 4; corner++) {
        corner->normal[0] = corner->position[0] < 0 ? -127 : 127;
        corner->normal[1] = corner->position[1] < 0 ? -127 : 127;
    }
}

Mesh *troll_model(MeshBuilder *builder, TrollModel model) {
    static const Surface SURFACES[MODEL_COUNT] = {SURFACE_FIGURE,     SURFACE_FIGURE,
                                                  SURFACE_FAR_FIGURE, SURFACE_BLOB,
                                                  SURFACE_FAR_FIGURE, SURFACE_FIGURE};
    const Brush brush = {builder, .is_ungrouped = true};
    if (model == MODEL_TROLL || model == MODEL_NEAR_TROLL) {
        add_troll(builder, model == MODEL_NEAR_TROLL);
    } else if (model == MODEL_FAR_TROLL) {
        shape_box((Brush){builder, TROLL_SKIN, .foot_shadow = 60, .is_ungrouped = true},
                  point_scale((Point){-0.25, -0.17, 0}, 1 / SCALE),
                  point_scale((Point){0.25, 0.2, 0.84}, 1 / SCALE));
    } else if (model == MODEL_BLOB) {
        add_blob(brush);
    } else if (model == MODEL_BADGE) {
        shape_post(brush, (Post){{0, 0, 0}, 0.7, 0, 0.35, 4, 0});
        shape_post(brush, (Post){{0, 0, 0.7}, 0.4, 0.35, 0, 4, 0});
    } else {
        add_lure(brush);
    }
    return builder_finish(builder, (MeshPlace){SURFACES[model], {}, {SCALE, SCALE, SCALE}, false});
}

Pose troll_pose(const Stance *stance, double clock) {
    const double step = sin(2 * M_PI * stance->stride / STRIDE) * stance->pace;
    const double rest = 1 - stance->pace;
    return (Pose){
        {(float)stance->position[0], (float)stance->position[1], (float)stance->position[2]},
        .yaw = (float)(2 * M_PI * (stance->heading - 0.25) + 0.3 * rest * sin(0.7 * clock)),
        .swing = (float)(step + 0.12 * rest * sin(1.7 * clock)),
        .lean = (float)(0.07 * step + 0.06 * rest * sin(1.7 * clock)),
        .width = 1,
        .height = (float)(1 - 0.06 * step * step + 0.02 * rest * sin(2.6 * clock)),
    };
}
