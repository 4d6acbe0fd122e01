// Scene files: JSON whose nested keys are parameters. Each value becomes the text that --set takes,
// so one parser checks both.
#pragma once

#include "base/param.h"
#include "format/json.h"

enum { SCENE_FILE_VERSION = 1 };

// No parameter, but the ground's file itself: zstd, in base64.
#define SCENE_FILE_CONTENTS "ground.contents"

// The parameter of that name or, for a section, any parameter in it; else NULL.
typedef const Param *ParamLookup(const char *name);

// Appends to `assignments`. Unknown keys are passed on, for the caller to refuse.
bool scene_file_read(json_object *root, ParamLookup *lookup, Assignment **assignments,
                     Error *error);

// Appends to an stb_ds array the ground that the value of SCENE_FILE_CONTENTS stands for.
bool scene_file_unpack(const char *value, size_t limit, uint8_t **ground, Error *error);

// Every key must be a parameter's. `ground` may be empty.
void scene_file_write(const Assignment *assignments, ParamLookup *lookup, Bytes ground, Sink sink);
