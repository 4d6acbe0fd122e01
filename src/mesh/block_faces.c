#include "mesh/block_faces.h"

#include "grid/row_mask.h"

void box_mask_select(BoxMask *mask, const BlockBox *box, uint8_t first, uint8_t last) {
    const int length = box->size.x + 2;
    for (int z = 0; z < box->size.z + 2; z++) {
        for (int row = box_row(0, z); row < box_row(box->size.y + 2, z); row++) {
            // A constant length unrolls, which is worth more than the bytes that a short row saves.
            mask->rows[row] =
                row_mask_in_range(box->rows[row], BOX_SIDE, first, last) & row_mask_first(length);
        }
    }
}

uint64_t packed_corner(const FaceJob *job, Facing facing, uint8_t spread) {
    const Point normal = point_scale(FACING_NORMALS[facing], 127);
    const Vertex vertex = {.normal = {(int8_t)normal.x, (int8_t)normal.y, (int8_t)normal.z},
                           .slide = {job->slide[0], job->slide[1], job->slide[2]},
                           .spread = spread};
    uint64_t half;
    memcpy(&half, (const char *)&vertex + sizeof half, sizeof half);
    return half;
}
