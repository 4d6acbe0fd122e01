// Linked into sanitized programs. If a graphics driver were unloaded, the leak checker could not
// tell its leaks from ours.
#include <dlfcn.h>

int dlclose(void *handle) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    (void)handle;
    return 0;
}
