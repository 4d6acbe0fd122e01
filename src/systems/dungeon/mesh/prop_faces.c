#include "systems/dungeon/mesh/prop_faces.h"

#include "base/memory.h"
#include "base/random.h"
#include "systems/dungeon/mesh/parts.h"

// In pixels: the least width of a part that is drawn, and of one that glows; and the length that a
// curve is cut into.
constexpr double SMALLEST_PART = 2.3;
constexpr double SMALLEST_FLAME = 0.6;
constexpr double CURVE_STEP = 5.0;
constexpr double SMALLEST_VOXEL = 1.6;

// From a part's own space to the dungeon's.
typedef struct Basis {
    Point x, y, z, origin;
} Basis;

typedef struct Modeller {
    const Thing *thing;
    FaceVisitor *visit;
    void *context;
} Modeller;

// One copy of a part.
typedef struct Copy {
    const Modeller *modeller;
    const PropPart *part;
    Basis basis;
    double pixels; // to a unit of its own space
    uint8_t material;
} Copy;

static Point point_of(const float values[3]) {
    return (Point){values[0], values[1], values[2]};
}

static Point carried(const Basis *basis, Point direction) {
    return point_along(point_along(point_scale(basis->x, direction.x), basis->y, direction.y),
                       basis->z, direction.z);
}

static Basis within(const Basis *outer, Basis inner) {
    return (Basis){carried(outer, inner.x), carried(outer, inner.y), carried(outer, inner.z),
                   point_add(outer->origin, carried(outer, inner.origin))};
}

static Point unit(Point point) {
    return point_scale(point, 1 / fmax(point_length(point), 1e-12));
}

// Corners go anticlockwise, as seen from outside in the part's own space. With no normals it is
// flat.
static void add_face(const Copy *copy, const Point corners[4], const Point *normals) {
    const Basis *basis = &copy->basis;
    const Basis across = {point_cross(basis->y, basis->z), point_cross(basis->z, basis->x),
                          point_cross(basis->x, basis->y)};
    const bool is_mirrored = point_dot(across.x, basis->x) < 0;
    PropFace face = {.foot = basis->origin.z, .material = copy->material};
    for (int i = 0; i < 4; i++) {
        const int from = is_mirrored ? 3 - i : i;
        face.corners[i] = point_add(basis->origin, carried(basis, corners[from]));
        if (normals) {
            face.normals[i] =
                point_scale(unit(carried(&across, normals[from])), is_mirrored ? -1 : 1);
        }
    }
    face.area = point_scale(point_cross(point_sub(face.corners[2], face.corners[0]),
                                        point_sub(face.corners[3], face.corners[1])),
                            0.5);
    for (int i = 0; !normals && i < 4; i++) {
        face.normals[i] = unit(face.area);
    }
    if (point_length(face.area) > 1e-8) {
        copy->modeller->visit(copy->modeller->context, &face);
    }
}

static void add_polygon(const Copy *copy, const Point *points, int count, bool is_reversed) {
    for (int i = 1; i + 1 < count; i += 2) {
        const Point last = points[MIN(i + 2, count - 1)];
        add_face(copy,
                 is_reversed ? (Point[]){last, points[i + 1], points[i], points[0]}
                             : (Point[]){points[0], points[i], points[i + 1], last},
                 nullptr);
    }
}

// Each outline goes anticlockwise as seen from the top one.
static void add_prism(const Copy *copy, const Point *bottom, const Point *top, int count) {
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        add_face(copy, (Point[]){bottom[i], bottom[next], top[next], top[i]}, nullptr);
    }
    add_polygon(copy, top, count, false);
    add_polygon(copy, bottom, count, true);
}

static void set_rectangle(Point corners[4], const float size[2], double z) {
    const double x = size[0] / 2.0;
    const double y = size[1] / 2.0;
    corners[0] = (Point){-x, -y, z};
    corners[1] = (Point){x, -y, z};
    corners[2] = (Point){x, y, z};
    corners[3] = (Point){-x, y, z};
}

