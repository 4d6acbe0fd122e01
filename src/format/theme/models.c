// Makes a prop of a MagicaVoxel model: its outer faces, at each size of voxel that it is drawn at.
#include <math.h>
#include <string.h>

#include "format/model/vox.h"
#include "format/theme/parts.h"

enum { FINEST_SIDE = 64, COARSEST_SIDE = 6, LARGEST_SIDE = 256, MOST_FACES = 40000 };

typedef struct Voxels {
    int32_t size[3];
    uint8_t *materials; // x fastest, then y; 0 is empty
} Voxels;

static Voxels voxels_create(int32_t width, int32_t depth, int32_t height) {
    return (Voxels){{width, depth, height},
                    NEW_ARRAY(uint8_t, (size_t)width *(size_t)depth *(size_t)height)};
}

static uint8_t *voxel_at(const Voxels *voxels, const int32_t at[3]) {
    return &voxels->materials[(at[2] * voxels->size[1] + at[1]) * voxels->size[0] + at[0]];
}

#define FOR_EACH_VOXEL(voxels, at)                                                                 \
    for (int32_t at[3] = {}; (at)[2] < (voxels)->size[2]; (at)[2]++)                               \
        for ((at)[1] = 0; (at)[1] < (voxels)->size[1]; (at)[1]++)                                  \
            for ((at)[0] = 0; (at)[0] < (voxels)->size[0]; (at)[0]++)

// The topmost of each eight gives its colour, since that is the one that shows.
static void halve(Voxels *voxels) {
    const Voxels half = voxels_create((voxels->size[0] + 1) / 2, (voxels->size[1] + 1) / 2,
                                      (voxels->size[2] + 1) / 2);
    FOR_EACH_VOXEL(voxels, at) {
        if (*voxel_at(voxels, at)) {
            *voxel_at(&half, (int32_t[]){at[0] / 2, at[1] / 2, at[2] / 2}) = *voxel_at(voxels, at);
        }
    }
    free(voxels->materials);
    *voxels = half;
}

static int32_t longest_side(const Voxels *voxels) {
    return MAX(MAX(voxels->size[0], voxels->size[1]), voxels->size[2]);
}

static float difference(const Material *a, const Material *b) {
    float sum = fabsf(a->glow - b->glow);
    for (int channel = 0; channel < 3; channel++) {
        sum += fabsf(sqrtf(a->colour[channel]) - sqrtf(b->colour[channel]));
    }
    return sum;
}

// Once the palette is full, the nearest colour in it has to do.
static uint8_t adopt_colour(Theme *theme, const Material *colour, bool *is_inexact) {
    Material wanted = material_plain(0);
    memcpy(wanted.colour, colour->colour, sizeof wanted.colour);
    wanted.glow = colour->glow;
    const Material *materials = theme->palette.materials;
    int32_t nearest = MATERIAL_FIRST_OWN;
    for (int32_t i = nearest; i < theme->material_count; i++) {
        if (difference(&materials[i], &wanted) < difference(&materials[nearest], &wanted)) {
            nearest = i;
        }
    }
    if (difference(&materials[nearest], &wanted) > 0 &&
        theme->material_count <= THEME_MAX_MATERIALS) {
        nearest = theme->material_count++;
        theme->palette.materials[nearest] = wanted;
    }
    *is_inexact |= difference(&materials[nearest], &wanted) > 0;
    return (uint8_t)nearest;
}

// A store's y runs down the map, and a prop's toward its back.
static Voxels copy_store(const ThemeReader *reader, const char *file, const BlockStore *store,
                         const BlockLooks *looks, BlockCensus filled) {
    const Voxels voxels =
        voxels_create(filled.high.x - filled.low.x + 1, filled.high.y - filled.low.y + 1,
                      filled.high.z - filled.low.z + 1);
    uint8_t adopted[PALETTE_SIZE] = {};
    bool is_inexact = false;
    FOR_EACH_VOXEL(&voxels, at) {
        const uint8_t own = store_material(
            store, (Cell){filled.low.x + at[0], filled.high.y - at[1], filled.low.z + at[2]});
        if (own != BLOCK_AIR && !adopted[own]) {
            adopted[own] = adopt_colour(reader->theme, &looks->palette.materials[own], &is_inexact);
        }
        *voxel_at(&voxels, at) = adopted[own];
    }
    if (is_inexact) {
        notice_add(reader->notice,
                   "%s takes the nearest of the theme's colours, as the limit is %d", file,
                   THEME_MAX_MATERIALS);
    }
    return voxels;
}

