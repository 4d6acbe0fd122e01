#include "base/claim.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

// A name stands for one byte of its folder. A folder takes only shared locks, so each claimant
// locks first and then looks for another: of two at once, at most one succeeds.
bool claim_take(Claim *claim, const char *path) {
    char folder_path[PATH_SIZE];
    path_folder(path, folder_path);
    const int folder = open(folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const off_t byte = (off_t)(XXH3_64bits(path_name(path), strlen(path_name(path))) >> 34);
    struct flock own = {.l_type = F_RDLCK, .l_start = byte, .l_len = 1};
    struct flock other = {.l_type = F_WRLCK, .l_start = byte, .l_len = 1};
    if (fcntl(folder, F_OFD_SETLK, &own) == 0 && fcntl(folder, F_OFD_GETLK, &other) == 0 &&
        other.l_type != F_UNLCK) {
        close(folder);
        return false;
    }
    snprintf(claim->path, sizeof claim->path, "%s", path);
    claim->folder = folder;
    return true;
}

Claim claim_new_name(const char *start, const char *ending) {
    for (int number = 1;; number++) {
        Claim claim = {""};
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%.*s-%d%.255s", PATH_SIZE - 300, start, number, ending);
        // The last holder may write the file and let go between the first look and the claim.
        if (!file_exists(path) && claim_take(&claim, path) && !file_exists(path)) {
            return claim;
        }
        claim_release(&claim);
    }
}

void claim_release(Claim *claim) {
    if (claim->path[0]) {
        close(claim->folder);
    }
    claim->path[0] = '\0';
}
