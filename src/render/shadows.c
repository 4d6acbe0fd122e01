#include "render/shadows.h"

#include <xxhash.h>

#include "base/memory.h"

constexpr double SUN_RADIUS_DEGREES = 1.6;
constexpr double GOLDEN_ANGLE = 2.399963;

enum { DEAR_QUADS = 32000 };

static int32_t map_side(const Viewpoint *viewpoint) {
    const int32_t longest = MAX(viewpoint->width, viewpoint->height);
    return longest > 2048 ? 4096 : longest > 1400 ? 2048 : longest > 640 ? 1536 : 1024;
}

void shadows_free(Shadows *shadows) {
    target_free(&shadows->still);
    target_free(&shadows->moving);
}

static ShadowWindow window_around(const ShadowPlan *plan, Box box) {
    const double left = box_least_along(box, plan->middle, plan->axes.right);
    const double bottom = box_least_along(box, plan->middle, plan->axes.up);
    return (ShadowWindow){left, bottom, box_most_along(box, plan->middle, plan->axes.right) - left,
                          box_most_along(box, plan->middle, plan->axes.up) - bottom};
}

// Its size and place go in steps, so that it stays as it is while the camera orbits.
static ShadowWindow near_window(const ShadowPlan *plan, const Viewpoint *viewpoint) {
    const Camera *camera = &viewpoint->camera;
    const double aspect = fmax((double)viewpoint->width / viewpoint->height, 1);
    const double wanted = camera->projection == PROJECTION_WALK
                              ? 48
                              : 4 * aspect * camera_half_height(camera, camera->distance);
    const double side = exp2(ceil(2 * log2(fmax(wanted, 4))) / 2);
    if (1.6 * side > fmax(plan->windows[0].width, plan->windows[0].height)) {
        return (ShadowWindow){};
    }
    const Point target = point_sub(camera->target, plan->middle);
    const double step = side / 8;
    return (ShadowWindow){step * round(point_dot(target, plan->axes.right) / step) - side / 2,
                          step * round(point_dot(target, plan->axes.up) / step) - side / 2, side,
                          side};
}

// From positions counted from `centre` into a window: x, y and depth each from 0 to 1.
static void window_matrix(const ShadowPlan *plan, ShadowWindow window, Point centre, mat4 matrix) {
    const Point offset = point_sub(centre, plan->middle);
    const Axes axes = plan->axes;
    matrix_from_axes(matrix,
                     (Axes){point_scale(axes.right, 1 / window.width),
                            point_scale(axes.up, 1 / window.height),
                            point_scale(axes.back, -1 / plan->depth)},
                     (Point){(point_dot(offset, axes.right) - window.left) / window.width,
                             (point_dot(offset, axes.up) - window.bottom) / window.height,
                             (plan->nearest - point_dot(offset, axes.back)) / plan->depth});
}

static double texel_size(ShadowWindow window, int32_t side) {
    return fmax(window.width, window.height) / side;
}

// A flat mesh that moves is only shading, laid on something that casts the shadow.
static bool casts_shadow(const Mesh *mesh) {
    return mesh->surface < SURFACE_FAR_FIGURE &&
           !(mesh->moves && mesh->bounds.high.z == mesh->bounds.low.z);
}

static bool is_dear_to_draw(const Stage *stage) {
    int64_t quads = 0;
    for (ptrdiff_t i = 0; i < arrlen(stage->pieces); i++) {
        quads += casts_shadow(stage->pieces[i].mesh) ? mesh_quad_count(stage->pieces[i].mesh) : 0;
    }
    return quads > DEAR_QUADS;
}

ShadowPlan shadows_plan(const Frame *frame, double sun_yaw, double sun_pitch, int pass,
                        ShadowLookup *lookup) {
    // A sunflower spiral fills a disc evenly, however many points are taken. The first is its
    // middle.
    const double radius = sqrt(fmod(pass * M_SQRT2, 1));
    const double across = radius * cos(pass * GOLDEN_ANGLE);
    const double up = radius * sin(pass * GOLDEN_ANGLE);
    const bool sun_stays = frame->region.width ||
                           (pass < quality_passes(QUALITY_GOOD) && is_dear_to_draw(frame->stage));
    const double disc = sun_stays ? 0 : SUN_RADIUS_DEGREES;
    const Axes sun = axes_from_angles(sun_yaw + disc * across / cos(sun_pitch * M_PI / 180),
                                      sun_pitch + disc * up);
    const Point wander = point_along(point_scale(sun.right, across), sun.up, up);
    const float reach = sun_stays ? 2 : 0.5F;
    glm_vec4_scale((vec4){(float)wander.x, (float)wander.y, (float)wander.z, 0}, reach,
                   lookup->shadow_wander);
    Box bounds = box_is_empty(frame->stage->bounds) ? (Box){} : frame->stage->bounds;
    const double margin =
        0.004 * box_diagonal(bounds) + 0.1; // so that the maps' edges are unshaded
    bounds = (Box){point_along(bounds.low, (Point){1, 1, 1}, -margin),
                   point_along(bounds.high, (Point){1, 1, 1}, margin)};
    ShadowPlan plan = {.middle = box_centre(bounds), .axes = sun};
    plan.nearest = box_most_along(bounds, plan.middle, sun.back);
    plan.depth = 2 * plan.nearest;
    const ShadowWindow whole = plan.windows[0] = window_around(&plan, bounds);
    const ShadowWindow near = plan.windows[1] = near_window(&plan, &frame->viewpoint);
    const int32_t side = map_side(&frame->viewpoint);
    window_matrix(&plan, whole, frame->viewpoint.camera.target, lookup->to_shadow);
    glm_vec4_copy((vec4){0, 0, -1, -1}, lookup->near_shadow);
    if (near.width > 0) {
        glm_vec4_copy((vec4){(float)(whole.width / near.width), (float)(whole.height / near.height),
                             (float)((whole.left - near.left) / near.width),
                             (float)((whole.bottom - near.bottom) / near.height)},
                      lookup->near_shadow);
    }
    glm_vec4_copy(
        (vec4){(float)texel_size(whole, side), (float)texel_size(near, side), 1.5F / 65535, 0},
        lookup->shadow_texel);
    return plan;
}

