// Small pictures of scenes, for the pickers. The simulation thread makes them one by one, and the
// window shows each as it comes.
#pragma once

#include "runner/runner.h"

typedef struct Album Album;

// Sizes are in pixels. `on_picture` is called on the simulation thread.
typedef struct AlbumLook {
    int32_t width, height;
    void (*on_picture)(void);
} AlbumLook;

Album *album_of_bundled_scenes(AlbumLook look);
// Copies the settings.
Album *album_of_seeds(const Settings *settings, uint64_t first_seed, int count, AlbumLook look);
// It may still be in the making. Null is for none, here and in the next two.
void album_destroy(Album *album);
// What has been made is kept.
void album_stop(Album *album);
// Takes in the new pictures, and returns whether there were any.
bool album_update(Album *album);
// Makes those that are missing.
void album_fill(Album *album, Runner *runner);

// 0 until it is there.
uint32_t album_texture(const Album *album, int index);
// Why it could not be made; else null.
const char *album_failure(const Album *album, int index);