// The material that a voxel shows on one face; 0 if it is empty or covered.
static uint8_t shown_on(const Voxels *voxels, const int32_t at[3], int face) {
    int32_t next[3] = {at[0], at[1], at[2]};
    const int axis = face / 2;
    next[axis] += face % 2 ? 1 : -1;
    const bool is_covered =
        next[axis] >= 0 && next[axis] < voxels->size[axis] && *voxel_at(voxels, next);
    return is_covered ? 0 : *voxel_at(voxels, at);
}

// How many voxels from this one on show the same; 0 if the one before it does too.
static int32_t run_from(const Voxels *voxels, const int32_t at[3], int face, int along) {
    const uint8_t material = shown_on(voxels, at, face);
    int32_t other[3] = {at[0], at[1], at[2]};
    other[along]--;
    if (!material || (other[along] >= 0 && shown_on(voxels, other, face) == material)) {
        return 0;
    }
    other[along] = at[along];
    while (other[along] < voxels->size[along] && shown_on(voxels, other, face) == material) {
        other[along]++;
    }
    return other[along] - at[along];
}

// `extent` is the size of the whole model, in cells.
static void add_faces(PropKind *kind, const Voxels *voxels, const float extent[3], int face) {
    const int along = face / 2 == 0 ? 1 : 0;
    FOR_EACH_VOXEL(voxels, at) {
        const int32_t run = run_from(voxels, at, face, along);
        if (run == 0) {
            continue;
        }
        PropPart part = {PART_VOXEL_FACE, .materials = {*voxel_at(voxels, at)}, .face = face,
                         .coarseness = kind->coarsest};
        for (int axis = 0; axis < 3; axis++) {
            const float voxel = extent[axis] / (float)voxels->size[axis];
            part.size[axis] = voxel * (float)(axis == along ? run : 1);
            part.at[axis] = voxel * (float)at[axis] - (axis < 2 ? extent[axis] / 2 : 0);
        }
        arrput(kind->parts, part);
    }
}

static bool add_model(const ThemeReader *reader, const char *file, Voxels *voxels, PropKind *kind) {
    if (longest_side(voxels) > FINEST_SIDE) {
        notice_add(reader->notice, "%s is thinned to %d voxels a side", file, FINEST_SIDE);
    }
    while (longest_side(voxels) > FINEST_SIDE) {
        halve(voxels);
    }
    // It keeps clear of the walls that may be around it.
    const float room[3] = {(float)kind->size[0] - 0.25F, (float)kind->size[1] - 0.25F,
                           fmaxf(kind->height, 0.01F)};
    kind->voxel_size = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        kind->voxel_size = fminf(kind->voxel_size, room[axis] / (float)voxels->size[axis]);
    }
    float extent[3];
    for (int axis = 0; axis < 3; axis++) {
        extent[axis] = kind->voxel_size * (float)voxels->size[axis];
    }
    for (;; kind->coarsest++) {
        for (int face = 0; face < 6; face++) {
            add_faces(kind, voxels, extent, face);
        }
        if (arrlen(kind->parts) > MOST_FACES) {
            return FAIL(reader->error, "the model is past the limit of %d faces", MOST_FACES);
        }
        if (longest_side(voxels) <= COARSEST_SIDE) {
            return true;
        }
        halve(voxels);
    }
}

static bool read_store(const ThemeReader *reader, const char *file, const BlockStore *store,
                       const BlockLooks *looks, PropKind *kind) {
    const BlockCensus filled = store_census(store, BLOCK_WATER, UINT8_MAX);
    if (filled.count == 0) {
        return FAIL(reader->error, "the model is empty");
    }
    if (MAX(MAX(filled.high.x - filled.low.x, filled.high.y - filled.low.y),
            filled.high.z - filled.low.z) >= LARGEST_SIDE) {
        return FAIL(reader->error, "a prop is limited to %d voxels a side", LARGEST_SIDE);
    }
    Voxels voxels = copy_store(reader, file, store, looks, filled);
    const bool is_good = add_model(reader, file, &voxels, kind);
    free(voxels.materials);
    return is_good;
}

bool theme_read_model(ThemeReader *reader, const char *file, PropKind *kind) {
    uint8_t *bytes = theme_fetch(reader, file);
    if (!bytes) {
        return false;
    }
    BlockLooks *looks = NEW(BlockLooks);
    block_looks_init(looks);
    int first_material = BLOCK_FIRST_SOLID;
    Notice remarks = {""}; // of frames and layers, which a prop has no use for
    BlockStore *store = vox_read((Bytes){bytes, arrlenu(bytes)}, 1, looks, &first_material, nullptr,
                                 &remarks, reader->error);
    const bool is_good = store && read_store(reader, file, store, looks, kind);
    store_destroy(store);
    free(looks);
    arrfree(bytes);
    return is_good;
}