static void add_box(const Copy *copy) {
    Point bottom[4];
    Point top[4];
    set_rectangle(bottom, copy->part->size, 0);
    set_rectangle(top, copy->part->ends, copy->part->size[2]);
    if (copy->part->size[2] == 0) {
        add_face(copy, bottom, nullptr);
    } else {
        add_prism(copy, bottom, top, 4);
    }
}

static void add_plate(const Copy *copy) {
    const PropPart *part = copy->part;
    const int count = part->point_count;
    double area = 0;
    for (int i = 0; i < count; i++) {
        const float *next = part->outline[(i + 1) % count];
        area += part->outline[i][0] * next[1] - part->outline[i][1] * next[0];
    }
    Point back[PART_MAX_POINTS];
    Point front[PART_MAX_POINTS];
    for (int i = 0; i < count; i++) {
        const float *point = part->outline[area > 0 ? i : count - 1 - i];
        back[i] = (Point){point[0], part->size[1] / 2.0, point[1]};
        front[i] = (Point){point[0], -part->size[1] / 2.0, point[1]};
    }
    add_prism(copy, back, front, count);
}

static int sides_for(const Copy *copy, double radius) {
    const int needed = (int)(2 * M_PI * radius * copy->pixels / CURVE_STEP) + 1;
    return MIN(MAX(needed, 4), copy->part->sides);
}

// In an outline that is turned, x is the radius.
static Point outward_of(Point from, Point to) {
    return unit((Point){to.z - from.z, 0, from.x - to.x});
}

// A gentle bend in the outline is shaded as a curve.
static Point blend_normals(Point own, Point next) {
    return point_dot(own, next) > 0.6 ? unit(point_add(own, next)) : own;
}

static Point spun(Point point, Point way) {
    return (Point){point.x * way.x, point.x * way.y, point.z};
}

static void add_turned(const Copy *copy, const Point *outline, int count, int sides) {
    assert(sides >= 3 && sides <= PART_MAX_POINTS);
    Point ways[PART_MAX_POINTS + 1];
    Point ends[2][PART_MAX_POINTS];
    for (int i = 0; i < sides; i++) {
        const double angle = 2 * M_PI * (i + 0.5) / sides;
        ways[i] = (Point){cos(angle), sin(angle), 0};
        ends[0][i] = spun(outline[0], ways[i]);
        ends[1][i] = spun(outline[count - 1], ways[i]);
    }
    ways[sides] = ways[0];
    for (const Point *low = outline; low + 1 < outline + count; low++) {
        const Point own = outward_of(low[0], low[1]);
        const Point below = low > outline ? blend_normals(own, outward_of(low[-1], low[0])) : own;
        const Point above =
            low + 2 < outline + count ? blend_normals(own, outward_of(low[1], low[2])) : own;
        for (const Point *way = ways; way < ways + sides; way++) {
            const Point normals[] = {spun(below, way[0]), spun(below, way[1]), spun(above, way[1]),
                                     spun(above, way[0])};
            add_face(copy,
                     (Point[]){spun(low[0], way[0]), spun(low[0], way[1]), spun(low[1], way[1]),
                               spun(low[1], way[0])},
                     copy->part->is_faceted ? nullptr : normals);
        }
    }
    add_polygon(copy, ends[0], sides, true);
    add_polygon(copy, ends[1], sides, false);
}

// A point that is less than half a pixel off the line between its neighbours is left out.
static void add_lathe(const Copy *copy) {
    const PropPart *part = copy->part;
    Point outline[PART_MAX_POINTS];
    int count = 0;
    double radius = 0;
    for (int i = 0; i < part->point_count; i++) {
        const Point point = {part->outline[i][0], 0, part->outline[i][1]};
        radius = fmax(radius, point.x);
        if (count >= 2 && fabs(point_dot(point_sub(outline[count - 1], point),
                                         outward_of(outline[count - 2], point))) *
                                  copy->pixels <
                              0.5) {
            count--;
        }
        outline[count++] = point;
    }
    add_turned(copy, outline, count, sides_for(copy, radius));
}

