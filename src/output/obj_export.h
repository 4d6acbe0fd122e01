// An OBJ file, and the file of materials that goes beside it.
#pragma once

#include "base/file_writer.h"
#include "base/text.h"
#include "mesh/model.h"

// `writer` is that of the OBJ at `path`, which the caller commits.
bool obj_export(const Model *model, const char *path, FileWriter *writer, Notice *notice,
                Error *error);
