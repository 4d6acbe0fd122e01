// The person in the walk camera. They move by commands, not ticks, so one can walk through a scene
// that is paused or slowed down.
#include "systems/dungeon/mesh/storey.h"
#include "systems/person/minimap.h"

const Gait PERSON_GAIT = {SPAN_UNIT * 7 / 8, SPAN_UNIT, INT32_MAX, false};

#define DOOR_REACH 0.75 // from the door, in cells
#define DOOR_SECONDS 0.35
#define MESSAGE_SECONDS 3.0

typedef struct Person {
    Scene *scene;
    bool has_walked; // without which the rest is no part of the state
    Body body;
    uint8_t keys;
    Sightings sightings;
    double first_yaw;
    char message[MEMBER_SIZE(WalkStatus, message)];
    double message_seconds;
} Person;

static void *create(Scene *scene, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    Person *person = NEW(Person);
    person->scene = scene;
    person->sightings.size = spans_size(scene->ground.spans);
    return person;
}

static void destroy(void *state) {
    sightings_free(&((Person *)state)->sightings);
    free(state);
}

static Point eye_of(const Body *body) {
    return (Point){body->position[0], body->position[1], body->position[2] + PERSON_EYE_HEIGHT};
}

static double look_around(Person *person) {
    return sightings_look(&person->sightings, person->scene->ground.spans, person->body.span,
                          eye_of(&person->body));
}

static bool is_dry_ground(const Scene *scene, Cell span) {
    const BlockStore *blocks = scene->ground.blocks;
    const int32_t z = spans_get(scene->ground.spans, span)->floor / SPAN_UNIT;
    return !blocks || (z > 0 && store_material(blocks, (Cell){span.x, span.y, z}) == BLOCK_AIR);
}

// Searches outward in squares. Its z is -1 if there is nowhere to stand.
static Cell find_footing(const Scene *scene, Point near) {
    SpanMap *spans = scene->ground.spans;
    const Cell size = spans_size(spans);
    const Cell middle =
        cell_min(cell_max(lattice_cell_at(spans_lattice(spans), CLAMP(near.x, 0, size.x),
                                          CLAMP(near.y, 0, size.y)),
                          (Cell){0}),
                 (Cell){size.x - 1, size.y - 1, 0});
    Cell fallback = {0, 0, -1};
    for (int32_t ring = 0; ring < MAX(size.x, size.y) && (fallback.z < 0 || ring < 256); ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            for (int32_t dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                Cell span = {middle.x + dx, middle.y + dy, 0};
                span.z = spans_find(spans_at(spans, span.x, span.y),
                                    (int32_t)(CLAMP(near.z, 0, STORE_MAX_SIDE) * SPAN_UNIT));
                if (span.z >= 0 && is_dry_ground(scene, span)) {
                    return span;
                }
                fallback = fallback.z < 0 ? span : fallback;
            }
        }
    }
    return fallback;
}

static void start_walk(Person *person, Point near) {
    Scene *scene = person->scene;
    const Cell size = spans_size(scene->ground.spans);
    if (!isnan(near.x) || !person->has_walked) {
        const Point over_the_middle = {size.x / 2.0, size.y / 2.0, STORE_MAX_SIDE};
        const Cell span = !isnan(near.x) ? find_footing(scene, near)
                          : scene->ground.dungeon
                              ? scene_dungeon_span(scene, scene->ground.dungeon->entrance)
                              : find_footing(scene, over_the_middle);
        if (span.z < 0) {
            return;
        }
        person->body = body_standing_in(scene->ground.spans, span);
    }
    person->has_walked = true;
    person->first_yaw = look_around(person);
    scene->person = &person->body;
}

static void tell(Person *person, const char *before, int key) {
    snprintf(person->message, sizeof person->message, "%s the %s key.", before,
             KEY_COLOURS[key - 1].name);
    person->message_seconds = MESSAGE_SECONDS;
}

