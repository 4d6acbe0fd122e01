#include "mesh/shapes.h"

static int sign_of(double value) {
    return (value > 1e-4) - (value < -1e-4);
}

static int rounded(double value) {
    return (int)(value + (value < 0 ? -0.5 : 0.5));
}

static Facing facing_of(Point normal) {
    int facing = 0;
    while (facing < FACING_ANY && point_dot(normal, FACING_NORMALS[facing]) < 0.99999) {
        facing++;
    }
    return (Facing)facing;
}

Quad *shape_face(Brush brush, const Point corners[4]) {
    const Point area =
        point_cross(point_sub(corners[2], corners[0]), point_sub(corners[3], corners[1]));
    const double length = point_length(area);
    if (length < 1e-9 || isnan(length)) {
        return nullptr;
    }
    const Point normal = point_scale(area, 1 / length);
    const Facing facing = brush.is_ungrouped ? FACING_ANY : facing_of(normal);
    if (brush.skip >> facing & 1) {
        return nullptr;
    }
    const Point middle = point_scale(
        point_add(point_add(corners[0], corners[1]), point_add(corners[2], corners[3])), 0.25);
    const bool is_top = facing == FACING_TOP;
    Quad *quad = builder_add(brush.builder, facing);
    for (int i = 0; i < 4; i++) {
        const Point at = point_scale(corners[i], VERTEX_STEPS);
        const Point out = point_sub(corners[i], middle);
        quad->corners[i] = (Vertex){
            .position = {(int16_t)rounded(at.x), (int16_t)rounded(at.y), (int16_t)rounded(at.z)},
            .material = is_top && brush.top_material ? brush.top_material : brush.material,
            .normal = {(int8_t)rounded(normal.x * 127), (int8_t)rounded(normal.y * 127),
                       (int8_t)rounded(normal.z * 127)},
            .shade = brush.is_unshaded || (normal.z > 0.7 && brush.unlit_top) ? 0 : 255,
            .spread = vertex_spread(sign_of(out.x), sign_of(out.y), sign_of(out.z)),
        };
    }
    return quad;
}

void shape_plate(Brush brush, Point low, Point high, Facing facing) {
    const Point right = {high.x, low.y, low.z};
    const Point down = {low.x, high.y, low.z};
    const bool is_top = facing == FACING_TOP;
    shape_face(
        brush,
        (Point[]){low, is_top ? right : down, {high.x, high.y, low.z}, is_top ? down : right});
}

static void note_solid(MeshBuilder *builder, const Point *bottom, const Point *top, int sides) {
    ConvexSolid *solid = arraddnptr(builder->solids, 1);
    solid->sides = sides;
    solid->bounds = BOX_EMPTY;
    for (int i = 0; i < sides; i++) {
        solid->bottom[i] = bottom[i];
        solid->top[i] = top[i];
        solid->bounds =
            box_union(solid->bounds, box_union((Box){bottom[i], bottom[i]}, (Box){top[i], top[i]}));
    }
}

// From an outline at the bottom to one at the top, each clockwise as seen from above.
static void shape_solid(Brush brush, const Point *bottom, const Point *top, int sides) {
    assert(sides >= 3 && sides <= SHAPE_MAX_SIDES);
    if (brush.cut != 0 && bottom[0].z >= brush.cut) {
        return;
    }
    Point upper[SHAPE_MAX_SIDES];
    for (int i = 0; i < sides; i++) {
        upper[i] = top[i];
        if (brush.cut != 0 && top[i].z > brush.cut) {
            const Point edge = point_sub(top[i], bottom[i]);
            upper[i] = point_along(bottom[i], edge, (brush.cut - bottom[i].z) / edge.z);
            brush.skip &= ~(unsigned)SKIP_TOP;
        }
    }
    if (brush.notes_solids) {
        note_solid(brush.builder, bottom, upper, sides);
    }
    for (int i = 0; i < sides; i++) {
        const int next = (i + 1) % sides;
        Quad *side = shape_face(brush, (Point[]){bottom[i], bottom[next], upper[next], upper[i]});
        if (side) {
            side->corners[0].occlusion = side->corners[1].occlusion = brush.foot_shadow;
        }
    }
    for (int i = 1; i + 1 < sides; i += 2) {
        const int last = MIN(i + 2, sides - 1);
        shape_face(brush, (Point[]){upper[0], upper[i], upper[i + 1], upper[last]});
        if (!(brush.skip & SKIP_BOTTOM)) {
            shape_face(brush, (Point[]){bottom[0], bottom[last], bottom[i + 1], bottom[i]});
        }
    }
}

static void raise_outline(Brush brush, const Point outline[4], double height) {
    Point top[4];
    for (int i = 0; i < 4; i++) {
        top[i] = (Point){outline[i].x, outline[i].y, outline[i].z + height};
    }
    shape_solid(brush, outline, top, 4);
}

void shape_box(Brush brush, Point low, Point high) {
    raise_outline(
        brush,
        (Point[]){low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}},
        high.z - low.z);
}

void shape_beam(Brush brush, Point from, Point to, double width, double height) {
    const Point left = {to.y - from.y, from.x - to.x, 0};
    const double reach = width / 2 / fmax(point_length(left), 1e-9);
    raise_outline(brush,
                  (Point[]){point_along(from, left, reach), point_along(to, left, reach),
                            point_along(to, left, -reach), point_along(from, left, -reach)},
                  height);
}

void shape_post(Brush brush, Post post) {
    Point bottom[SHAPE_MAX_SIDES];
    Point top[SHAPE_MAX_SIDES];
    const double to_corner = 1 / cos(M_PI / post.sides);
    const Point head = {post.foot.x, post.foot.y, post.foot.z + post.height};
    for (int i = 0; i < post.sides; i++) {
        const double angle = 2 * M_PI * ((i + 0.5) / post.sides + post.turn);
        const Point out = {cos(angle) * to_corner, sin(angle) * to_corner, 0};
        bottom[i] = point_along(post.foot, out, post.foot_radius);
        top[i] = point_along(head, out, post.top_radius);
    }
    shape_solid(brush, bottom, top, post.sides);
}
