#include "systems/puyo/mesh/bodies.h"

#include "mesh/shapes.h"

constexpr double SCALE = 1.0 / 64; // the size of the models' cell, which makes their vertices finer
constexpr double RADIUS = 0.47;
constexpr double FLATNESS = 0.86; // from front to back
constexpr double WAIST = 0.07;    // how much thinner a neck gets than where it leaves the ball

static const uint32_t PUYO_COLOURS[PUYO_KINDS] = {0,        0xF0303C, 0x3CC83C, 0x2C78F5,
                                                  0xFFD21E, 0xA94CEB, 0xAEB6C6};

void puyo_palette_init(Palette *palette) {
    static const uint32_t PAINTS[] = {0xFFFFFF, 0x16121E, 0xF2E6CF, 0xE8833A, 0x1B2142, 0x3A4478,
                                      0xFFFFFF, 0x9FB0E8, 0xFFD84A, 0xFF4A4A, 0x10132A};
    Material *materials = palette->materials;
    for (int puyo = 0; puyo < PUYO_KINDS; puyo++) {
        materials[puyo] = material_plain(PUYO_COLOURS[puyo]);
        materials[puyo].bevel = 1;
        materials[puyo].glow = puyo == PUYO_YELLOW ? 0.42F : 0.22F;
        materials[PAINT_FLASHING + puyo] = materials[puyo];
        materials[PAINT_FLASHING + puyo].glow = 1.1F;
        for (int channel = 0; channel < 3; channel++) {
            materials[PAINT_FLASHING + puyo].colour[channel] += 0.3F;
        }
    }
    for (size_t i = 0; i < COUNT_OF(PAINTS); i++) {
        const size_t paint = PAINT_EYE + i;
        materials[paint] = paint >= PAINT_FRAME && paint <= PAINT_BASE ? material_block(PAINTS[i])
                                                                       : material_plain(PAINTS[i]);
        materials[paint].glow = paint == PAINT_EYE ? 0.45F : 0;
    }
}

typedef struct Spot {
    Point place, normal;
} Spot;

static Vertex vertex_at(Spot spot, uint8_t material) {
    const Point at = point_scale((Point){spot.place.x, spot.place.y * FLATNESS, spot.place.z},
                                 VERTEX_STEPS / SCALE);
    Point normal = {spot.normal.x, spot.normal.y / FLATNESS, spot.normal.z};
    normal = point_scale(normal, 127 / point_length(normal));
    return (Vertex){
        {(int16_t)lround(at.x), (int16_t)lround(at.y), (int16_t)lround(at.z)},
        material,
        .normal = {(int8_t)lround(normal.x), (int8_t)lround(normal.y), (int8_t)lround(normal.z)},
        .spread = SPREAD_NONE};
}

// The corners may go round either way.
static void add_quad(MeshBuilder *builder, const Spot corners[4], uint8_t material) {
    const Point area = point_cross(point_sub(corners[2].place, corners[0].place),
                                   point_sub(corners[3].place, corners[1].place));
    const bool is_reversed = point_dot(area, point_add(corners[0].normal, corners[2].normal)) < 0;
    Quad *quad = builder_add(builder, FACING_ANY);
    for (int i = 0; i < 4; i++) {
        quad->corners[i] = vertex_at(corners[is_reversed ? 3 - i : i], material);
    }
}

static Spot on_ball(Point direction, double radius) {
    const Point normal = point_scale(direction, 1 / point_length(direction));
    return (Spot){point_scale(normal, radius), normal};
}

// The ball is a cube blown up. This is one of its faces.
typedef struct Face {
    Point out, across, up;
    int detail;
} Face;

// Steps are even in angle.
static Point face_aside(const Face *face, int i, int j) {
    return point_along(point_scale(face->across, tan(M_PI_2 * i / face->detail - M_PI_4)), face->up,
                       tan(M_PI_2 * j / face->detail - M_PI_4));
}

static Spot on_dome(const Face *face, int i, int j) {
    return on_ball(point_add(face->out, face_aside(face, i, j)), RADIUS);
}

static void add_dome(MeshBuilder *builder, const Face *face) {
    for (int j = 0; j < face->detail; j++) {
        for (int i = 0; i < face->detail; i++) {
            Spot corners[4] = {on_dome(face, i, j), on_dome(face, i + 1, j),
                               on_dome(face, i + 1, j + 1), on_dome(face, i, j + 1)};
            add_quad(builder, corners, 0);
        }
    }
}

// Ring 0 is the face's rim, and the last is on the cell's edge. Between them a curve leaves the
// ball at 45°, along its surface, and comes to run straight.
static Spot on_neck(const Face *face, int around, int ring, int rings) {
    const int n = face->detail;
    const int along = around % n;
    const int edge = around / n % 4;
    const Point aside = face_aside(face, (int[]){along, n, n - along, 0}[edge],
                                   (int[]){0, along, n, n - along}[edge]);
    if (ring == 0) {
        return on_ball(point_add(face->out, aside), RADIUS);
    }
    const Point outward = point_scale(aside, 1 / point_length(aside));
    const double start = RADIUS * M_SQRT1_2;
    const double t = (ring - 0.8) / (rings - 0.8);
    const double reach =
        (1 - t) * (1 - t) * start + 2 * t * (1 - t) * (start + WAIST) + t * t * 0.5;
    const double girth = start - WAIST * t * (2 - t);
    return (Spot){point_along(point_scale(face->out, reach), outward, girth),
                  point_along(point_scale(face->out, (1 - t) * WAIST), outward,
                              (1 - t) * WAIST + t * (0.5 - start - WAIST))};
}