// An ordinary door opens as one walks up to it. A secret one has to be pushed.
static void try_door(Person *person, Cell cell, int side, Point step) {
    Scene *scene = person->scene;
    const Edge edge = dungeon_edge(scene->ground.dungeon, cell, side);
    double normal[2];
    lattice_side_normal(LATTICE_SQUARE, side, normal);
    const double gap = 0.5 - normal[0] * (person->body.position[0] - cell.x - 0.5) -
                       normal[1] * (person->body.position[1] - cell.y - 0.5);
    const double reach = edge_door(edge) == DOOR_SECRET ? BODY_RADIUS + 0.02 : DOOR_REACH;
    if (!edge_is_shut(edge) || gap > reach ||
        normal[0] * step.x + normal[1] * step.y <= 0.6 * point_length(step)) {
        return;
    }
    if (edge_key(edge) && !(person->keys >> (edge_key(edge) - 1) & 1)) {
        tell(person, "This door needs", edge_key(edge));
        return;
    }
    scene_set_door(scene, cell, side, true);
    scene->swing = (DoorSwing){edge_holder(cell, side), side % 2 ? SIDE_LEFT : SIDE_UP, 1};
}

static void explore_dungeon(Person *person, Point step) {
    Dungeon *dungeon = person->scene->ground.dungeon;
    const Cell cell = scene_dungeon_cell(person->scene, person->body.span);
    DungeonCell *here = dungeon_cell(dungeon, cell);
    if (here->prop >= PROP_KEY) {
        person->keys |= (uint8_t)(1 << (here->prop - PROP_KEY));
        tell(person, "You pick up", here->prop - PROP_KEY + 1);
        here->prop = PROP_NONE;
        dungeon_mark_changed(dungeon, cell);
    }
    for (int side = 0; side < SQUARE_SIDES; side++) {
        try_door(person, cell, side, step);
    }
}

static void walk(Person *person, Point step, double seconds) {
    Scene *scene = person->scene;
    const int parts =
        (int)(point_length(step) / 0.25) + 1; // so that no key or door is stepped over
    for (int i = 0; i < parts; i++) {
        body_move(&person->body, scene->ground.spans, &PERSON_GAIT, step.x / parts, step.y / parts);
        body_fall(&person->body, scene->ground.spans, seconds / parts);
        if (scene->ground.dungeon) {
            explore_dungeon(person, step);
        }
    }
    scene->swing.share_left = fmax(scene->swing.share_left - seconds / DOOR_SECONDS, 0);
    person->message_seconds -= seconds;
    look_around(person);
}

static void obey(void *state, const Command *command) {
    Person *person = state;
    if (command->kind == COMMAND_START_WALK) {
        start_walk(person, command->point);
    } else if (command->kind == COMMAND_WALK && person->scene->person) {
        walk(person, command->point, command->seconds);
    } else if (command->kind == COMMAND_STOP_WALK) {
        person->scene->person = NULL;
        person->scene->swing.share_left = 0;
    }
}

static void follow_edit(void *state, const ColumnEdit *edit) {
    Person *person = state;
    if (person->has_walked) {
        body_follow_edit(&person->body, person->scene->ground.spans, edit);
    }
}

static void write_state(const void *state, Sink sink) {
    const Person *person = state;
    sink_u32(sink, person->has_walked);
    if (person->has_walked) {
        sink_u32(sink, person->scene->person != NULL);
        sink_u32(sink, person->keys);
        body_write(&person->body, sink);
        sightings_write(&person->sightings, sink);
    }
}

static bool read_state(void *state, Reader *reader, Error *error) {
    Person *person = state;
    person->has_walked = reader_u32(reader);
    person->scene->person = person->has_walked && reader_u32(reader) ? &person->body : NULL;
    person->keys = person->has_walked ? (uint8_t)reader_u32(reader) : 0;
    sightings_free(&person->sightings);
    if (person->has_walked) {
        person->body = body_read(person->scene->ground.spans, reader);
        sightings_read(&person->sightings, reader);
    }
    return !reader->failed || FAIL(error, "the stored walk is damaged");
}

static void inspect(void *state, const Point *pointer, Status *status) {
    (void)pointer;
    const Person *person = state;
    WalkStatus *walk = &status->walk;
    if (!person->scene->person) {
        return;
    }
    walk->is_walking = true;
    walk->is_settled = person->body.fall_speed == 0 && person->scene->swing.share_left == 0 &&
                       person->message_seconds <= 0;
    walk->eye = eye_of(&person->body);
    walk->first_yaw = person->first_yaw;
    walk->keys = person->keys;
    snprintf(walk->message, sizeof walk->message, "%s",
             person->message_seconds > 0 ? person->message : "");
    minimap_fill(&person->sightings, person->scene, &person->body, walk);
}

const System PERSON_SYSTEM = {
    .worlds = WORLDS_WITH_GROUND,
    .create = create,
    .destroy = destroy,
    .obey = obey,
    .follow_edit = follow_edit,
    .write = write_state,
    .read = read_state,
    .inspect = inspect,
};
