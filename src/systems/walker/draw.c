// Which walkers are drawn, and at what detail.
#include <xxhash.h>

#include "systems/walker/mesh/marks.h"
#include "systems/walker/state.h"

constexpr double STEP_LEAD = 0.4; // how far from a step a troll starts to rise
enum { SMALLEST_MODELLED = 8, SMALLEST_NEAR = 40, LARGEST_COUNTED = 255 }; // in pixels a cell
enum { MOST_MARKED = 150, MOST_RANGES = 4 };

static double lift_at(const void *ground, double height) {
    return ground_lift(ground, (int32_t)(height * SPAN_UNIT));
}

Point walker_system_place(const SceneWalkers *system, const double feet[3]) {
    const double lift = lift_at(system->ground, feet[2]);
    const Cell place = {(int32_t)feet[0], (int32_t)feet[1], (int32_t)(feet[2] * SPAN_UNIT)};
    return (Point){isnan(lift) || ground_hides(system->ground, place) ? NAN : feet[0], feet[1],
                   feet[2] + lift};
}

// A body goes up a step all at once. A troll is drawn hopping onto it as it comes near.
static double hop_height(const Walkers *walkers, const Walker *walker, const double feet[3]) {
    SpanMap *spans = walkers->ground.spans;
    const Lattice lattice = spans_lattice(spans);
    const Gait gait = walker_gait(walkers, walker);
    const Cell span = spans_at_point(spans, feet);
    double hop = 0;
    for (int side = 0; span.z >= 0 && side < lattice_sides(lattice); side++) {
        double normal[2];
        lattice_side_normal(lattice, side, normal);
        const double gap = 0.5 - normal[0] * (feet[0] - lattice_centre_x(lattice, span)) -
                           normal[1] * (feet[1] - lattice_centre_y(lattice, span));
        Cell step;
        if (gap < STEP_LEAD &&
            spans_step(spans, span, (int32_t)(feet[2] * SPAN_UNIT), side, &gait, &step)) {
            hop = fmax(hop, (spans_floor(spans, step) - feet[2]) *
                                (1 - gap * gap / (STEP_LEAD * STEP_LEAD)));
        }
    }
    return hop;
}

static Instance instance_of(const SceneWalkers *system, const Walker *walker, bool is_modelled) {
    const Scene *scene = system->scene;
    const double clock =
        (double)scene->tick / TICKS_PER_SECOND + 1.9 * (double)(walker - system->walkers->all);
    const double lift = lift_at(system->ground, walker->body.position[2]);
    Stance stances[2] = {walker_stance(walker), walker->before};
    stances[1].heading = stances[0].heading + remainder(stances[1].heading - stances[0].heading, 1);
    for (int i = 0; i < 2; i++) {
        stances[i].position[2] +=
            lift + (is_modelled ? hop_height(system->walkers, walker, stances[i].position) : 0);
    }
    Instance instance = {troll_pose(&stances[0], clock),
                         troll_pose(&stances[1], clock - 1.0 / TICKS_PER_SECOND),
                         .first_material = (float)(walker->brain * TROLL_MATERIALS)};
    if (is_modelled) {
        ground_add_light(system->ground, instance.now.position, walker->body.span, instance.lamp);
    }
    return instance;
}

// How large a walker appears, in pixels a cell; -1 if it is hidden.
static int apparent_size(const SceneWalkers *system, const Viewpoint *viewpoint,
                         const Sightline *sightline, const Walker *walker) {
    const Point feet = walker_system_place(system, walker->body.position);
    const bool is_cut = viewpoint->camera.projection != PROJECTION_WALK &&
                        walker->body.position[2] >= viewpoint->look.slice;
    return isnan(feet.x) || is_cut
               ? -1
               : (int)fmin(sightline_cell_pixels(sightline, (Box){feet, feet}), LARGEST_COUNTED);
}

// The size from which there are no more than `most` walkers.
static int size_to_keep(const int32_t counts[LARGEST_COUNTED + 1], int32_t most) {
    int size = LARGEST_COUNTED;
    for (int32_t kept = counts[size]; size > 0 && (kept += counts[size - 1]) <= most;) {
        size--;
    }
    return size;
}

static Pose pose_over(const Pose *troll, double size) {
    const float *feet = troll->position;
    return pose_at((Point){feet[0], feet[1], feet[2] + 1.05F}, size);
}

static void add_marks(SceneWalkers *system, const Viewpoint *viewpoint, const Walker *walker,
                      const Instance *troll, int size, Mesh ***meshes) {
    const double width =
        viewpoint->camera.projection == PROJECTION_WALK ? 0.03 : fmax(2.0 / MAX(size, 1), 0.04);
    const WalkerMarks marks = {system->walkers, width, lift_at, system->ground};
    const bool with_range =
        walker == walker_system_selected(system) || system->walkers->count <= MOST_RANGES;
    mesh_walker_marks(&mesh_workers_bench(&system->scene->workers)->builder, &marks, walker,
                      with_range, meshes);
    const double scale = fmax(16 * width, 1);
    const Instance badge = {pose_over(&troll->now, scale), pose_over(&troll->before, scale),
                            .first_material = (float)(MARK_FIRST_STATE + walker->state)};
    arrput(system->figures[MODEL_BADGE].instances, badge);
}

