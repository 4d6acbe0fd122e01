// The person in the walk camera. They move by commands, not ticks, so one can walk through a scene
// that is paused or slowed down.
#include <string.h>

#include "systems/person/minimap.h"

constexpr double MESSAGE_SECONDS = 3.0;
constexpr double LONGEST_STRIDE = 0.25; // so that no key or door is stepped over
enum { FARTHEST_FOR_DRY_GROUND = 256 };

typedef struct Person {
    Scene *scene;
    const Ground *ground;
    bool has_walked; // without which the rest is no part of the state
    Body body;
    uint8_t keys;
    Sightings sightings;
    double first_yaw;
    char message[MEMBER_SIZE(Visitor, message)];
    double message_seconds;
    char room[MEMBER_SIZE(PersonPanel, room)]; // the name of the last that they were in
    bool is_in_room;
    double room_seconds;
    char summary[MEMBER_SIZE(Visitor, summary)];
    bool shows_map;
} Person;

static void *create(Scene *scene, Progress *, Error *) {
    Person *person = NEW(Person);
    person->scene = scene;
    person->ground = scene->ground;
    person->sightings.size = spans_size(scene->ground->spans);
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
    return sightings_look(&person->sightings, person->ground->spans, person->body.span,
                          eye_of(&person->body));
}

// A room's name is announced when one comes into it, but not on coming back from its doorway.
static void note_room(Person *person) {
    const Ground *ground = person->ground;
    const char *name =
        ground->has_rooms ? ground->calls->room_name(ground->state, person->body.span) : nullptr;
    char shown[sizeof person->room] = "";
    text_copy_plain(shown, sizeof shown, name ? name : "");
    person->is_in_room = name;
    if (name && strcmp(shown, person->room) != 0) {
        memcpy(person->room, shown, sizeof shown);
        person->room_seconds = MESSAGE_SECONDS;
    }
}

// Searches outward in squares. Its z is -1 if there is nowhere to stand.
static Cell find_footing(const Ground *ground, Point near) {
    SpanMap *spans = ground->spans;
    const Cell size = spans_size(spans);
    const Cell under =
        lattice_cell_at(spans_lattice(spans), CLAMP(near.x, 0, size.x), CLAMP(near.y, 0, size.y));
    const Cell middle = cell_min(cell_max(under, (Cell){}), (Cell){size.x - 1, size.y - 1, 0});
    const int32_t height = (int32_t)(CLAMP(near.z, 0, STORE_MAX_SIDE) * SPAN_UNIT);
    Cell fallback = NO_SPAN;
    for (int32_t ring = 0; ring < MAX(size.x, size.y); ring++) {
        if (fallback.z >= 0 && ring >= FARTHEST_FOR_DRY_GROUND) {
            break;
        }
        for (int32_t dy = -ring; dy <= ring; dy++) {
            const int32_t stride = abs(dy) == ring ? 1 : 2 * ring;
            for (int32_t dx = -ring; dx <= ring; dx += stride) {
                Cell span = {middle.x + dx, middle.y + dy, 0};
                span.z = spans_find(spans_at(spans, span.x, span.y), height);
                if (span.z >= 0 && spans_get(spans, span)->is_blocked) {
                    continue;
                }
                if (span.z >= 0 && ground_footing(ground, span) == FOOTING_FIRM) {
                    return span;
                }
                if (fallback.z < 0) {
                    fallback = span;
                }
            }
        }
    }
    return fallback;
}

static Cell first_span(const Ground *ground, Point near) {
    if (!isnan(near.x)) {
        return find_footing(ground, near);
    }
    if (ground->has_rooms) {
        return ground->calls->entrance(ground->state);
    }
    const Cell size = spans_size(ground->spans);
    return find_footing(ground, (Point){size.x / 2.0, size.y / 2.0, STORE_MAX_SIDE});
}

static double first_yaw(Person *person) {
    const Ground *ground = person->ground;
    const double most_open = look_around(person);
    const bool is_at_entrance =
        ground->has_rooms && cell_equal(person->body.span, ground->calls->entrance(ground->state));
    const double ahead = is_at_entrance ? ground->calls->entrance_yaw(ground->state) : NAN;
    return isnan(ahead) ? most_open : ahead;
}

static void start_walk(void *state, const Command *command) {
    Person *person = state;
    if (!isnan(command->point.x) || !person->has_walked) {
        const Cell span = first_span(person->ground, command->point);
        if (span.z < 0) {
            return;
        }
        person->body = body_standing_in(person->ground->spans, span);
    }
    person->has_walked = true;
    person->shows_map = false;
    person->summary[0] = person->room[0] = '\0';
    note_room(person);
    person->first_yaw = first_yaw(person);
    person->scene->person = &person->body;
}

static void move(Person *person, Point step) {
    body_move(&person->body, person->ground->spans, &PERSON_GAIT, step.x, step.y);
}

