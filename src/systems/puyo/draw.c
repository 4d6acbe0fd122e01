// Poses the puyos for each phase of the game, as they are now and as they were a tick ago.
#include <string.h>
#include <xxhash.h>

#include "systems/puyo/state.h"

constexpr int FINE_PIXELS = 64; // a cell, from which the finer models are drawn
constexpr float GARBAGE_SIZE = 0.9F;
enum { DROPS_A_PUYO = 6 };

typedef struct Cast {
    PuyoWorld *world;
    const Game *game;
    Figures *bodies; // of each shape
    uint64_t stamp;  // of all that has been added
} Cast;

static void add(Cast *cast, Figures *figures, Instance instance) {
    arrput(figures->instances, instance);
    cast->stamp = XXH3_64bits_withSeed(
        &instance, sizeof instance,
        cast->stamp + (uint64_t)((const char *)figures - (const char *)cast->world));
}

static void add_puyo(Cast *cast, Puyo puyo, LinkMask links, Instance instance, bool flashes) {
    instance.first_material = 0;
    add(cast, &cast->world->eyes[puyo], instance);
    instance.first_material = (float)(puyo + (flashes ? PAINT_FLASHING : 0));
    add(cast, &cast->bodies[links], instance);
}

// `ago` is 0 or 1 ticks.
static Pose pose_in_field(const Game *game, int column, int row, int ago) {
    Pose pose = pose_at(puyo_place(column, row),
                        field_get(&game->field, column, row) == PUYO_GARBAGE ? GARBAGE_SIZE : 1);
    const int left = game->wobbles[row * FIELD_COLUMNS + column];
    if (game->phase == PHASE_FALL && (game->moving & cell_set_of(column, row))) {
        pose.position[2] += 1 - (float)(game->timer - ago) / ROW_FALL_TICKS;
    } else if (left > 0) {
        const double time = (double)(WOBBLE_TICKS + 1 - left - ago) / WOBBLE_TICKS;
        const float squash = (float)(0.42 * sin(2 * M_PI * time) * (1 - time));
        pose.width *= 1 + 0.6F * squash;
        pose.height *= 1 - squash;
        pose.position[2] -= squash / 2;
    }
    return pose;
}

// Whatever falls or wobbles is drawn apart, and fuses once it is still.
static Field still_part(const Game *game) {
    Field still = game->field;
    field_set(&still, game->phase == PHASE_FALL ? game->moving : 0, PUYO_NONE);
    for (int row = 0; row < FIELD_ROWS; row++) {
        for (int column = 0; column < FIELD_COLUMNS; column++) {
            if (game->wobbles[row * FIELD_COLUMNS + column]) {
                field_set(&still, cell_set_of(column, row), PUYO_NONE);
            }
        }
    }
    return still;
}

static void add_drops(Cast *cast, int column, int row, Puyo puyo) {
    for (int i = 0; i < DROPS_A_PUYO; i++) {
        Random random = random_at((Random){(uint64_t)i}, column, row);
        const double angle = 2 * M_PI * (i + random_below(&random, 80) / 100.0) / DROPS_A_PUYO;
        const Point flight = {cos(angle), 0.3 + random_below(&random, 70) / 100.0,
                              sin(angle) + 0.5};
        Pose poses[2];
        for (int ago = 0; ago < 2; ago++) {
            const double time = (double)(cast->game->timer - ago) / BURST_TICKS;
            Point place =
                point_along(puyo_place(column, row), flight, 0.12 + 1.25 * time * (2 - time));
            place.z -= 1.3 * time * time;
            poses[ago] = pose_at(place, 0.42 * (1 - time * time));
        }
        add(cast, &cast->world->drops,
            (Instance){poses[0], poses[1], .first_material = (float)puyo});
    }
}

static void add_cell(Cast *cast, const Field *still, const Field *ghost, int column, int row) {
    const Game *game = cast->game;
    const Puyo puyo = field_get(&game->field, column, row);
    if (puyo != PUYO_NONE) {
        const bool flashes = game->phase == PHASE_FLASH &&
                             (game->moving & cell_set_of(column, row)) && (game->timer - 1) / 4 % 2;
        add_puyo(
            cast, puyo, field_link_mask(still, column, row),
            (Instance){pose_in_field(game, column, row, 0), pose_in_field(game, column, row, 1)},
            flashes);
    }
    if (game->phase == PHASE_BURST && field_get(&game->burst, column, row) != PUYO_NONE) {
        add_drops(cast, column, row, field_get(&game->burst, column, row));
    }
    if (field_get(ghost, column, row) != PUYO_NONE) {
        add(cast, &cast->world->drops,
            instance_at(puyo_place(column, row), 0.32, (int)field_get(ghost, column, row)));
    }
}

static void add_field(Cast *cast) {
    const Field still = still_part(cast->game);
    const Field ghost = cast->game->phase == PHASE_PAIR ? game_ghost(cast->game) : (Field){};
    for (int row = 0; row < FIELD_ROWS; row++) {
        for (int column = 0; column < FIELD_COLUMNS; column++) {
            add_cell(cast, &still, &ghost, column, row);
        }
    }
}

static Pose pose_in_pair(PairLook look, double reach) {
    return pose_at(puyo_place(look.column + reach * sin(look.side * M_PI_2),
                              look.row + reach * cos(look.side * M_PI_2)),
                   1);
}

