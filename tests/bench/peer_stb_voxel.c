#include "peer_stb_voxel.h"

#define STBVOX_CONFIG_MODE 0
#define STB_VOXEL_RENDER_IMPLEMENTATION
#ifdef __clang_analyzer__
#undef STB_VOXEL_RENDER_IMPLEMENTATION
#endif
#include <stb_voxel_render.h>

int peer_stb_voxel_mesh(BlockBox *box, uint8_t *lighting, void *buffer, size_t size) {
    stbvox_mesh_maker maker;
    stbvox_init_mesh_maker(&maker);
    stbvox_set_buffer(&maker, 0, 0, buffer, size);
    stbvox_input_description *input = stbvox_get_input_description(&maker);
    input->blocktype = (uint8_t *)box->rows;
    input->lighting = lighting;
    stbvox_set_input_stride(&maker, BOX_SIDE * BOX_SIDE, BOX_SIDE); // its z is our x
    stbvox_set_input_range(&maker, 1, 1, 1, box->size.z + 1, box->size.y + 1, box->size.x + 1);
    stbvox_set_default_mesh(&maker, 0);
    return stbvox_make_mesh(&maker) ? stbvox_get_quad_count(&maker, 0) : -1;
}
