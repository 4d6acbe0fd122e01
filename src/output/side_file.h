// A file that an export writes beside the one that was asked for. Nobody named it, so it never
// replaces a file of the user's: where its name is taken, it gets a number.
#pragma once

#include "base/claim.h"
#include "base/text.h"

typedef struct SideFile {
    char path[PATH_SIZE];
    Bytes contents;
    Claim claim; // none if the file holds them already
} SideFile;

// `outdated` is the side file that was written with the file now being replaced, if it is still as
// it was written; else it is empty. That one alone may be written over.
SideFile side_file_choose(const char *wanted, Bytes contents, const char *outdated, Notice *notice);

// Writes it if `is_good`, and else leaves the error as it is.
bool side_file_end(SideFile *side, bool is_good, Error *error);