static void add_neck(MeshBuilder *builder, const Face *face) {
    const int rings = face->detail / 2 + 1;
    for (int around = 0; around < 4 * face->detail; around++) {
        for (int ring = 0; ring < rings; ring++) {
            add_quad(builder,
                     (Spot[]){on_neck(face, around, ring, rings),
                              on_neck(face, around + 1, ring, rings),
                              on_neck(face, around + 1, ring + 1, rings),
                              on_neck(face, around, ring + 1, rings)},
                     0);
        }
        if (around % 2 == 0) { // a lid, for when it is shown alone
            Spot lid[4] = {{point_scale(face->out, 0.5), face->out}};
            for (int k = 1; k < 4; k++) {
                lid[k] = (Spot){on_neck(face, around + k - 1, rings, rings).place, face->out};
            }
            add_quad(builder, lid, 0);
        }
    }
}

static Mesh *finish(MeshBuilder *builder) {
    return builder_finish(builder, (MeshPlace){SURFACE_GLOSSY, {}, {SCALE, SCALE, SCALE}, false});
}

Mesh *puyo_body(MeshBuilder *builder, LinkMask links, int detail) {
    // In the order of a mask's bits, then the front and the back.
    static const Point OUTS[] = {{0, 0, 1},  {1, 0, 0}, {0, 0, -1},
                                 {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(OUTS); i++) {
        const Point across = OUTS[i].y == 0 ? (Point){0, 1, 0} : (Point){1, 0, 0};
        const Face face = {OUTS[i], across, point_cross(OUTS[i], across), detail};
        (links >> i & 1 ? add_neck : add_dome)(builder, &face);
    }
    return finish(builder);
}

// An ellipse on the right half of the face, with what is above a slanting line cut off.
typedef struct Patch {
    double x, z, width, height;
    double lid, slant; // the line's height over the middle, and its rise toward the outside
    double smile;      // if not 0, the patch bends down at its ends by this much
} Patch;

static Spot on_face(const Patch *patch, double side, double share, double angle, double lift) {
    const double dx = share * patch->width * cos(angle);
    const double dz = fmin(share * patch->height * sin(angle), patch->lid + patch->slant * dx) -
                      patch->smile * dx * dx / (patch->width * patch->width);
    const Point flat = {side * (patch->x + dx), 0, patch->z + dz};
    return on_ball((Point){flat.x, sqrt(RADIUS * RADIUS - point_dot(flat, flat)), flat.z},
                   RADIUS + lift);
}

static void add_patches(MeshBuilder *builder, const Patch *patch, uint8_t material, double lift) {
    enum { CORNERS = 16 };
    const double step = 2 * M_PI / CORNERS;
    for (int i = 0; patch->width > 0 && i < 2 * CORNERS; i += 2) {
        const double side = i < CORNERS ? 1 : -1;
        add_quad(builder,
                 (Spot[]){on_face(patch, side, 0, 0, lift), on_face(patch, side, 1, i * step, lift),
                          on_face(patch, side, 1, (i + 1) * step, lift),
                          on_face(patch, side, 1, (i + 2) * step, lift)},
                 material);
    }
}

Mesh *puyo_eyes(MeshBuilder *builder, Puyo puyo) {
    static const Patch EYES[PUYO_KINDS][2] = {
        [PUYO_RED] = {{0.155, 0.03, 0.15, 0.155, 0.045, 0.65},
                      {0.125, -0.005, 0.062, 0.075, 0.055, 0.65}},                 // cross
        [PUYO_GREEN] = {{0.15, 0.04, 0.15, 0.16, 1}, {0.12, 0.04, 0.07, 0.08, 1}}, // round
        [PUYO_BLUE] = {{0.16, 0.0, 0.145, 0.165, 0.05, -0.7},
                       {0.135, -0.04, 0.06, 0.07, 0.1, -0.7}},       // sad
        [PUYO_YELLOW] = {{}, {0.165, 0.1, 0.115, 0.045, 1, 0, 0.1}}, // laughing
        [PUYO_PURPLE] = {{0.165, 0.05, 0.16, 0.115, 0.005},
                         {0.15, 0.04, 0.065, 0.075, 0.015}}, // sleepy
        [PUYO_GARBAGE] = {{}, {0.14, 0.02, 0.045, 0.06, 1}}, // beady
    };
    add_patches(builder, &EYES[puyo][0], PAINT_EYE, 0.008);
    add_patches(builder, &EYES[puyo][1], PAINT_PUPIL, 0.018);
    return finish(builder);
}
