#include "systems/walker/mesh/troll.h"

#include "mesh/shapes.h"

#define SCALE 0.25 // the size of the models' cell, which makes their vertices finer
#define STRIDE 0.8 // cells walked in two steps

const uint32_t BRAIN_COLOURS[BRAIN_BOTH] = {0x5B8FE0, 0xEE7F36};
const uint32_t STATE_COLOURS[WALKER_STATE_COUNT] = {0xDDE3EC, 0x4BE36B, 0xFF3B30};

void troll_palette_init(Palette *palette) {
    static const uint32_t TROLLS[BRAIN_BOTH][TROLL_MATERIALS] = {
        {0, 0xA9C8F0, 0xF0508C, 0x6B4426, 0xFFF8E6, 0x14141A, 0x8A6238},
        {0, 0xF8C68E, 0x57308F, 0x4A3524, 0xFFF8E6, 0x14141A, 0x8A6238}};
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

// A box of the troll. One off the middle has a twin on the other side.
typedef struct Part {
    uint8_t material;
    Point low, high;
    double pivot, swing; // a limb's height at the joint, and how far forward it goes a cell below
    bool is_single;
} Part;

static void add_box(MeshBuilder *builder, const Part *part, double side) {
    const ptrdiff_t first = arrlen(builder->groups[FACING_ANY]);
    const Point low = {side > 0 ? part->low.x : -part->high.x, part->low.y, part->low.z};
    const Point high = {side > 0 ? part->high.x : -part->low.x, part->high.y, part->high.z};
    shape_box((Brush){builder, part->material, .foot_shadow = 60, .is_ungrouped = true},
              point_scale(low, 1 / SCALE), point_scale(high, 1 / SCALE));
    for (Quad *quad = builder->groups[FACING_ANY] + first;
         quad < arrend(builder->groups[FACING_ANY]); quad++) {
        for (Vertex *corner = quad->corners; corner < quad->corners + 4; corner++) {
            const double below = part->pivot * VERTEX_STEPS / SCALE - corner->position[2];
            corner->slide[1] = (int8_t)lround(side * part->swing * below / SLIDE_STEPS);
        }
    }
}

static void add_troll(MeshBuilder *builder) {
    static const Part PARTS[] = {
        {TROLL_SKIN, {0.03, -0.07, 0}, {0.17, 0.1, 0.24}, 0.24, 0.7},              // legs
        {TROLL_CLOTH, {-0.2, -0.13, 0.19}, {0.2, 0.15, 0.3}},                      // loincloth
        {TROLL_SKIN, {-0.21, -0.16, 0.3}, {0.21, 0.13, 0.62}},                     // trunk
        {TROLL_BELLY, {-0.14, 0.13, 0.3}, {0.14, 0.18, 0.5}},                      // belly
        {TROLL_SKIN, {0.21, -0.07, 0.17}, {0.32, 0.07, 0.6}, 0.58, -0.42},         // arms
        {TROLL_CLUB, {0.225, 0.07, 0.17}, {0.305, 0.33, 0.26}, 0.58, -0.42, true}, // club
        {TROLL_SKIN, {-0.16, -0.06, 0.55}, {0.16, 0.22, 0.82}},                    // head
        {TROLL_BELLY, {-0.24, 0.04, 0.69}, {0.24, 0.09, 0.78}},                    // ears
        {TROLL_BELLY, {-0.04, 0.22, 0.63}, {0.04, 0.3, 0.73}},                     // nose
        {TROLL_HAIR, {-0.07, -0.11, 0.7}, {0.07, 0.19, TROLL_HEIGHT}},             // crest
        {TROLL_IVORY, {0.045, 0.22, 0.71}, {0.135, 0.23, 0.785}},                  // eyes
        {TROLL_PUPIL, {0.06, 0.23, 0.715}, {0.105, 0.235, 0.765}},
        {TROLL_IVORY, {0.08, 0.22, 0.56}, {0.12, 0.26, 0.66}}, // tusks
    };
    for (const Part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++) {
        add_box(builder, part, 1);
        if (part->low.x > 0 && !part->is_single) {
            add_box(builder, part, -1);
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
    static const Surface SURFACES[MODEL_COUNT] = {SURFACE_FIGURE, SURFACE_FAR_FIGURE, SURFACE_BLOB,
                                                  SURFACE_FAR_FIGURE, SURFACE_FIGURE};
    const Brush brush = {builder, .is_ungrouped = true};
    if (model == MODEL_TROLL) {
        add_troll(builder);
    } else if (model == MODEL_FAR_TROLL) {
        add_box(builder, &(Part){TROLL_SKIN, {-0.25, -0.17, 0}, {0.25, 0.2, 0.84}}, 1);
    } else if (model == MODEL_BLOB) {
        add_blob(brush);
    } else if (model == MODEL_BADGE) {
        shape_post(brush, (Post){{0, 0, 0}, 0.7, 0, 0.35, 4, 0});
        shape_post(brush, (Post){{0, 0, 0.7}, 0.4, 0.35, 0, 4, 0});
    } else {
        add_lure(brush);
    }
    return builder_finish(builder, (MeshPlace){SURFACES[model], {0}, {SCALE, SCALE, SCALE}, false});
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
