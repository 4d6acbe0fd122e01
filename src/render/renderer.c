#include "render/renderer.h"

#include <string.h>

#include "base/memory.h"
#include "render/daylight.h"
#include "render/shadows.h"

constexpr double PATTERN_PERIOD = 8192.0;

// The shaders' Frame block.
typedef struct FrameBlock {
    mat4 to_clip;
    ShadowLookup shadow;
    vec4 eye, pattern_origin, sun, sun_colour, sky_colour, earth_colour;
    vec4 backdrop_top, backdrop_bottom, screen, depth_range;
} FrameBlock;

typedef struct Sorted {
    const Piece *piece;
    double distance;
} Sorted;

struct Renderer {
    Programs programs;
    Buffers buffers;
    Shadows shadows;
    Target picture; // the latest pass
    Target behind;  // a copy of it, for water and glass to show
    Target sum, refined;
    int passes, passes_resolved;
    GLuint frame_block, no_vertices;
    GLint largest_side;
    Lens lens;
    Lighting lighting;
    Sorted *visible;
};

Renderer *renderer_create(GlLoader *loader, Error *error) {
    // The window's context and a headless one share the dispatcher's entry points, which are found
    // once.
    if (!GLAD_GL_VERSION_3_3 && gladLoadGL(loader) < GLAD_MAKE_VERSION(3, 3)) {
        error_set(error, "OpenGL 3.3 is not available");
        return nullptr;
    }
    Renderer *renderer = NEW(Renderer);
    glGenBuffers(1, &renderer->frame_block);
    glGenVertexArrays(1, &renderer->no_vertices);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->largest_side);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    programs_free(&renderer->programs);
    buffers_free(&renderer->buffers);
    shadows_free(&renderer->shadows);
    Target *targets[] = {&renderer->picture, &renderer->behind, &renderer->sum, &renderer->refined};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        target_free(targets[i]);
    }
    glDeleteBuffers(1, &renderer->frame_block);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    arrfree(renderer->visible);
    free(renderer);
}

const char *renderer_device(void) {
    return (const char *)glGetString(GL_RENDERER);
}

void renderer_finish(void) {
    glFinish();
}

RenderStats renderer_stats(const Renderer *renderer) {
    return renderer->buffers.stats;
}

bool renderer_prepare(Renderer *renderer, const Stage *stage, size_t budget) {
    return buffers_upload(&renderer->buffers, stage, budget);
}

// Points that fill a square evenly however many are taken, from -0.5 to 0.5. The first is 0.
static double spread_evenly(int pass, double step) {
    return fmod(0.5 + pass * step, 1) - 0.5;
}

static void set_vector(vec4 vector, Point point, double w) {
    glm_vec4_copy((vec4){(float)point.x, (float)point.y, (float)point.z, (float)w}, vector);
}

static void describe_frame(Renderer *renderer, const Frame *frame, Daylight *light,
                           FrameBlock *block) {
    const Lens *lens = &renderer->lens;
    const Point target = lens->camera.target;
    const double pixel = 2 * camera_half_height(&lens->camera, 1) / lens->height;
    lens_matrix(lens, block->to_clip);
    set_vector(block->eye, lens->is_parallel ? lens->axes.back : point_sub(lens->eye, target),
               !lens->is_parallel);
    set_vector(block->pattern_origin,
               (Point){fmod(target.x, PATTERN_PERIOD), fmod(target.y, PATTERN_PERIOD),
                       fmod(target.z, PATTERN_PERIOD)},
               frame->blend);
    set_vector(block->sun, axes_from_angles(light->yaw, light->pitch).back,
               fmod(frame->seconds, 3600));
    glm_vec4(light->sun, light->torches, block->sun_colour);
    glm_vec4(light->sky, 0, block->sky_colour);
    glm_vec4(light->earth, 0, block->earth_colour);
    glm_vec4(light->backdrop_top, 0, block->backdrop_top);
    glm_vec4(light->backdrop_bottom, light->table_shade, block->backdrop_bottom);
    set_vector(block->screen,
               (Point){1 / lens->width, 1 / lens->height, lens->is_parallel ? pixel : 0},
               lens->is_parallel ? 0 : pixel);
    set_vector(block->depth_range, (Point){lens->near, lens->far, lens->region.left},
               lens->height - lens->region.top - lens->region.height);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, renderer->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
}

