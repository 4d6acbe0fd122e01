// A theme: the stone, light, props, rooms and words that a dungeon is dressed in. It is plain data,
// which format/theme reads, and never changes once it is read. docs/themes.md explains each field.
#pragma once

#include "base/stream.h"
#include "view/material.h"
#include "view/mood.h"

enum { THEME_NAME_SIZE = 32, THEME_MAX_MATERIALS = 180, PROP_MAX_SIDE = 8, LIGHT_RANGE = 6 };

// The materials that the building is made of, as places in the palette. The theme's own follow.
enum {
    MATERIAL_FLOOR = 1,
    MATERIAL_PASSAGE,
    MATERIAL_STEPS,
    MATERIAL_POOL_BED,
    MATERIAL_WATER,
    MATERIAL_WALL,
    MATERIAL_COPING,
    MATERIAL_PILLAR,
    MATERIAL_TRIM,
    MATERIAL_CEILING,
    MATERIAL_BEAM,
    MATERIAL_BARS,
    MATERIAL_CAVE_FLOOR,
    MATERIAL_ROCK_FACE,
    MATERIAL_ROCK,
    MATERIAL_ROCK_PATCH,
    MATERIAL_GROUND,
    MATERIAL_SOIL,
    MATERIAL_STRATA,
    MATERIAL_BEDROCK,
    MATERIAL_KEY,
    MATERIAL_FIRST_OWN,
};

typedef enum PartShape {
    PART_BOX,
    PART_LATHE,
    PART_BALL,
    PART_ROD,
    PART_PLATE,
    PART_USE,
    PART_VOXEL_FACE, // one side of a box, from a model
} PartShape;

typedef enum PartTime { PART_ALWAYS, PART_WHEN_SHUT, PART_WHEN_OPEN } PartTime;

enum { PART_MAX_POINTS = 12, PART_MAX_MATERIALS = 6, MIRROR_X = 1, MIRROR_Y = 2 };

typedef struct PropPart {
    PartShape shape;
    float size[3]; // of a box or a ball; the run of a rod; a plate has only its depth
    float ends[2]; // the top of a box, or the radii of a rod
    float outline[PART_MAX_POINTS][2];
    int32_t point_count;
    const struct PropKind *used;
    float scale[3], angles[3], at[3];
    float repeat[8];
    int32_t ring;
    unsigned mirrors;
    uint8_t materials[PART_MAX_MATERIALS];
    int32_t material_count;
    int32_t sides;
    bool is_faceted, glows;
    float vary, chance;
    PartTime time;
    int32_t face;       // of a model's box: twice the axis, and 1 more for its high end
    int32_t coarseness; // a model has faces for voxels of 1, 2, 4... times its finest
} PropPart;

typedef enum PropStance { STANDS_ON_FLOOR, LIES_FLAT, HANGS_ON_WALL } PropStance;

typedef struct PropKind {
    char name[THEME_NAME_SIZE];
    const char *one, *several; // null if notes leave it out
    int32_t size[2];
    float height;
    PropStance stance;
    bool is_solid, is_loose, wades, opens;
    float light_colour[3], light_at[3];
    float light_range; // 0 for no light
    PropPart *parts;   // stb_ds array
    float voxel_size;  // the finest, if it is a model
    int32_t coarsest;
} PropKind;

// The props that the program itself places.
typedef enum Fitting {
    FITTING_TORCH,
    FITTING_LAMP,
    FITTING_DOOR,
    FITTING_LOCKED_DOOR,
    FITTING_COLUMN,
    FITTING_PARAPET,
    FITTING_KEY,
    FITTING_TRAP,
    FITTING_WAY_UP,
    FITTING_WAY_DOWN,
    FITTING_CHEST,
    FITTING_BARREL,
    FITTING_RUBBLE,
    FITTING_ITEM,
    FITTING_COUNT,
} Fitting;

typedef enum RulePlace {
    PLACE_HEAD,
    PLACE_BESIDE,
    PLACE_DOOR,
    PLACE_MIDDLE,
    PLACE_AISLE,
    PLACE_ROWS,
    PLACE_RANKS,
    PLACE_SIDES,
    PLACE_WALLS,
    PLACE_CORNERS,
    PLACE_SCATTER,
    PLACE_WATER,
    PLACE_COUNT,
} RulePlace;

enum { RULE_MAX_PROPS = 8 };

typedef struct FurnitureRule {
    const PropKind *props[RULE_MAX_PROPS];
    int32_t prop_count;
    RulePlace place;
    int32_t every, most; // 0 leaves them to the place
    float chance;
} FurnitureRule;

typedef enum RoomRole {
    ROLE_PLAIN,
    ROLE_ENTRANCE,
    ROLE_HUB,
    ROLE_WAY,
    ROLE_GUARD,
    ROLE_KEY,
    ROLE_TREASURE,
    ROLE_GOAL,
    ROLE_CELL,
    ROOM_ROLE_COUNT,
} RoomRole;

typedef enum Relief {
    RELIEF_NONE,
    RELIEF_DAIS,
    RELIEF_SUNKEN,
    RELIEF_POOL,
    RELIEF_CHANNEL,
    RELIEF_MOAT,
} Relief;

// What a room is for.
typedef struct RoomKind {
    char name[THEME_NAME_SIZE];
    int32_t weight; // 0 if the theme does not use it
    unsigned roles; // a bit for each
    bool needs_sky;
    int32_t area[2];
    const char **names, **notes; // stb_ds arrays
    uint8_t floor;               // 0 for the usual one
    Relief relief;
    int32_t torch_pairs; // -1 to go by its area
    FurnitureRule *rules;
} RoomKind;

typedef struct WordList {
    const char *name;
    const char **words; // stb_ds array
} WordList;

typedef enum WallStyle { WALLS_BUILT, WALLS_HEWN, WALLS_NATURAL } WallStyle;

typedef struct Theme {
    char name[256];
    WallStyle walls;
    bool has_daylight;
    Mood mood;
    Palette palette;
    int32_t material_count; // with the unused one at 0
    PropKind *props;        // stb_ds arrays
    RoomKind *rooms;
    FurnitureRule *passage_rules;
    const char **titles;
    WordList *words;
    const PropKind *fittings[FITTING_COUNT];
    char **texts;   // all that the others point to
    uint8_t *files; // a bundle of those that it was read from; none if it is bundled
} Theme;

extern const char *const ROOM_ROLE_NAMES[ROOM_ROLE_COUNT + 1];

void theme_destroy(Theme *theme);

// Each is null if the theme has none of that name.
const PropKind *theme_prop(const Theme *theme, const char *name);
const RoomKind *theme_room(const Theme *theme, const char *name);
const WordList *theme_words(const Theme *theme, const char *name, size_t length);
