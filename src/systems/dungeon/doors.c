// What opens doors: a click, a person with the right key, and a flood.
#include "systems/dungeon/state.h"

constexpr double DOOR_REACH = 0.75; // from the door, in cells
constexpr double DOOR_SECONDS = 0.35;

static_assert(DUNGEON_MAX_KEYS <= 8 * MEMBER_SIZE(Visitor, keys), "a visitor can hold every key");

static void set_door(DungeonGround *ground, Doorway door, bool is_open) {
    Dungeon *dungeon = ground->dungeon;
    const Edge edge = dungeon_edge(dungeon, door.cell, door.side);
    dungeon_set_edge(dungeon, door.cell, door.side,
                     (Edge)(is_open ? edge | EDGE_OPENED : edge & ~EDGE_OPENED));
    dungeon_mark_changed(dungeon, door.cell);
    dungeon_show_door(ground, door);
    const Cell columns[] = {door.cell, cell_beside(door.cell, door.side)};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (cell_within(columns[i], dungeon->size)) {
            scene_ground_changed(ground->scene, columns[i].x, columns[i].y, GROUND_REFITTED);
        }
    }
}

static void use_door(void *state, const Command *command) {
    DungeonGround *ground = state;
    const Pick *pick = &command->pick;
    const Cell cell = {pick->cell.x, pick->cell.y, pick->storey};
    const double x = pick->point.x - cell.x;
    const double y = pick->point.y - cell.y;
    const double gaps[SQUARE_SIDES] = {y, 1 - x, 1 - y, x};
    int nearest = -1;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (edge_has_door(dungeon_edge(ground->dungeon, cell, side)) &&
            (nearest < 0 || gaps[side] < gaps[nearest])) {
            nearest = side;
        }
    }
    if (nearest >= 0) {
        set_door(ground, (Doorway){cell, nearest},
                 edge_is_shut(dungeon_edge(ground->dungeon, cell, nearest)));
    }
}

static void swing_on(void *state, const Command *command) {
    DoorSwing *swing = &((DungeonGround *)state)->swing;
    double seconds;
    command_read(command, &seconds, sizeof seconds);
    swing->share_left = fmax(swing->share_left - seconds / DOOR_SECONDS, 0);
}

// The storey that the person was on is the one to show from above.
static void end_walk(void *state, const Command *) {
    DungeonGround *ground = state;
    const Body *person = ground->scene->person;
    ground->swing.share_left = 0;
    if (person && ground->display->level > 0) {
        dungeon_options(&ground->scene->settings)->display.level =
            dungeon_ground_cell(ground, person->span).z + 1;
    }
}

const Verb DUNGEON_VERBS[] = {
    {VERB_USE_DOOR, use_door},
    {VERB_WALK, swing_on, .is_only_shown = true},
    {VERB_STOP_WALK, end_walk, .is_only_shown = true},
    {},
};

// An ordinary door opens as one walks up to it. A secret one has to be pushed.
static void try_door(DungeonGround *ground, Visitor *visitor, Cell cell, int side) {
    const Edge edge = dungeon_edge(ground->dungeon, cell, side);
    const double *position = visitor->body->position;
    const Point step = visitor->step;
    double normal[2];
    lattice_side_normal(LATTICE_SQUARE, side, normal);
    const double gap =
        0.5 - normal[0] * (position[0] - cell.x - 0.5) - normal[1] * (position[1] - cell.y - 0.5);
    const double reach = edge_door(edge) == DOOR_SECRET ? BODY_RADIUS + 0.02 : DOOR_REACH;
    if (!edge_is_shut(edge) || gap > reach ||
        normal[0] * step.x + normal[1] * step.y <= 0.6 * point_length(step)) {
        return;
    }
    if (edge_key(edge) && !(visitor->keys >> (edge_key(edge) - 1) & 1)) {
        snprintf(visitor->message, sizeof visitor->message, "This door needs the %s key.",
                 KEY_COLOURS[edge_key(edge) - 1].name);
        return;
    }
    if (edge_door(edge) == DOOR_SECRET) {
        snprintf(visitor->message, sizeof visitor->message, "The wall gives way: a secret door.");
    }
    set_door(ground, (Doorway){cell, side}, true);
    ground->swing = (DoorSwing){edge_holder(cell, side), side % 2 ? SIDE_LEFT : SIDE_UP, 1};
}

void dungeon_try_doors(DungeonGround *ground, Visitor *visitor, Cell cell) {
    for (int side = 0; side < SQUARE_SIDES; side++) {
        try_door(ground, visitor, cell, side);
    }
}

// Locked and secret doors hold.
static void add_if_weak(DungeonGround *ground, Doorway door) {
    const DoorKind kind = edge_door(dungeon_edge(ground->dungeon, door.cell, door.side));
    if (cell_within(door.cell, ground->dungeon->size) &&
        (kind == DOOR_PLAIN || kind == DOOR_PORTCULLIS)) {
        arrput(ground->weak_doors, door);
    }
}

static void find_weak_doors(DungeonGround *ground) {
    arrsetcap(ground->weak_doors, 1);
    FOR_EACH_STORED_CELL(ground->dungeon, cell) {
        add_if_weak(ground, (Doorway){cell, SIDE_LEFT});
        add_if_weak(ground, (Doorway){cell, SIDE_UP});
    }
}

static float pressure_in(const DungeonGround *ground, const Strain *strain, Cell cell) {
    const Cell span = dungeon_ground_span(ground, cell);
    return span.z >= 0 ? strain->pressure(strain->context, span) : 0;
}

static bool gives_way(const DungeonGround *ground, const Strain *strain, Doorway door) {
    if (!strain->may_change(strain->context, door.cell) ||
        !edge_is_shut(dungeon_edge(ground->dungeon, door.cell, door.side))) {
        return false;
    }
    const float difference = pressure_in(ground, strain, door.cell) -
                             pressure_in(ground, strain, cell_beside(door.cell, door.side));
    return fabsf(difference) > strain->strength;
}

void dungeon_strain_doors(void *state, const Strain *strain) {
    DungeonGround *ground = state;
    dungeon_follow_revision(ground);
    if (!ground->weak_doors) {
        find_weak_doors(ground);
    }
    for (const Doorway *door = ground->weak_doors; door < arrend(ground->weak_doors); door++) {
        if (gives_way(ground, strain, *door)) {
            set_door(ground, *door, true);
        }
    }
}