static void add_ball(const Copy *copy) {
    const Point radii = point_of(copy->part->size);
    Copy ball = *copy;
    ball.basis = within(&copy->basis, (Basis){{radii.x, 0, 0}, {0, radii.y, 0}, {0, 0, radii.z}});
    const int sides = sides_for(copy, fmax(radii.x, radii.y));
    const int bands = MAX(sides / 2, 2) + (sides > 4 && sides % 2);
    Point outline[PART_MAX_POINTS];
    for (int i = 0; i <= bands; i++) {
        outline[i] = (Point){i % bands ? sin(M_PI * i / bands) : 0, 0, -cos(M_PI * i / bands)};
    }
    add_turned(&ball, outline, bands + 1, sides);
}

static void add_rod(const Copy *copy) {
    const Point run = point_of(copy->part->size);
    const float *radii = copy->part->ends;
    const Point along = unit(run);
    const Point aside =
        unit(point_cross(fabs(along.z) > 0.99 ? (Point){0, 1, 0} : (Point){0, 0, 1}, along));
    Copy rod = *copy;
    rod.basis = within(&copy->basis, (Basis){aside, point_cross(along, aside), along});
    const double radius = fmaxf(radii[0], radii[1]);
    add_turned(&rod, (Point[]){{radii[0], 0, 0}, {radii[1], 0, point_length(run)}}, 2,
               radius * copy->pixels < 1 ? 3 : sides_for(copy, radius));
}

// The side of a square as large as the part appears, in its own space.
static double apparent_size(const PropPart *part) {
    Point extent = point_of(part->size);
    if (part->shape == PART_BALL) {
        extent = point_scale(extent, 2);
    } else if (part->shape == PART_ROD) {
        extent = (Point){point_length(extent), part->ends[0] + part->ends[1], 0};
    } else if (part->shape != PART_BOX) {
        Box box = BOX_EMPTY;
        for (int i = 0; i < part->point_count; i++) {
            const Point point = {part->outline[i][0], 0, part->outline[i][1]};
            box = box_union(box, (Box){point, point});
        }
        extent = point_sub(box.high, box.low);
        if (part->shape == PART_LATHE) {
            extent.x = extent.y = 2 * box.high.x;
        }
    }
    return sqrt(fmax(extent.x * extent.y, fmax(extent.x, extent.y) * extent.z));
}

static Point turned(Point point, int axis, double degrees) {
    if (degrees == 0) {
        return point;
    }
    const double cosine = cos(degrees * M_PI / 180);
    const double sine = sin(degrees * M_PI / 180);
    if (axis == 0) {
        return (Point){point.x, cosine * point.y - sine * point.z,
                       sine * point.y + cosine * point.z};
    }
    if (axis == 1) {
        return (Point){cosine * point.x + sine * point.z, point.y,
                       cosine * point.z - sine * point.x};
    }
    return (Point){cosine * point.x - sine * point.y, sine * point.x + cosine * point.y, point.z};
}

static Basis turned_basis(Basis basis, int axis, double degrees) {
    return (Basis){turned(basis.x, axis, degrees), turned(basis.y, axis, degrees),
                   turned(basis.z, axis, degrees), turned(basis.origin, axis, degrees)};
}

static Basis basis_of(const PropPart *part) {
    Basis basis = {{part->scale[0], 0, 0}, {0, part->scale[1], 0}, {0, 0, part->scale[2]}};
    for (int axis = 0; axis < 3; axis++) {
        basis = turned_basis(basis, axis, part->angles[axis]);
    }
    basis.origin = point_of(part->at);
    return basis;
}

static void add_parts(const Copy *whole, const PropKind *kind, Random random);

static void add_copy(Copy copy, Random random) {
    const PropPart *part = copy.part;
    if (!random_chance(&random, part->chance)) {
        return;
    }
    copy.basis.z =
        point_scale(copy.basis.z, 1 - (double)part->vary * random_below(&random, 101) / 100.0);
    if (part->material_count > 0) {
        copy.material = part->materials[random_below(&random, part->material_count)];
    }
    if (copy.material == MATERIAL_KEY && copy.modeller->thing->key) {
        copy.material = (uint8_t)(KEY_METAL + copy.modeller->thing->key - 1);
    }
    static void (*const ADD[])(const Copy *) = {[PART_BOX] = add_box,
                                                [PART_LATHE] = add_lathe,
                                                [PART_BALL] = add_ball,
                                                [PART_ROD] = add_rod,
                                                [PART_PLATE] = add_plate};
    if (part->shape == PART_USE) {
        add_parts(&copy, part->used, random);
    } else {
        ADD[part->shape](&copy);
    }
}

