// Block logics: what a material does each tick. Water, sand and plugins all use this interface.
//
// A plugin is a shared library that needs only this header. It defines the two symbols at the end:
//
//     cc -shared -fPIC lava.c -o lava.so
//     diorama water-blocks --plugin ./lava.so
#ifndef DIORAMA_PLUGIN_H
#define DIORAMA_PLUGIN_H

#include <stdbool.h>
#include <stdint.h>

#define DIORAMA_PLUGIN_VERSION 1

// Every other material is solid. Beyond the world's sides and bottom is DIORAMA_OUTSIDE or, with
// open edges, air that swallows what is put in it. Above the top is air.
enum { DIORAMA_AIR = 0, DIORAMA_WATER = 1, DIORAMA_OUTSIDE = 255 };

typedef struct DioramaCell {
    int32_t x, y, z; // z is up
} DioramaCell;

typedef struct DioramaBlock {
    uint8_t material;
    uint8_t pressure; // a solid's is the logic's own to use
} DioramaBlock;

// A logic reaches one block away at most: its own column and those at its sides, from one below to
// one above. Farther than that, `get` gives DIORAMA_OUTSIDE and `set` does nothing.
// Under the flow model, `get` gives water wherever some stands, and `set` cannot make or remove
// any.
typedef struct DioramaWorld DioramaWorld;
struct DioramaWorld {
    DioramaBlock (*get)(DioramaWorld *world, DioramaCell cell);
    void (*set)(DioramaWorld *world, DioramaCell cell, DioramaBlock block);
    DioramaCell (*side)(const DioramaWorld *world, DioramaCell cell, int side);
    // From 0 to limit - 1. It depends only on the seed, the tick and the block.
    int32_t (*random)(DioramaWorld *world, int32_t limit);
    int sides; // 6 or 4; side s is opposite side s + sides / 2
};

// Called for each awake block of its material once a tick, on several threads at once, so it must
// keep no state. A block that another logic has just set waits for the next tick. One whose turn
// changes nothing and draws no random number sleeps until a block within its reach changes.
typedef void DioramaLogic(DioramaWorld *world, DioramaCell cell, const void *settings);

typedef struct DioramaMaterial {
    const char *name;     // for scene files and the build brush: up to 23 lower-case letters
    uint32_t colour;      // 0xRRGGBB, in sRGB
    float glow;           // 0 for none, 2 for a lamp
    DioramaLogic *logic;  // may be NULL
    const void *settings; // passed to the logic; must last as long as the program
} DioramaMaterial;

// Both give a material's number, or -1: for a name that is bad, taken or unknown, or a full table.
typedef struct DioramaRegistry {
    int (*add)(const DioramaMaterial *material);
    int (*find)(const char *name);
} DioramaRegistry;

// const int diorama_plugin_version = DIORAMA_PLUGIN_VERSION;
extern const int diorama_plugin_version;

// Called once, before any scene is made. Returning false stops the program with an error.
bool diorama_plugin_register(const DioramaRegistry *registry);

#endif