static void add_pairs(Cast *cast) {
    const Game *game = cast->game;
    for (int half = 0; half < 2; half++) {
        const PairColours colours = game->pair.colours;
        if (game->phase == PHASE_PAIR) {
            add_puyo(
                cast, half ? colours.other : colours.pivot, 0,
                (Instance){pose_in_pair(game->look, half), pose_in_pair(game->last_look, half)},
                false);
        }
        for (int ahead = 0; ahead < PAIRS_KNOWN - 1; ahead++) {
            const PairColours coming = game_coming_pair(game, ahead);
            const double size = 1 - 0.25 * ahead;
            add_puyo(cast, half ? coming.other : coming.pivot, 0,
                     instance_at(point_add(puyo_coming_place(ahead), (Point){0, 0, half * size}),
                                 size, 0),
                     false);
        }
    }
    for (int i = 0; i < MIN(game->garbage_due, 2 * FIELD_COLUMNS); i++) {
        add_puyo(cast, PUYO_GARBAGE, 0,
                 instance_at((Point){0.25 + 0.5 * i, 1.2, FIELD_ROWS - 0.3}, 0.48, 0), false);
    }
}

static void stage_figures(PuyoWorld *world, MeshBuilder *builder) {
    stage_free(&world->drawn);
    stage_init(&world->drawn);
    static const int DETAILS[PUYO_DETAILS] = {4, 10};
    for (int detail = 0; detail < PUYO_DETAILS; detail++) {
        for (int shape = 0; shape < PUYO_SHAPES; shape++) {
            Figures *bodies = &world->bodies[detail][shape];
            if (bodies->instances && !bodies->model) {
                bodies->model = puyo_body(builder, (LinkMask)shape, DETAILS[detail]);
            }
            figures_stage(bodies, &world->drawn, 0);
        }
    }
    for (Puyo puyo = PUYO_RED; puyo < PUYO_KINDS; puyo++) {
        if (!world->eyes[puyo].model) {
            world->eyes[puyo].model = puyo_eyes(builder, puyo);
        }
        figures_stage(&world->eyes[puyo], &world->drawn, 0);
    }
    if (!world->drops.model) {
        world->drops.model = puyo_body(builder, 0, 2);
    }
    figures_stage(&world->drops, &world->drawn, 0);
}

static void forget_cast(PuyoWorld *world, Figures *bodies) {
    for (int i = 0; i < PUYO_SHAPES; i++) {
        arrclear(bodies[i].instances);
    }
    for (int i = 0; i < PUYO_KINDS; i++) {
        arrclear(world->eyes[i].instances);
    }
    arrclear(world->drops.instances);
}

static PuyoCaptions captions_of(const PuyoWorld *world) {
    const Game *game = &world->game;
    const PuyoOptions *display = world->options;
    PuyoCaptions captions = {.is_chart = true};
    if (!display->is_chart) {
        captions = (PuyoCaptions){game->score, game->longest_chain, game->step, game->player,
                                  game->phase == PHASE_OVER};
    }
    memset(captions.masks, -1, sizeof captions.masks);
    for (int row = 0; display->has_masks && !display->is_chart && row < FIELD_ROWS; row++) {
        for (int column = 0; column < FIELD_COLUMNS; column++) {
            if (field_get(&game->field, column, row) != PUYO_NONE) {
                captions.masks[row * FIELD_COLUMNS + column] =
                    (int8_t)field_link_mask(&game->field, column, row);
            }
        }
    }
    return captions;
}

// Level 0 is the board, and level 1 the words on it.
static TileMeshes build_board(const void *context, Workbench *bench, Tile tile, uint64_t) {
    const PuyoCaptions *captions = context;
    return (TileMeshes){{tile.level == 0 ? mesh_puyo_board(&bench->builder, captions->is_chart)
                                         : mesh_puyo_captions(&bench->builder, captions)}};
}

void puyo_world_draw(void *state, const Drawing *drawing) {
    PuyoWorld *world = state;
    const PuyoCaptions captions = captions_of(world);
    const Box bounds = puyo_board_bounds(captions.is_chart);
    const int palette = stage_add_palette(drawing->stage, &world->palette);
    tile_cache_want(&world->board, (Tile){}, (uint64_t)captions.is_chart);
    tile_cache_want(&world->board, (Tile){.level = 1}, XXH3_64bits(&captions, sizeof captions));
    tile_cache_stage(&world->board,
                     &(TileJob){build_board, &captions, &world->scene->workers, nullptr},
                     drawing->stage, palette);

    const bool is_fine = drawing->viewpoint->quality != QUALITY_DRAFT ||
                         viewpoint_cell_pixels(drawing->viewpoint, bounds) > FINE_PIXELS;
    Cast cast = {world, &world->game, world->bodies[is_fine], 0};
    for (int links = 0; captions.is_chart && links < PUYO_SHAPES; links++) {
        add_puyo(&cast, (Puyo)(PUYO_RED + links % (PUYO_GARBAGE - PUYO_RED)), (LinkMask)links,
                 instance_at(puyo_chart_place((LinkMask)links), 1, 0), false);
    }
    if (!captions.is_chart) {
        add_field(&cast);
        add_pairs(&cast);
    }
    if (cast.stamp != world->drawn_for) {
        world->drawn_for = cast.stamp;
        stage_figures(world, &mesh_workers_bench(&world->scene->workers)->builder);
    }
    forget_cast(world, cast.bodies);
    stage_add_all(drawing->stage, &world->drawn, palette);
    // Steady bounds keep the board's shadow from being drawn again. Drops fly toward the camera.
    drawing->stage->bounds = (Box){bounds.low, point_add(bounds.high, (Point){0, 0.3, 1})};
}