// False if the rest of the step is not to be taken.
static bool visit_rooms(Person *person, Cell came_from, Point step, double seconds) {
    Visitor visitor = {&person->body, step,         seconds,
                       came_from,     person->keys, .carried_to = NO_SPAN};
    person->ground->calls->receive(person->ground->state, &visitor);
    person->keys = visitor.keys;
    if (visitor.message[0]) {
        memcpy(person->message, visitor.message, sizeof person->message);
        person->message_seconds = MESSAGE_SECONDS;
    }
    if (visitor.summary[0]) {
        memcpy(person->summary, visitor.summary, sizeof person->summary);
    }
    const bool is_pushed = point_length(visitor.push) > 0;
    if (is_pushed) {
        move(person, visitor.push);
    }
    if (visitor.carried_to.z >= 0) {
        person->body = body_standing_in(person->ground->spans, visitor.carried_to);
    }
    return !is_pushed && visitor.carried_to.z < 0 && !visitor.summary[0];
}

static void walk(void *state, const Command *command) {
    Person *person = state;
    if (!person->scene->person) {
        return;
    }
    SpanMap *spans = person->ground->spans;
    const Point step = command->point;
    double seconds;
    command_read(command, &seconds, sizeof seconds);
    const int parts = (int)(point_length(step) / LONGEST_STRIDE) + 1;
    bool goes_on = true;
    for (int i = 0; i < parts && goes_on; i++) {
        const Cell came_from = person->body.span;
        move(person, (Point){step.x / parts, step.y / parts, 0});
        body_fall(&person->body, spans, seconds / parts);
        goes_on =
            !person->ground->has_rooms || visit_rooms(person, came_from, step, seconds / parts);
    }
    person->message_seconds -= seconds;
    person->room_seconds -= seconds;
    note_room(person);
    look_around(person);
}

static void stop_walk(void *state, const Command *) {
    ((Person *)state)->scene->person = nullptr;
}

static void toggle_map(void *state, const Command *) {
    Person *person = state;
    person->shows_map = !person->shows_map;
}

static const Verb VERBS[] = {
    {VERB_TOGGLE_MAP, toggle_map, .is_only_shown = true},
    {VERB_START_WALK, start_walk},
    {VERB_WALK, walk},
    {VERB_STOP_WALK, stop_walk},
    {},
};

static void follow_edit(void *state, const ColumnEdit *edit) {
    Person *person = state;
    if (person->has_walked) {
        body_follow_edit(&person->body, person->ground->spans, edit);
    }
}

static void write_state(const void *state, Sink sink) {
    const Person *person = state;
    sink_u32(sink, person->has_walked);
    if (person->has_walked) {
        sink_u32(sink, person->scene->person != nullptr);
        sink_u32(sink, person->keys);
        body_write(&person->body, sink);
        sightings_write(&person->sightings, sink);
    }
}

static bool read_state(void *state, Reader *reader, Error *error) {
    Person *person = state;
    person->has_walked = reader_u32(reader);
    person->scene->person = nullptr;
    person->keys = 0;
    sightings_free(&person->sightings);
    if (person->has_walked) {
        person->scene->person = reader_u32(reader) ? &person->body : nullptr;
        person->keys = (uint8_t)reader_u32(reader);
        person->body = body_read(person->ground->spans, reader);
        sightings_read(&person->sightings, reader);
    }
    return !reader->failed || FAIL(error, "the stored walk is damaged");
}

static void inspect(void *state, const Point *, Status *status) {
    const Person *person = state;
    WalkStatus *walk = &status->walk;
    if (!person->scene->person) {
        return;
    }
    walk->is_walking = true;
    walk->is_unsettled |=
        person->body.fall_speed != 0 || person->message_seconds > 0 || person->room_seconds > 0;
    memcpy(walk->summary, person->summary, sizeof walk->summary);
    walk->eye = eye_of(&person->body);
    walk->cell = person->body.span;
    walk->first_yaw = person->first_yaw;
    walk->finds = count_bits(person->keys);
}

static void *describe(void *state) {
    const Person *person = state;
    const Ground *ground = person->ground;
    if (!person->scene->person) {
        return nullptr;
    }
    const MapExtent extent = person->shows_map
                                 ? sightings_extent(&person->sightings, ground, &person->body)
                                 : extent_around(person->body.span, MINIMAP_REACH);
    PersonPanel *panel = memory_zeroed(
        1, sizeof *panel + (size_t)extent.width * (size_t)extent.height * sizeof *panel->cells);
    panel->lattice = spans_lattice(ground->spans);
    panel->extent = extent;
    panel->is_whole_map = person->shows_map;
    minimap_fill(panel->cells, extent, &person->sightings, ground, &person->body);
    if (person->is_in_room) {
        memcpy(panel->room, person->room, sizeof panel->room);
        panel->is_room_new = person->room_seconds > 0;
    }
    for (unsigned left = ground->has_rooms ? person->keys : 0; left; left &= left - 1) {
        text_append_item(panel->keys, sizeof panel->keys,
                         ground->calls->key_name(lowest_bit(left)));
    }
    if (person->message_seconds > 0) {
        memcpy(panel->message, person->message, sizeof panel->message);
    }
    return panel;
}

const System PERSON_SYSTEM = {
    .name = "person",
    .verbs = VERBS,
    .create = create,
    .destroy = destroy,
    .follow_edit = follow_edit,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .inspect = inspect,
    .describe = describe,
};
