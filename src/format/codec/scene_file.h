// Scene files: JSON whose nested keys are parameters. Each value becomes the text that --set takes,
// so one parser checks both.
#pragma once

#include "base/param.h"
#include "format/codec/json.h"

enum { SCENE_FILE_VERSION = 1 };

// No parameter, but the ground's file itself: zstd, in base64.
#define SCENE_FILE_CONTENTS "ground.contents"
// Likewise, the files that it refers to.
#define SCENE_FILE_REFERENCES "ground.references"
enum { REFERENCES_MAX_MEGABYTES = 16 };

// The parameter of that name or, for a section, any parameter in it; else null.
typedef const Param *ParamLookup(const char *name);

// Appends to `assignments`. Unknown keys are passed on, for the caller to refuse.
bool scene_file_read(json_object *root, ParamLookup *lookup, Assignment **assignments,
                     Error *error);

// From bytes to the value of one of those two keys, as an stb_ds array, and back.
char *scene_file_pack(Bytes bytes);
bool scene_file_unpack(const char *value, size_t limit, uint8_t **bytes, Error *error);

// Every key of `assignments` must be a parameter's. `files` are for those two keys.
void scene_file_write(const Assignment *assignments, ParamLookup *lookup, const Assignment *files,
                      Sink sink);
