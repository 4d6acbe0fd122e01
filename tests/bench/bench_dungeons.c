// Generating dungeons, at sizes whose areas are about ten times apart; and whole adventures, with
// their theme and their furniture.
#include <stdio.h>

#include "format/theme/theme.h"
#include "sim/dungeon/furnish/furnish.h"
#include "sim/dungeon/generate.h"
#include "timing.h"

static void generate_bare(const DungeonSettings *settings, uint64_t seed) {
    Error error;
    dungeon_destroy(dungeon_generate(settings, seed, nullptr, &error));
}

static void generate_whole(const DungeonSettings *settings, uint64_t seed) {
    Error error;
    Theme *theme = theme_read_bundled("crypt", &error);
    Dungeon *dungeon = dungeon_generate(settings, seed, nullptr, &error);
    assert(theme && dungeon);
    dungeon_wear(dungeon, theme);
    dungeon_furnish(dungeon, &(Furnishing){USUAL_CLUTTER, true, true, {seed}}, nullptr, &error);
    dungeon_destroy(dungeon);
    theme_destroy(theme);
}

static double milliseconds_for(void (*generate)(const DungeonSettings *, uint64_t),
                               const DungeonSettings *settings) {
    double times[5];
    for (size_t run = 0; run < COUNT_OF(times); run++) {
        const double start = clock_seconds();
        generate(settings, run);
        times[run] = 1000 * (clock_seconds() - start);
    }
    return median_of(times, COUNT_OF(times));
}

int main(void) {
    static const int32_t SIDES[] = {162, 512, 1295, 4096};
    DungeonSettings settings;
    params_init(&DUNGEON_PARAMS, &settings);
    settings.style = STYLE_ADVENTURE;
    printf("furnished: default %.2f ms (target 20)", milliseconds_for(generate_whole, &settings));
    for (int32_t rooms = 100; rooms <= 10000; rooms *= 10) {
        settings.room_count = rooms;
        printf("  %d rooms %.1f ms%s", rooms, milliseconds_for(generate_whole, &settings),
               rooms == 1000 ? " (target 1000)" : "");
    }
    printf("\n");
    settings.room_count = NAN;
    for (settings.style = STYLE_ROOMS; settings.style <= STYLE_ADVENTURE; settings.style++) {
        printf("%s:", DUNGEON_PARAMS.params[0].choices[settings.style]);
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            settings.size[0] = settings.size[1] = SIDES[i];
            printf("  %d^2 %.2f ms", SIDES[i], milliseconds_for(generate_bare, &settings));
        }
        printf("\n");
    }
    return 0;
}
