// Generating dungeons, at sizes whose areas are about ten times apart.
#include <stdio.h>

#include "sim/dungeon/generate.h"
#include "timing.h"

int main(void) {
    static const int32_t SIDES[] = {162, 512, 1295, 4096};
    for (int32_t style = STYLE_ROOMS; style <= STYLE_CAVES; style++) {
        printf("%s:", DUNGEON_PARAMS.params[0].choices[style]);
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            DungeonSettings settings;
            params_init(&DUNGEON_PARAMS, &settings);
            settings.style = style;
            settings.size[0] = settings.size[1] = SIDES[i];
            double times[5];
            for (size_t run = 0; run < COUNT_OF(times); run++) {
                Error error;
                const double start = clock_seconds();
                dungeon_destroy(dungeon_generate(&settings, run, NULL, &error));
                times[run] = 1000 * (clock_seconds() - start);
            }
            printf("  %d^2 %.2f ms", SIDES[i], median_of(times, COUNT_OF(times)));
        }
        printf("\n");
    }
    return 0;
}
