// Parameter tables. A module describes each field of its settings struct once; scene files, --set,
// the panel's widgets, `diorama params` and the reference in the docs all follow from that.
#pragma once

#include "base/error.h"

typedef enum ParamType {
    PARAM_BOOL,   // bool
    PARAM_INT,    // int32_t[count]
    PARAM_NUMBER, // double[count]
    PARAM_SEED,   // uint64_t
    PARAM_CHOICE, // int32_t, an index into `choices`
    PARAM_TEXT,   // char[count]
    PARAM_PATH,   // char[count]; in a scene file, relative to that file, unless among `choices`
    PARAM_ROWS,   // an stb_ds array of int32_t: `count` numbers a row, then a choice if any
} ParamType;

// What changing a parameter does to a running scene.
typedef enum ParamEffect {
    PARAM_REBUILDS, // starts it again
    PARAM_LIVE,     // takes hold at the next tick
    PARAM_SHOWN,    // changes only what the scene draws
    PARAM_VIEW,     // changes only how that is looked at
} ParamEffect;

// A key of a row that a scene file writes as an object, and how many values it holds.
typedef struct ParamField {
    const char *name;
    int count;
} ParamField;

typedef struct Param {
    const char *name;
    ParamType type;
    size_t offset;
    const char *initial; // as --set spells it; "auto" for numbers that may be left open (NAN)
    const char *help;
    double min, max;
    double usual_max;      // where the panel's slider ends, if short of `max`
    int count;             // 0 means 1
    bool last_is_optional; // of `count` numbers; NAN if left out
    bool is_whole;         // a number that may be auto, and has no fraction
    ParamEffect effect;
    bool reframes;              // it changes the room that the scene takes up
    const char *const *choices; // ends with null
    const ParamField *fields;   // ends with a null name
} Param;

enum { PARAM_MAX_COUNT = 6 };

typedef struct ParamTable {
    const Param *params;
    size_t count;
} ParamTable;

#define PARAM_TABLE(params) {params, COUNT_OF(params)}

// Null if the table has none of that name.
const Param *params_find(const ParamTable *table, const char *name);

// In all of these, `settings` is the struct that the table describes.
void params_init(const ParamTable *table, void *settings);
void params_free(const ParamTable *table, void *settings);

// Gives a struct that was copied by assignment rows of its own.
void params_unshare(const ParamTable *table, void *settings);

// Leaves the field as it was on failure.
bool param_parse(const Param *param, void *settings, const char *text, Error *error);

// The value as `param_parse` reads it, exactly. The caller frees it.
char *param_text(const Param *param, const void *settings);

// The same, and the values allowed. Both are cut short at `size`.
void param_format(const Param *param, const void *settings, char *text, size_t size);
void param_format_range(const Param *param, char *text, size_t size);

// The file that a path with choices names; null if it is one of those, or no such parameter.
const char *param_file(const Param *param, const void *settings);

static inline void *param_field(const Param *param, void *settings) {
    return (char *)settings + param->offset;
}

static inline int param_count(const Param *param) {
    return MAX(param->count, 1);
}

// One KEY=VALUE, from a scene file or the command line. Owns both strings.
typedef struct Assignment {
    char *key;
    char *value;
} Assignment;

// `list` is an stb_ds array.
void assignments_add(Assignment **list, const char *key, const char *value);
// The value last given to a key, or null.
const char *assignments_find(const Assignment *list, const char *key);
Assignment *assignments_copy(const Assignment *list);
void assignments_free(Assignment **list);
