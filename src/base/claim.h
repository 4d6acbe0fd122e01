// Reserves a file's name against other jobs and other windows, before the file exists. A claim is a
// lock on the folder, so it leaves nothing on disk and ends with the program.
#pragma once

#include "base/file.h"

typedef struct Claim {
    char path[PATH_SIZE]; // empty while nothing is claimed
    int folder;
} Claim;

// False if it is claimed already.
bool claim_take(Claim *claim, const char *path);

// The first of START-1ENDING, START-2ENDING and so on that is neither a file nor claimed.
Claim claim_new_name(const char *start, const char *ending);

void claim_release(Claim *claim);