static void add_walkers(SceneWalkers *system, const Viewpoint *viewpoint, Mesh ***marks) {
    static const int32_t MOST_MODELLED[] = {
        [QUALITY_DRAFT] = 100, [QUALITY_GOOD] = 1000, [QUALITY_BEST] = WALKERS_MAX};
    const Walkers *walkers = system->walkers;
    const Sightline sightline = viewpoint_sightline(viewpoint);
    int *sizes = NEW_ARRAY(int, (size_t)walkers->count);
    int32_t counts[LARGEST_COUNTED + 1] = {};
    for (int32_t i = 0; i < walkers->count; i++) {
        sizes[i] = apparent_size(system, viewpoint, &sightline, &walkers->all[i]);
        counts[MAX(sizes[i], 0)] += sizes[i] >= 0;
    }
    const int modelled_size =
        MAX(size_to_keep(counts, MOST_MODELLED[viewpoint->quality]), SMALLEST_MODELLED);
    const int near_size =
        MAX(size_to_keep(counts, MOST_MODELLED[viewpoint->quality] / 4), SMALLEST_NEAR);
    const int marked_size = size_to_keep(counts, MOST_MARKED) - 1;
    int32_t marks_left = system->options->debug ? 2 * MOST_MARKED : 0;
    for (int32_t i = 0; i < walkers->count; i++) {
        const Walker *walker = &walkers->all[i];
        if (sizes[i] < 0) {
            continue;
        }
        const Instance troll = instance_of(system, walker, sizes[i] >= modelled_size);
        TrollModel model = sizes[i] >= near_size ? MODEL_NEAR_TROLL : MODEL_TROLL;
        if (sizes[i] < modelled_size) {
            model = MODEL_FAR_TROLL;
        }
        arrput(system->figures[model].instances, troll);
        // Indoors there is no sun to cast a shadow.
        if (sizes[i] >= modelled_size ? system->drawn.is_indoors : sizes[i] >= 3) {
            arrput(system->figures[MODEL_BLOB].instances, troll);
        }
        if (system->ground->shown_era != 0) {
            continue; // its destination may be in a room that the players have not found
        }
        if (walker == walker_system_selected(system) ||
            (sizes[i] >= marked_size && marks_left-- > 0)) {
            add_marks(system, viewpoint, walker, &troll, sizes[i], marks);
        }
    }
    free(sizes);
}

static void draw_anew(SceneWalkers *system, const Drawing *drawing) {
    stage_free(&system->drawn);
    stage_init(&system->drawn);
    system->drawn.is_indoors = drawing->stage->is_indoors;
    Mesh **marks = nullptr;
    if (system->walkers) {
        add_walkers(system, drawing->viewpoint, &marks);
    }
    Body lure;
    if (walker_system_lure(system, &lure) && !isnan(walker_system_place(system, lure.position).x)) {
        arrput(system->figures[MODEL_LURE].instances,
               instance_at(walker_system_place(system, lure.position), 1, 0));
    }
    for (int i = 0; i < MODEL_COUNT; i++) {
        Figures *figures = &system->figures[i];
        if (figures->instances && !figures->model) {
            figures->model =
                troll_model(&mesh_workers_bench(&system->scene->workers)->builder, (TrollModel)i);
        }
        figures_stage(figures, &system->drawn, 0);
    }
    for (ptrdiff_t i = 0; i < arrlen(marks); i++) {
        stage_add(&system->drawn, marks[i], 0);
        mesh_release(marks[i]);
    }
    arrfree(marks);
}

void walker_system_draw(void *state, const Drawing *drawing) {
    SceneWalkers *system = state;
    Stage *stage = drawing->stage;
    if (drawing->viewpoint->purpose == PURPOSE_TABLETOP) {
        return;
    }
    const uint64_t stamp =
        stamp_with(stamp_with(viewpoint_stamp(drawing->viewpoint), system->changes),
                   stamp_with(stage->signature, (uint64_t)system->scene->tick));
    if (stamp != system->drawn_for) {
        system->drawn_for = stamp;
        draw_anew(system, drawing);
    }
    if (arrlen(system->drawn.pieces) == 0) {
        return;
    }
    // Bounds that no troll can leave keep the still shadows from being drawn again.
    const Box steady = {point_sub(stage->bounds.low, (Point){0.5, 0.5, 0}),
                        point_add(stage->bounds.high, (Point){0.5, 0.5, 2})};
    stage_add_all(stage, &system->drawn, stage_add_palette(stage, &system->palette));
    if (!box_is_empty(steady)) {
        stage->bounds = steady;
    }
}
