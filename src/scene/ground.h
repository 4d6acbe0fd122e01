// What a ground offers the systems that stand on it. They ask only this, and so work on any ground.
#pragma once

#include "grid/body.h"
#include "scene/block_world.h"

// How a person gets about: up a block, down any drop, and through a gap a block high.
extern const Gait PERSON_GAIT;
constexpr double PERSON_EYE_HEIGHT = 0.72;
// The same for a route, which goes through doors, and down no more than it could climb back.
extern const Gait ROUTE_GAIT;

constexpr Cell NO_SPAN = {0, 0, -1};

// What a point of the picture is of.
typedef struct Pick {
    Point point;    // its true place, as storeys may be drawn lifted apart
    Cell cell;      // z is the height of the floor there, rounded up
    int32_t storey; // from 0 at the top
    bool has_floor;
} Pick;

typedef enum Footing {
    FOOTING_NONE, // the bottom of the world
    FOOTING_WET,  // under water
    FOOTING_FIRM,
} Footing;

// Someone on foot, who may pick things up and open doors.
typedef struct Visitor {
    const Body *body;
    Point step;
    double seconds;
    Cell came_from; // the span that they were in before this step
    uint8_t keys;   // a bit for each that is held

    // What the ground does to them.
    char message[160]; // of what happened; else empty
    char summary[256]; // if they have reached the goal
    Point push;
    Cell carried_to; // a span, or NO_SPAN
} Visitor;

// How a span looks on a map. Colours are sRGB, and 0 where there is nothing.
typedef struct MapMark {
    uint32_t floor;
    uint32_t doors[SQUARE_SIDES];
} MapMark;
enum { MAP_FLOOR = 0x4A5160, MAP_WATER = 0x2F7096 };

// Asks for water up to a height.
typedef void SpanFiller(void *context, Cell span, double height);

// What presses on doors.
typedef struct Strain {
    bool (*may_change)(const void *context, Cell column);
    float (*pressure)(const void *context, Cell span);
    const void *context;
    double strength; // the difference that a door can bear
} Strain;

// Each takes the state of the ground's system. Heights are in span units.
typedef struct GroundCalls {
    Pick (*pick)(const void *state, Point point);
    // For a place that names no height: on the storey shown, or under the sky.
    Cell (*span_of_column)(void *state, int32_t x, int32_t y);
    void (*mark)(const void *state, Cell span, MapMark *mark);

    // These may be null; the functions below then give the answers of a plain, open ground.
    Footing (*footing)(const void *state, Cell span);
    bool (*is_open)(const void *state, Cell span);
    double (*lift)(const void *state, int32_t floor);
    double (*highest_lift)(const void *state);
    uint64_t (*lift_stamp)(const void *state);
    bool (*hides)(const void *state, Cell place);
    Point (*bend)(const void *state, Cell corner);
    void (*add_light)(const void *state, const float point[2], Cell span, float sum[3]);

    // A ground with rooms has all of these.
    Cell (*entrance)(const void *state);
    double (*entrance_yaw)(const void *state); // toward the door ahead; NAN if there is none
    Cell (*exit)(const void *state);
    void (*receive)(void *state, Visitor *visitor);
    const char *(*room_name)(const void *state, Cell span); // null where it has none
    const char *(*key_name)(int key);                       // counted from 0
    void (*fill_pools)(const void *state, SpanFiller *fill, void *context);
    // Returns the middle of that room's floor.
    Point (*fill_middle_room)(const void *state, double depth, SpanFiller *fill, void *context);
    void (*strain_doors)(void *state, const Strain *strain);
} GroundCalls;

// The water on a ground, as the system that keeps it tells of it.
typedef struct GroundWater {
    bool flows;                                      // else it is blocks, or pools that are scenery
    bool (*is_near)(const void *state, Cell column); // false where it has never flowed
    double (*depth)(const void *state, Cell span);   // on its floor, in blocks
    const void *state;
} GroundWater;

typedef struct Ground {
    const GroundCalls *calls;
    void *state;
    SpanMap *spans;
    BlockWorld *blocks; // null unless it is made of them
    bool has_rooms;
    // Grows with each change of its shape, and when an earlier state is restored. Whatever is
    // worked out from the shape notes the revision that it was for.
    uint64_t revision;

    // What was last drawn of it, which lacks the secrets if it is for players.
    bool is_for_players;
    SpanMap *shown_spans;
    uint64_t shown_era; // 0 for all of it, and another for each copy

    GroundWater water;
} Ground;

typedef enum GroundChange {
    GROUND_RESHAPED,
    GROUND_REFITTED, // a door or a key; no floor or wall moved, and the revision stays
} GroundChange;

Pick ground_pick(const Ground *ground, Point point);
Footing ground_footing(const Ground *ground, Cell span);
// Whether something that wanders may appear there.
bool ground_is_open(const Ground *ground, Cell span);
// How far above its place a floor of this height is drawn; NAN if it is not shown.
double ground_lift(const Ground *ground, int32_t floor);
double ground_highest_lift(const Ground *ground);
// Differs whenever the lifts do, or what is hidden.
uint64_t ground_view_stamp(const Ground *ground);
// Whether the players' view leaves out the floor at this height of a column.
bool ground_hides(const Ground *ground, Cell place);
// How far a cell's top left corner is drawn from its place at a height, where walls curve.
Point ground_bend(const Ground *ground, Cell corner);
// Adds the light of the ground's own lamps at a point of a span.
void ground_add_light(const Ground *ground, const float point[2], Cell span, float sum[3]);

// Parameters name places as X,Y,Z. The Z may be NAN, and all three are for `auto`.
bool ground_check_place(const Ground *ground, const char *name, const double place[3],
                        Error *error);
Cell ground_span_of_place(const Ground *ground, const double place[3]); // its z is -1 in rock
void place_from_pick(double place[3], const Pick *pick);
void place_clear(double place[3]);
