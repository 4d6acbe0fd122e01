// Which of the water's tiles are drawn, and its gauges, taps and rain.
#include "systems/water/mesh/flow.h"
#include "systems/water/mesh/marks.h"
#include "systems/water/state.h"

static_assert((int)FLOW_TILE == (int)TILE_SIDE,
              "the flow's revisions are those of the tiles that are meshed");
enum { HEADROOM = 24 }; // blocks above the ground that water may be drawn in
enum { SMALL_GROUND_CELLS = 128 * 128, MOST_RAIN_STREAKS = 1500 };

typedef struct Painter {
    SceneWater *system;
    FlowView view;
    uint64_t stamp;
    Box rain;
} Painter;

static bool shows_pressure(const Painter *painter) {
    return painter->view.overlay != OVERLAY_NONE;
}

static void want_blocks(void *context, Tile tile, double) {
    const Painter *painter = context;
    const BlockView *view = &painter->view.blocks;
    const bool slides =
        tile.level == 0 && logic_host_arrivals(painter->system->water->host,
                                               store_chunk_index(view->store, tile.place));
    tile_cache_want(
        &painter->system->tiles, tile,
        stamp_with(stamp_with(painter->stamp, 2 * block_view_stamp(view, tile) + slides),
                   block_tile_revision(view->store, tile, false)));
}

static TileMeshes build_blocks(const void *context, Workbench *bench, Tile tile, uint64_t) {
    const Painter *painter = context;
    return (TileMeshes){{mesh_water_blocks(bench, &painter->view.blocks, tile,
                                           painter->system->water->host, shows_pressure(painter))}};
}

// A tile's surface meets those of the tiles around it.
static void want_flow(void *context, Tile tile, double) {
    const Painter *painter = context;
    const Cell origin = tile_origin(tile);
    const int32_t count = 1 << tile.level;
    uint64_t revision = 0;
    for (int32_t y = -1; y <= count; y++) {
        for (int32_t x = -1; x <= count; x++) {
            const uint64_t own = flow_tile_revision(painter->view.flow, origin.x / FLOW_TILE + x,
                                                    origin.y / FLOW_TILE + y);
            revision = MAX(revision, own);
        }
    }
    if (revision > 0) {
        tile_cache_want(&painter->system->tiles, tile, stamp_with(painter->stamp, revision));
    }
}

static TileMeshes build_flow(const void *context, Workbench *bench, Tile tile, uint64_t) {
    return (TileMeshes){{mesh_flow_tile(&bench->builder, &((const Painter *)context)->view, tile)}};
}

static void select_flow(Painter *painter, const Drawing *drawing) {
    const Scene *scene = painter->system->scene;
    FlowView *view = &painter->view;
    const Cell size = spans_size(view->spans);
    const double pitch = lattice_row_pitch(spans_lattice(view->spans));
    const BlockStore *store = view->blocks.store;
    if (store) {
        view->top = store->size.z + HEADROOM;
        view->cut = view->blocks.cut < store->size.z ? view->blocks.cut : view->top;
    } else {
        view->top = ground_highest_lift(view->ground) + HEADROOM;
        view->cut = scene->viewer ? HEADROOM : fmin(HEADROOM, drawing->viewpoint->look.slice);
    }
    painter->stamp = stamp_with(painter->stamp, (uint64_t)(view->cut * 64));
    const TileLayer layer = {
        {{0, 0, 0}, {size.x, size.y * pitch, fmax(drawing->stage->bounds.high.z, 1)}},
        {1, pitch, view->top},
        size,
        size.x * size.y > SMALL_GROUND_CELLS ? 9 : 0,
        drawing->stage->is_indoors ? CAMERA_WALK_RANGE_INDOORS : 0};
    tile_layer_select(&layer, drawing->viewpoint, want_flow, painter);
}

// The middle of the floor of the span at a height. Its z is NAN if that is not shown.
static Point foot_at(const Painter *painter, Cell place, double *room) {
    const FlowView *view = &painter->view;
    const SpanList column = spans_at(view->spans, place.x, place.y);
    const int index = spans_find(column, place.z);
    if (index < 0 ||
        ground_hides(view->ground, (Cell){place.x, place.y, column.spans[index].floor})) {
        return (Point){0, 0, NAN};
    }
    const Span *span = &column.spans[index];
    const double lift = ground_lift(view->ground, span->floor);
    const int32_t top =
        view->blocks.store ? MIN(span->ceiling, view->blocks.cut * SPAN_UNIT) : span->ceiling;
    *room = (double)(top - span->floor) / SPAN_UNIT;
    return (Point){lattice_centre_x(spans_lattice(view->spans), place),
                   lattice_centre_y(spans_lattice(view->spans), place),
                   (double)span->floor / SPAN_UNIT + lift};
}

