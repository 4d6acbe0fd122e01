#include "cli/options.h"

ExitStatus run_list(const Options *) {
    BundledScene scene;
    for (size_t i = 0; bundled_scene(i, &scene); i++) {
        printf("%-18s %s\n", scene.name, scene.summary);
    }
    return EXIT_DONE;
}