static void add_images(const Copy *copy, Basis own, Random *random) {
    const PropPart *part = copy->part;
    for (int32_t step = 0; step < part->ring; step++) {
        const Basis in_ring = turned_basis(own, 2, 360.0 * step / part->ring);
        for (unsigned mirrors = 0; mirrors <= part->mirrors; mirrors++) {
            if (mirrors & ~part->mirrors) {
                continue;
            }
            const Basis mirror = {{mirrors & MIRROR_X ? -1 : 1, 0, 0},
                                  {0, mirrors & MIRROR_Y ? -1 : 1, 0},
                                  {0, 0, 1}};
            Copy image = *copy;
            image.basis = within(&copy->basis, within(&mirror, in_ring));
            add_copy(image, (Random){random_next(random)});
        }
    }
}

static bool is_seen(const Copy *copy) {
    const PropPart *part = copy->part;
    const Thing *thing = copy->modeller->thing;
    if (part->time == (thing->is_open ? PART_WHEN_SHUT : PART_WHEN_OPEN)) {
        return false;
    }
    return part->shape == PART_USE ||
           apparent_size(part) * copy->pixels >= (part->glows ? SMALLEST_FLAME : SMALLEST_PART);
}

static void add_voxel_face(const Copy *whole, const PropPart *part) {
    Copy copy = *whole;
    copy.material = part->materials[0];
    const int axis = part->face / 2;
    const bool is_high = part->face % 2;
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        float at[3] = {part->at[0], part->at[1], part->at[2]};
        at[axis] += is_high ? part->size[axis] : 0;
        at[(axis + 1) % 3] += i == 1 || i == 2 ? part->size[(axis + 1) % 3] : 0;
        at[(axis + 2) % 3] += i >= 2 ? part->size[(axis + 2) % 3] : 0;
        corners[i] = point_of(at);
    }
    add_polygon(&copy, corners, 4, !is_high);
}

static void add_model(const Copy *whole, const PropKind *kind) {
    int32_t coarseness = 0;
    while (coarseness < kind->coarsest &&
           kind->voxel_size * (float)(1 << coarseness) * whole->pixels < SMALLEST_VOXEL) {
        coarseness++;
    }
    for (const PropPart *part = kind->parts; part < arrend(kind->parts); part++) {
        if (part->coarseness == coarseness) {
            add_voxel_face(whole, part);
        }
    }
}

// Each part has its own random numbers, so that leaving one out changes no other.
static void add_parts(const Copy *whole, const PropKind *kind, Random random) {
    if (kind->voxel_size > 0) {
        add_model(whole, kind);
        return;
    }
    for (const PropPart *part = kind->parts; part < arrend(kind->parts); part++) {
        Copy copy = *whole;
        copy.part = part;
        copy.pixels *= fmaxf(fmaxf(part->scale[0], part->scale[1]), part->scale[2]);
        if (!is_seen(&copy)) {
            continue;
        }
        Random stream = random_branch(random, (uint64_t)(part - kind->parts));
        const Basis first = basis_of(part);
        for (int row = 0; row < (int)part->repeat[4]; row++) {
            for (int step = 0; step < (int)part->repeat[0]; step++) {
                Basis own = first;
                own.origin = point_along(point_along(own.origin, point_of(&part->repeat[1]), step),
                                         point_of(&part->repeat[5]), row);
                add_images(&copy, own, &stream);
            }
        }
    }
}

void thing_visit_faces(const Thing *thing, double cell_pixels, FaceVisitor *visit, void *context) {
    const Modeller modeller = {thing, visit, context};
    const Copy whole = {&modeller,
                        nullptr,
                        {thing->right, thing->back, {0, 0, thing->stretch}, thing->origin},
                        cell_pixels};
    add_parts(&whole, thing->kind,
              random_at((Random){(uint64_t)thing->cell.z}, thing->cell.x, thing->cell.y));
}