// Near before far saves shading what is hidden. Ties go by place, so the order never depends on
// which thread meshed what.
static int nearest_first(const void *a, const void *b) {
    const Sorted *p = a;
    const Sorted *q = b;
    return p->distance != q->distance ? (p->distance > q->distance) - (p->distance < q->distance)
                                      : (p->piece > q->piece) - (p->piece < q->piece);
}

static void find_visible(Renderer *renderer, const Stage *stage) {
    const Lens *lens = &renderer->lens;
    arrclear(renderer->visible);
    for (ptrdiff_t i = 0; i < arrlen(stage->pieces); i++) {
        const Box bounds = stage->pieces[i].mesh->bounds;
        if (lens_sees(lens, bounds)) { // a board or a slab under everything reaches farthest
            const Sorted sorted = {&stage->pieces[i],
                                   point_length(point_sub(box_centre(bounds), lens->eye)) +
                                       box_diagonal(bounds) / 2};
            arrput(renderer->visible, sorted);
        }
    }
    arrsort(renderer->visible, nearest_first);
}

static void draw_surfaces(Renderer *renderer, unsigned surfaces, bool as_wireframe) {
    const Lens *lens = &renderer->lens;
    const Vantage vantage = {lens->camera.target, lens->is_parallel ? lens->axes.back : lens->eye,
                             lens->is_parallel, 0};
    for (ptrdiff_t i = 0; i < arrlen(renderer->visible); i++) {
        const Piece *piece = renderer->visible[i].piece;
        if (surfaces >> piece->mesh->surface & 1) {
            const int id = !as_wireframe            ? (int)piece->mesh->surface
                           : piece->mesh->instances ? PROGRAM_FIGURE_WIREFRAME
                                                    : PROGRAM_WIREFRAME;
            buffers_draw(&renderer->buffers,
                         programs_use(&renderer->programs, id, renderer->lighting), piece,
                         &vantage);
        }
    }
}

static void draw_screen(Renderer *renderer, ProgramId id, const float placement[8]) {
    const Program *program = programs_use(&renderer->programs, (int)id,
                                          id == PROGRAM_TABLE ? renderer->lighting : LIGHTING_SUN);
    if (placement) {
        glUniform4fv(program->placement, id == PROGRAM_TABLE ? 2 : 1, placement);
    }
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, id == PROGRAM_TABLE ? 4 : 3);
    renderer->buffers.stats.draw_calls++;
}

static bool has_sun(const Stage *stage) {
    return !stage->is_indoors && !stage->is_underground;
}

static Lighting lighting_of(const Stage *stage, const ShadowPlan *plan) {
    if (!has_sun(stage)) {
        return stage->is_indoors ? LIGHTING_INDOORS : LIGHTING_UNDERGROUND;
    }
    return plan->windows[1].width > 0 ? LIGHTING_SUN_AND_NEAR_MAP : LIGHTING_SUN;
}

