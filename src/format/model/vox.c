// Places a .vox file's models in a block store. The file's y runs away from the viewer and ours
// toward them, so y is reversed, which keeps the model from being mirrored.
#include "format/model/vox.h"

#include <math.h>

#include "format/model/vox_chunks.h"
#include "sim/terrain/materials.h"

enum { MAX_VISITS = 1 << 22 };

typedef struct Placement {
    const VoxModel *model;
    VoxTransform transform; // from the model's own voxel numbers
} Placement;

typedef struct Assembly {
    VoxFile *file;
    Placement *instances;
    int64_t visits, voxels;
    int64_t low[3], high[3];
    bool is_used[256];
} Assembly;

static VoxTransform combined(const VoxTransform *outer, const VoxTransform *inner) {
    VoxTransform result;
    for (int i = 0; i < 3; i++) {
        const int via = outer->axis[i];
        result.axis[i] = inner->axis[via];
        result.sign[i] = outer->sign[i] * inner->sign[via];
        result.shift[i] = outer->sign[i] * inner->shift[via] + outer->shift[i];
    }
    return result;
}

// A voxel v lands in floor(R × (v + 0.5 - floor(size / 2)) + t).
static bool add_instance(Assembly *assembly, const VoxModel *model, VoxTransform transform,
                         Error *error) {
    const int32_t size[3] = {model->size.x, model->size.y, model->size.z};
    for (int i = 0; i < 3; i++) {
        transform.shift[i] -=
            transform.sign[i] * (size[transform.axis[i]] / 2) + (transform.sign[i] < 0);
    }
    transform.sign[1] *= -1;
    transform.shift[1] *= -1;
    const Placement instance = {model, transform};
    arrput(assembly->instances, instance);
    assembly->voxels += (int64_t)model->voxels.size / 4;
    return assembly->voxels <= VOX_MAX_VOXELS ||
           FAIL(error, "the scene is past the limit of %d voxels", VOX_MAX_VOXELS);
}

