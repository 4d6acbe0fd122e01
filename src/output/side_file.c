#include "output/side_file.h"

#include <string.h>

#include "base/file_writer.h"

// Number 1 is the name as it is.
static void number_name(const char *wanted, int number, char path[PATH_SIZE]) {
    const char *dot = strrchr(path_name(wanted), '.');
    const int length = (int)(dot ? (size_t)(dot - wanted) : strlen(wanted));
    snprintf(path, PATH_SIZE, "%.*s", length, wanted);
    if (number > 1) {
        text_append(path, PATH_SIZE, "-%d", number);
    }
    text_append(path, PATH_SIZE, "%s", wanted + length);
}

SideFile side_file_choose(const char *wanted, Bytes contents, const char *outdated,
                          Notice *notice) {
    SideFile side = {.contents = contents};
    for (int number = 1;; number++) {
        number_name(wanted, number, side.path);
        if (file_holds(side.path, contents) ||
            (claim_take(&side.claim, side.path) &&
             (!file_exists(side.path) || file_is_same(side.path, outdated)))) {
            break;
        }
        claim_release(&side.claim);
    }
    if (strcmp(side.path, wanted) != 0) {
        notice_add(notice, "%s is another file and is left alone; %s goes with this one",
                   path_name(wanted), path_name(side.path));
    }
    return side;
}

bool side_file_end(SideFile *side, bool is_good, Error *error) {
    is_good = is_good && (!side->claim.path[0] || file_write(side->path, side->contents, error) ||
                          FAIL_AT(error, "%s", side->path));
    claim_release(&side->claim);
    return is_good;
}
