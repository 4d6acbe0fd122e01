// Reads themes: the bundled ones, and a user's file with its models.
#pragma once

#include "base/bundle.h"
#include "base/error.h"
#include "base/text.h"
#include "sim/dungeon/theme.h"

enum { THEME_MAX_MEGABYTES = 16 }; // with its models

bool theme_is_bundled(const char *name);

// Each is null on failure. `files` gives the theme's file by `name`, and its models by the names
// that it has for them.
Theme *theme_read_bundled(const char *name, Error *error);
Theme *theme_read(const char *name, FileSource files, Notice *notice, Error *error);

// From what another theme has as its `files`.
Theme *theme_read_copy(const char *name, Bytes files, Notice *notice, Error *error);
