// Scene files: JSON whose nested keys are parameters. Each value becomes the text that --set takes,
// so one parser checks both.
#pragma once

#include "base/param.h"
#include "format/json.h"

enum { SCENE_FILE_VERSION = 1 };

// The parameter of that name or, for a section, any parameter in it; else NULL.
typedef const Param *ParamLookup(const char *name);

// Appends to `assignments`. Unknown keys are passed on, for the caller to refuse.
bool scene_file_read(json_object *root, ParamLookup *lookup, Assignment **assignments,
                     Error *error);

// Every key must be a parameter's.
void scene_file_write(const Assignment *assignments, ParamLookup *lookup, Sink sink);