static bool visit(Assembly *assembly, int32_t id, const VoxTransform *outer, int depth,
                  Error *error) {
    VoxFile *file = assembly->file;
    if (depth > VOX_MAX_DEPTH || ++assembly->visits > MAX_VISITS) {
        return FAIL(error,
                    "the scene graph has a loop, or is past the limit of %d levels or %d nodes",
                    VOX_MAX_DEPTH, MAX_VISITS);
    }
    if (hmgeti(file->nodes, id) < 0) {
        return FAIL(error, "the scene graph names node %d, which is missing", id);
    }
    const VoxNode node = hmget(file->nodes, id);
    if (node.is_hidden || hmget(file->hidden_layers, node.layer)) {
        return true;
    }
    const VoxTransform transform = combined(outer, &node.transform);
    if (node.model >= 0) {
        return node.model < arrlen(file->models)
                   ? add_instance(assembly, &file->models[node.model], transform, error)
                   : FAIL(error, "node %d names model %d, which is missing", id, node.model);
    }
    for (Reader children = {node.children, false}; children.rest.size > 0;) {
        if (!visit(assembly, reader_i32(&children), &transform, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

static void measure(Assembly *assembly, const Placement *instance) {
    uint8_t low[3] = {255, 255, 255};
    uint8_t high[3] = {};
    const Bytes voxels = instance->model->voxels;
    for (size_t offset = 0; offset < voxels.size; offset += 4) {
        const uint8_t *voxel = voxels.data + offset;
        assembly->is_used[voxel[3]] = true;
        for (int i = 0; i < 3 && voxel[3]; i++) {
            low[i] = MIN(low[i], voxel[i]);
            high[i] = MAX(high[i], voxel[i]);
        }
    }
    const VoxTransform *transform = &instance->transform;
    for (int i = 0; i < 3 && low[0] <= high[0]; i++) {
        const int64_t a = transform->sign[i] * low[transform->axis[i]] + transform->shift[i];
        const int64_t b = transform->sign[i] * high[transform->axis[i]] + transform->shift[i];
        assembly->low[i] = MIN(assembly->low[i], MIN(a, b));
        assembly->high[i] = MAX(assembly->high[i], MAX(a, b));
    }
}

static Material look_of(const VoxColour *colour) {
    Material material =
        colour->clearness > 0 ? material_plain(colour->srgb) : material_block(colour->srgb);
    material.glow = fminf(colour->glow * VOX_GLOW_SCALE, 4);
    material.grain = colour->clearness > 0
                         ? VOX_LEAST_CLOUD + VOX_CLOUD_SCALE * fmaxf(1 - colour->clearness, 0)
                         : 0;
    return material;
}

static float colour_distance(const VoxColour *a, const VoxColour *b) {
    float sum = 999 * (fabsf(a->glow - b->glow) + fabsf(a->clearness - b->clearness));
    for (int shift = 0; shift < 24; shift += 8) {
        sum += fabsf((float)(a->srgb >> shift & 0xFF) - (float)(b->srgb >> shift & 0xFF));
    }
    return sum;
}

// There are 254 solid materials, so a model with all 255 colours has its two nearest share one.
static void find_nearest_pair(const VoxColour *colours, int *kept, int *dropped) {
    float least = INFINITY;
    for (int a = 1; a < 256; a++) {
        for (int b = a + 1; b < 256; b++) {
            if (colour_distance(&colours[a], &colours[b]) < least) {
                least = colour_distance(&colours[a], &colours[b]);
                *kept = a;
                *dropped = b;
            }
        }
    }
}

// Glass comes first, so that it is one range. Returns the first material.
static int assign_materials(const Assembly *assembly, int taken, BlockLooks *looks,
                            uint8_t materials[256], Notice *notice) {
    const VoxColour *colours = assembly->file->colours;
    int count = 0;
    for (int i = 1; i < 256; i++) {
        count += assembly->is_used[i];
    }
    int kept = 0;
    int dropped = 0;
    if (count > 256 - BLOCK_FIRST_SOLID) {
        find_nearest_pair(colours, &kept, &dropped);
        count--;
        if (colour_distance(&colours[kept], &colours[dropped]) > 0) {
            notice_add(notice, "a world has room for 254 colours, so #%06X is taken as #%06X",
                       colours[dropped].srgb, colours[kept].srgb);
        }
    }
    const int first = MIN(taken, 256 - count);
    int next = first;
    looks->first_glass = (uint8_t)(first == BLOCK_GLASS + 1 ? BLOCK_GLASS : first);
    for (int is_glass = 1; is_glass >= 0; is_glass--) {
        for (int i = 1; i < 256; i++) {
            if (assembly->is_used[i] && i != dropped && (colours[i].clearness > 0) == is_glass) {
                looks->palette.materials[next] = look_of(&colours[i]);
                materials[i] = (uint8_t)next++;
            }
        }
        if (is_glass) {
            looks->last_glass = (uint8_t)(next - 1);
        }
    }
    materials[dropped] = materials[kept];
    for (int i = 1; i < 256; i++) {
        if (assembly->is_used[i] && colours[i].block && colours[i].block < first) {
            materials[i] = colours[i].block;
            looks->is_smooth &= colours[i].block == BLOCK_WATER;
        }
    }
    return first;
}

static bool place(const Assembly *assembly, const Placement *instance, const uint8_t *materials,
                  BlockStore *store, int *filled_chunks, Error *error) {
    const VoxTransform *transform = &instance->transform;
    const Bytes voxels = instance->model->voxels;
    for (size_t offset = 0; offset < voxels.size; offset += 4) {
        const uint8_t *voxel = voxels.data + offset;
        if (voxel[3] == 0) {
            continue;
        }
        int32_t at[3];
        for (int i = 0; i < 3; i++) {
            at[i] = (int32_t)(transform->sign[i] * voxel[transform->axis[i]] + transform->shift[i] -
                              assembly->low[i]);
        }
        const Cell cell = {at[0], at[1], at[2]};
        const size_t index = store_chunk_index(store, chunk_of(cell));
        uint8_t *blocks = store->chunks[index].materials;
        if (!blocks && ++*filled_chunks > VOX_MAX_FILLED_CHUNKS) {
            return FAIL(
                error,
                "the scene is past the limit of %d chunks of 32 by 32 by 32 with voxels in them",
                VOX_MAX_FILLED_CHUNKS);
        }
        (blocks ? blocks : store_open_chunk(store, index))[index_in_chunk(cell)] =
            materials[voxel[3]];
    }
    return true;
}

static BlockStore *create_store(Assembly *assembly, Error *error) {
    for (ptrdiff_t i = 0; i < arrlen(assembly->instances); i++) {
        measure(assembly, &assembly->instances[i]);
    }
    if (assembly->low[0] > assembly->high[0]) {
        error_set(error, "the model has no visible voxels");
        return nullptr;
    }
    int32_t size[3];
    for (int i = 0; i < 3; i++) {
        if (assembly->high[i] - assembly->low[i] >= STORE_MAX_SIDE) {
            error_set(error, "the scene is past the limit of %d voxels a side", STORE_MAX_SIDE);
            return nullptr;
        }
        size[i] = (int32_t)(assembly->high[i] - assembly->low[i] + 1);
    }
    return store_create(LATTICE_SQUARE, (Cell){size[0], size[1], size[2]});
}

static bool fill_store(const Assembly *assembly, const uint8_t *materials, BlockStore *store,
                       Progress *progress, Error *error) {
    int filled_chunks = 0;
    for (size_t i = 0; i < arrlenu(assembly->instances); i++) {
        if (!progress_check(progress, i, arrlenu(assembly->instances), error) ||
            !place(assembly, &assembly->instances[i], materials, store, &filled_chunks, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        if (store->chunks[i].materials) {
            store_close_chunk(store, i);
        }
    }
    return true;
}

// Without a graph, several models are the frames of an animation.
static bool assemble(Assembly *assembly, Notice *notice, Error *error) {
    const VoxFile *file = assembly->file;
    const int64_t count = file->nodes ? (int64_t)MAX(file->most_frames, 1) : arrlen(file->models);
    if (file->frame >= count) {
        return FAIL(error, "ground.model: there is no model %d in a file of %lld", file->frame + 1,
                    (long long)count);
    }
    if (count > 1) {
        notice_add(notice, "this is model %d of %lld; ground.model picks another", file->frame + 1,
                   (long long)count);
    }
    if (file->is_short) {
        notice_add(
            notice,
            "its chunks are whole, but it is shorter than it says, so its end may be cut off");
    }
    return file->nodes ? visit(assembly, 0, &VOX_IDENTITY, 0, error)
                       : add_instance(assembly, &file->models[file->frame], VOX_IDENTITY, error);
}

BlockStore *vox_read(Bytes bytes, int32_t model, BlockLooks *looks, int *first_material,
                     Progress *progress, Notice *notice, Error *error) {
    VoxFile file;
    Assembly assembly = {&file, .low = {INT64_MAX, INT64_MAX, INT64_MAX},
                         .high = {INT64_MIN, INT64_MIN, INT64_MIN}};
    const bool is_assembled =
        vox_file_parse(&file, bytes, model - 1, error) && assemble(&assembly, notice, error);
    BlockStore *store = is_assembled ? create_store(&assembly, error) : nullptr;
    if (store) {
        uint8_t materials[256] = {};
        *first_material = assign_materials(&assembly, *first_material, looks, materials, notice);
        if (!fill_store(&assembly, materials, store, progress, error)) {
            store_destroy(store);
            store = nullptr;
        }
    }
    arrfree(assembly.instances);
    vox_file_free(&file);
    return store;
}