typedef struct Casting {
    const ShadowPlan *plan;
    const Stage *stage;
    Programs *programs;
    Buffers *buffers;
} Casting;

static void draw_casters(const Casting *casting, const Target *target, int index, bool moving) {
    const ShadowPlan *plan = casting->plan;
    const ShadowWindow window = plan->windows[index];
    const int32_t side = target->height;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(index * side, 0, side, side);
    if (!moving) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(index * side, 0, side, side);
        glClear(GL_DEPTH_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
    }
    mat4 to_unit;
    mat4 to_map = {{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 2, 0}, {-1, -1, -1, 1}};
    window_matrix(plan, window, plan->middle, to_unit);
    glm_mat4_mul(to_map, to_unit, to_map);
    const Program *program = nullptr;
    int program_id = -1;
    const Vantage vantage = {plan->middle, plan->axes.back, true, 0.02 * texel_size(window, side)};
    for (ptrdiff_t i = 0; i < arrlen(casting->stage->pieces); i++) {
        const Piece *piece = &casting->stage->pieces[i];
        const ShadowWindow own = window_around(plan, piece->mesh->bounds);
        if (casts_shadow(piece->mesh) && piece->mesh->moves == moving &&
            own.left < window.left + window.width && window.left < own.left + own.width &&
            own.bottom < window.bottom + window.height && window.bottom < own.bottom + own.height) {
            const int id = piece->mesh->instances ? PROGRAM_FIGURE_SHADOW : PROGRAM_SHADOW;
            if (id != program_id) {
                program = programs_use(casting->programs, program_id = id, LIGHTING_SUN);
                glUniformMatrix4fv(program->to_map, 1, GL_FALSE, to_map[0]);
            }
            buffers_draw(casting->buffers, program, piece, &vantage);
        }
    }
}

static void fit_map(Target *target, int32_t side) {
    if (target_fit(target, 2 * side, side, 0, GL_DEPTH_COMPONENT16)) {
        texture_bind(UNIT_SHADOW, target->depth);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

void shadows_draw(Shadows *shadows, const ShadowPlan *plan, const Frame *frame, Programs *programs,
                  Buffers *buffers) {
    const Casting casting = {plan, frame->stage, programs, buffers};
    const int32_t side = map_side(&frame->viewpoint);
    const int count = plan->windows[1].width > 0 ? 2 : 1;
    uint64_t still_casters = 0;
    if (shadows->still.height != side) {
        shadows->drawn_for[0] = shadows->drawn_for[1] = shadows->drawn_for[2] = 0;
    }
    bool has_moving_casters = false;
    for (ptrdiff_t i = 0; i < arrlen(frame->stage->pieces); i++) {
        const Mesh *mesh = frame->stage->pieces[i].mesh;
        has_moving_casters |= casts_shadow(mesh) && mesh->moves;
        still_casters +=
            casts_shadow(mesh) && !mesh->moves ? XXH3_64bits(&mesh->id, sizeof mesh->id) : 0;
    }
    fit_map(&shadows->still, side);
    texture_bind(UNIT_SHADOW, 0);
    for (int i = 0; i < count; i++) {
        const uint64_t stamp = XXH3_64bits_withSeed(
            &plan->windows[i], sizeof(ShadowWindow),
            XXH3_64bits_withSeed(plan, offsetof(ShadowPlan, windows), still_casters));
        if (stamp != shadows->drawn_for[i]) {
            shadows->drawn_for[i] = stamp;
            draw_casters(&casting, &shadows->still, i, false);
        }
    }
    const uint64_t facts[] = {shadows->drawn_for[0], count > 1 ? shadows->drawn_for[1] : 0,
                              frame->stage->signature, (uint64_t)(frame->blend * 1e9)};
    const uint64_t moving_stamp = XXH3_64bits(facts, sizeof facts);
    if (has_moving_casters && moving_stamp != shadows->drawn_for[2]) {
        fit_map(&shadows->moving, side);
        shadows->drawn_for[2] = moving_stamp;
        target_copy(&shadows->still, shadows->moving.framebuffer, count * side,
                    GL_DEPTH_BUFFER_BIT);
        for (int i = 0; i < count; i++) {
            draw_casters(&casting, &shadows->moving, i, true);
        }
    }
    texture_bind(UNIT_SHADOW, has_moving_casters ? shadows->moving.depth : shadows->still.depth);
}