// A mark's tile is its number in x, and its kind in y; level 1 is the rain.
static Point mark_foot(const Painter *painter, Tile tile, double *room) {
    const Water *water = painter->system->water;
    if (tile.place.y != MARK_GAUGE) {
        return foot_at(painter, water->taps[tile.place.x].place, room);
    }
    const Cell gauge = row_cell(water->settings->gauges, tile.place.x);
    return foot_at(painter, (Cell){gauge.x, gauge.y, gauge.z * SPAN_UNIT}, room);
}

static TileMeshes build_mark(const void *context, Workbench *bench, Tile tile, uint64_t) {
    const Painter *painter = context;
    if (tile.level == 1) {
        const int count =
            (int)fmin(500 * sqrt(painter->system->water->settings->rain), MOST_RAIN_STREAKS);
        return (TileMeshes){{mesh_rain(&bench->builder, painter->rain, count,
                                       0.6 * (double)painter->system->scene->tick)}};
    }
    double room = 0;
    const Point foot = mark_foot(painter, tile, &room);
    return (TileMeshes){
        {mesh_water_mark(&bench->builder, (WaterMark)tile.place.y, foot, room, tile.place.x)}};
}

static void want_mark(const Painter *painter, WaterMark mark, ptrdiff_t number) {
    const Tile tile = {0, {(int32_t)number, (int32_t)mark, 0}};
    double room = 0;
    const Point foot = mark_foot(painter, tile, &room);
    if (!isnan(foot.z) && room > 0) {
        tile_cache_want(&painter->system->marks, tile,
                        stamp_with((uint64_t)(2 * foot.x + 1e5 * foot.y),
                                   (uint64_t)(64 * (foot.z + 1) + 1e6 * room)));
    }
}

static void draw_marks(Painter *painter, const Drawing *drawing) {
    SceneWater *system = painter->system;
    const Water *water = system->water;
    for (ptrdiff_t i = 0; i < row_count(water->settings->gauges); i++) {
        want_mark(painter, MARK_GAUGE, i);
    }
    for (ptrdiff_t i = 0; !water->store && i < arrlen(water->taps); i++) {
        want_mark(painter, water->taps[i].is_drain ? MARK_DRAIN : MARK_SPRING, i);
    }
    if (water->flow && water->settings->rain > 0 && !drawing->stage->is_indoors &&
        system->scene->purpose == PURPOSE_PICTURE && !box_is_empty(drawing->stage->bounds)) {
        const Camera *camera = &drawing->viewpoint->camera;
        const double reach = fmax(camera->distance / 2, 12);
        const Box bounds = drawing->stage->bounds;
        painter->rain = (Box){
            box_nearest(bounds, point_along(camera->target, (Point){1, 1, 1}, -reach)),
            point_add(box_nearest(bounds, point_along(camera->target, (Point){1, 1, 1}, reach)),
                      (Point){0, 0, 3})};
        tile_cache_want(&system->marks, (Tile){.level = 1}, (uint64_t)system->scene->tick);
    }
    Palette palette;
    water_marks_palette_init(&palette);
    tile_cache_stage(&system->marks,
                     &(TileJob){build_mark, painter, &system->scene->workers, drawing->progress},
                     drawing->stage, stage_add_palette(drawing->stage, &palette));
}

static bool is_person_submerged(const SceneWater *system) {
    const Body *body = system->scene->viewer;
    const Water *water = system->water;
    if (!body) {
        return false;
    }
    const double eye = body->position[2] + PERSON_EYE_HEIGHT;
    if (water->flow) {
        return eye <
               spans_floor(water->spans, body->span) + flow_sample(water->flow, body->span).depth;
    }
    return water->store && store_material(water->store, (Cell){body->span.x, body->span.y,
                                                               (int32_t)eye}) == BLOCK_WATER;
}

void water_system_draw(void *state, const Drawing *drawing) {
    SceneWater *system = state;
    drawing->stage->is_submerged = is_person_submerged(system);
    Scene *scene = system->scene;
    const Water *water = system->water;
    Painter painter = {system,
                       {water->flow, water->spans, system->ground,
                        .overlay = (WaterOverlay)water->settings->overlay},
                       .stamp = stamp_with(system->era, (uint64_t)water->settings->overlay)};
    painter.stamp = stamp_with(painter.stamp, ground_view_stamp(system->ground));
    if (water->store) {
        painter.view.blocks = block_world_view(system->ground->blocks, drawing->viewpoint);
    }
    Palette palette;
    if (water->flow) {
        flow_palette_init(&palette, shows_pressure(&painter), !water->store);
        select_flow(&painter, drawing);
    } else if (water->block_count > 0) {
        block_water_palette_init(&palette, shows_pressure(&painter), overlay_most_depth(false));
        const TileLayer layer = block_world_layer(system->ground->blocks, drawing->viewpoint);
        tile_layer_select(&layer, drawing->viewpoint, want_blocks, &painter);
    }
    tile_cache_stage(
        &system->tiles,
        &(TileJob){water->flow ? build_flow : build_blocks, &painter, &scene->workers,
                   drawing->progress},
        drawing->stage,
        water->flow || water->block_count > 0 ? stage_add_palette(drawing->stage, &palette) : 0);
    draw_marks(&painter, drawing);
}
