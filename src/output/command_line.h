// The `diorama shot` line that draws a scene as it is now, for a POSIX shell.
#pragma once

#include "output/shot.h"
#include "runner/source.h"

// Whether a source and some ticks give this scene; if not, it must be saved and the save named.
bool command_line_can_rebuild(const Scene *scene);

// Names each setting that differs from those of the source, whose overrides are ignored. `ticks`
// are run first.
bool command_line_write(const Scene *scene, const Source *source, int64_t ticks, const Shot *shot,
                        const char *output, Sink sink, Error *error);