// The backdrop, and on it the model's shadow, over just the rectangle where that can fall.
static void draw_backdrop(Renderer *renderer, const Frame *frame, Point sun) {
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    draw_screen(renderer, PROGRAM_BACKDROP, nullptr);
    const Box bounds = frame->stage->bounds;
    const Lens *lens = &renderer->lens;
    const bool is_above = lens->is_parallel ? lens->axes.back.z > 0 : lens->eye.z > bounds.low.z;
    if (!box_is_empty(bounds) && is_above && has_sun(frame->stage) &&
        frame->viewpoint.look.backdrop != BACKDROP_BLACK) {
        const Point fall = point_scale(sun, (bounds.low.z - bounds.high.z) / sun.z);
        const Box reach =
            box_union(bounds, (Box){point_add(bounds.low, fall), point_add(bounds.high, fall)});
        const Point low = point_sub(reach.low, lens->camera.target);
        const Point high = point_sub(reach.high, lens->camera.target);
        draw_screen(renderer, PROGRAM_TABLE,
                    (float[]){(float)low.x, (float)low.y,
                              (float)(bounds.low.z - lens->camera.target.z), 0, (float)high.x,
                              (float)high.y, 0, 0});
    }
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
}

static void copy_behind(Renderer *renderer) {
    const Target *picture = &renderer->picture;
    target_fit(&renderer->behind, picture->width, picture->height, GL_RGBA8, GL_DEPTH_COMPONENT24);
    target_copy(picture, renderer->behind.framebuffer, picture->width,
                GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    target_use(picture);
    texture_bind(UNIT_BEHIND_COLOUR, renderer->behind.colour);
    texture_bind(UNIT_BEHIND_DEPTH, renderer->behind.depth);
}

static void draw_clear_layer(Renderer *renderer, unsigned surfaces) {
    bool is_present = false;
    for (ptrdiff_t i = 0; i < arrlen(renderer->visible); i++) {
        is_present |= surfaces >> renderer->visible[i].piece->mesh->surface & 1;
    }
    if (is_present) {
        copy_behind(renderer);
        draw_surfaces(renderer, surfaces, false);
    }
}

static void draw_blobs(Renderer *renderer) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glDepthMask(GL_FALSE);
    draw_surfaces(renderer, 1U << SURFACE_BLOB, false);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void draw_wireframe(Renderer *renderer) {
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnable(GL_POLYGON_OFFSET_LINE);
    glPolygonOffset(-1, -16);
    draw_surfaces(renderer, ~(1U << SURFACE_LINES | 1U << SURFACE_BLOB), true);
    glDisable(GL_POLYGON_OFFSET_LINE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void draw_pass(Renderer *renderer, const Frame *frame, int pass) {
    const double jitter[2] = {spread_evenly(pass, 0.7548776662), spread_evenly(pass, 0.5698402910)};
    renderer->lens = lens_for(frame, jitter);
    Daylight light = daylight_at(&frame->viewpoint.look, frame->stage);
    FrameBlock block;
    const ShadowPlan plan = shadows_plan(frame, light.yaw, light.pitch, pass, &block.shadow);
    renderer->lighting = lighting_of(frame->stage, &plan);
    describe_frame(renderer, frame, &light, &block);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    if (has_sun(frame->stage)) {
        shadows_draw(&renderer->shadows, &plan, frame, &renderer->programs, &renderer->buffers);
    }
    target_use(&renderer->picture);
    glClearColor(0, 0, 0, 0);
    glClear(GL_DEPTH_BUFFER_BIT | (frame->transparent ? GL_COLOR_BUFFER_BIT : 0));
    find_visible(renderer, frame->stage);
    const unsigned water = 1U << SURFACE_WATER | 1U << SURFACE_FLOW;
    draw_surfaces(renderer, ~(water | 1U << SURFACE_GLASS | 1U << SURFACE_BLOB), false);
    draw_blobs(renderer);
    if (!frame->transparent) {
        draw_backdrop(renderer, frame, plan.axes.back);
    }
    draw_clear_layer(renderer, water);
    draw_clear_layer(renderer, 1U << SURFACE_GLASS);
    if (frame->viewpoint.look.wireframe) {
        draw_wireframe(renderer);
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    if (frame->stage->is_submerged) {
        copy_behind(renderer);
        draw_screen(renderer, PROGRAM_VEIL,
                    (float[8]){(float)renderer->lens.near, (float)renderer->lens.far});
    }
}

static void add_to_sum(Renderer *renderer, bool is_first) {
    target_fit(&renderer->sum, renderer->picture.width, renderer->picture.height, GL_RGBA32F, 0);
    target_use(&renderer->sum);
    texture_bind(UNIT_BEHIND_COLOUR, renderer->picture.colour);
    if (!is_first) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
    }
    draw_screen(renderer, PROGRAM_ACCUMULATE, nullptr);
    glDisable(GL_BLEND);
    texture_bind(UNIT_BEHIND_COLOUR, 0);
}

bool renderer_draw(Renderer *renderer, const Frame *frame, int pass, Error *error) {
    const Region region = frame_region(frame);
    assert(pass == 0 || pass == renderer->passes);
    if (MAX(region.width, region.height) > renderer->largest_side) {
        return FAIL(error, "the graphics driver draws at most %d pixels a side",
                    renderer->largest_side);
    }
    target_fit(&renderer->picture, region.width, region.height, GL_RGBA8, GL_DEPTH_COMPONENT24);
    buffers_settle(&renderer->buffers, frame->stage);
    if (pass == 1) { // a picture that is never refined is never summed
        add_to_sum(renderer, true);
    }
    renderer->buffers.stats = (RenderStats){};
    draw_pass(renderer, frame, pass);
    if (pass > 0) {
        add_to_sum(renderer, false);
    }
    renderer->passes = pass + 1;
    renderer->passes_resolved = 0;
    if (renderer->programs.has_failed) {
        *error = renderer->programs.failure;
        return false;
    }
    const GLenum fault = glGetError();
    return fault == GL_NO_ERROR || FAIL(error, "the graphics driver failed with error 0x%X%s",
                                        fault, fault == GL_OUT_OF_MEMORY ? ", out of memory" : "");
}

static const Target *picture_so_far(Renderer *renderer) {
    if (renderer->passes <= 1) {
        return &renderer->picture;
    }
    if (renderer->passes_resolved != renderer->passes) {
        renderer->passes_resolved = renderer->passes;
        target_fit(&renderer->refined, renderer->sum.width, renderer->sum.height, GL_RGBA8, 0);
        target_use(&renderer->refined);
        texture_bind(UNIT_BEHIND_COLOUR, renderer->sum.colour);
        draw_screen(renderer, PROGRAM_RESOLVE, (float[8]){1 / (float)renderer->passes});
        texture_bind(UNIT_BEHIND_COLOUR, 0);
    }
    return &renderer->refined;
}

void renderer_present(Renderer *renderer) {
    if (renderer->passes > 0) {
        const Target *picture = picture_so_far(renderer);
        target_copy(picture, 0, picture->width, GL_COLOR_BUFFER_BIT);
    }
    if (renderer->passes == 0) {
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

void renderer_use_window(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void renderer_read(Renderer *renderer, uint8_t *pixels, int32_t pitch) {
    const Target *picture = picture_so_far(renderer);
    const size_t stride = 4 * (size_t)picture->width;
    uint8_t *upside_down = memory_resize(nullptr, stride * (size_t)picture->height);
    target_use(picture);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down);
    for (int32_t y = 0; y < picture->height; y++) {
        memcpy(pixels + 4 * (size_t)pitch * (size_t)y,
               upside_down + stride * (size_t)(picture->height - 1 - y), stride);
    }
    free(upside_down);
}

bool renderer_pick(Renderer *renderer, double x, double y, Point *point) {
    const Target *picture = &renderer->picture;
    if (!(x >= 0 && y >= 0 && x < picture->width && y < picture->height)) {
        return false;
    }
    float depth;
    target_use(picture);
    glReadPixels((GLint)x, picture->height - 1 - (GLint)y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                 &depth);
    *point = lens_unproject(&renderer->lens, floor(x) + 0.5, floor(y) + 0.5, depth);
    return depth < 1;
}
