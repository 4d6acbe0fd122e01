// The faces of cubes and hex columns, against a block-by-block count.
#include "base/random.h"
#include "mesh/shapes.h"
#include "mesh/tile.h"
#include "support/support.h"

static Point corner_of(const Mesh *mesh, const Quad *quad, int corner) {
    return mesh_position(mesh, quad->corners[corner].position);
}

static Point normal_of(const Quad *quad) {
    return point_scale(
        (Point){quad->corners[0].normal[0], quad->corners[0].normal[1], quad->corners[0].normal[2]},
        1.0 / 127);
}

// Along its normal, so a quad that is wound the wrong way counts against it.
static double area_of(const Mesh *mesh, const Quad *quad) {
    const Point a = point_sub(corner_of(mesh, quad, 2), corner_of(mesh, quad, 0));
    const Point b = point_sub(corner_of(mesh, quad, 3), corner_of(mesh, quad, 1));
    const Point normal = normal_of(quad);
    return point_dot((Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x},
                     normal) /
           2 / point_length(normal);
}

static uint8_t block_at(const BlockBox *box, Cell cell) {
    return box->rows[box_row(cell.y, cell.z)][cell.x];
}

// Runs of blocks, so that many faces can merge.
static void fill_at_random(Workbench *bench, uint64_t seed) {
    Random random = {seed};
    bench->box.size = seed ? (Cell){3 + (int32_t)seed, 9, 7}
                           : (Cell){BOX_MAX_INNER, BOX_MAX_INNER, BOX_MAX_INNER};
    for (int row = 0; row < BOX_ROWS; row++) {
        for (int x = 0; x < BOX_SIDE; x++) {
            const int copied = random_chance(&random, 0.5F) ? BOX_SIDE : 1;
            bench->box.rows[row][x] =
                row >= copied && random_chance(&random, 0.6F) ? bench->box.rows[row - copied][x]
                : x > 0 && random_chance(&random, 0.8F)       ? bench->box.rows[row][x - 1]
                                                              : (uint8_t)random_below(&random, 3);
        }
    }
    box_mask_select(&bench->drawn, &bench->box, 1, 255);
}

// Adds up the exposed area of each material, block by block.
static void plain_areas(const BlockBox *box, Lattice lattice, double areas[3]) {
    const Cell size = box->size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        for (int side = -2; side < lattice_sides(lattice); side++) {
            const Cell next =
                side < 0 ? cell_raised(cell, 2 * side + 3) : lattice_neighbour(lattice, cell, side);
            const double area = lattice == LATTICE_SQUARE ? 1
                                : side < 0                ? HEX_ROW_PITCH
                                                          : HEX_ROW_PITCH * 2 / 3;
            if (!block_at(box, (Cell){next.x + 1, next.y + 1, next.z + 1})) {
                areas[block_at(box, (Cell){cell.x + 1, cell.y + 1, cell.z + 1})] += area;
            }
        }
    }
}

static uint8_t block_near(const BlockBox *box, Lattice lattice, Point point) {
    const Cell cell = lattice_cell_at(lattice, point.x, point.y);
    return block_at(box, (Cell){cell.x + 1, cell.y + 1, (int32_t)floor(point.z) + 1});
}

// The corner's occlusion, from the four blocks around it in front of the face.
static void check_occlusion(const BlockBox *box, const Mesh *mesh, const Quad *quad, int corner) {
    const Point normal = normal_of(quad);
    const Point u = {fabs(normal.y), fabs(normal.z), fabs(normal.x)};
    const Point v = {fabs(normal.z), fabs(normal.x), fabs(normal.y)};
    int solid = 0;
    for (int i = 0; i < 4; i++) {
        const Point front = point_along(corner_of(mesh, quad, corner), normal, 0.5);
        solid |= (block_near(
                      box, LATTICE_SQUARE,
                      point_along(point_along(front, u, i % 2 - 0.5), v, i < 2 ? -0.5 : 0.5)) != 0)
                 << i;
    }
    assert_int_equal(quad->corners[corner].occlusion,
                     85 * (solid == 6 || solid == 9 ? 3 : count_bits((uint64_t)solid)));
}

static void check_mesher(Lattice lattice) {
    Workbench *bench = NEW(Workbench);
    for (uint64_t seed = 0; seed < 30; seed++) {
        fill_at_random(bench, seed);
        (lattice == LATTICE_HEX ? mesh_hex_faces : mesh_cube_faces)(
            &bench->builder, &(FaceJob){&bench->box, &bench->drawn, &bench->drawn, .flat = false});
        const double pitch = lattice_row_pitch(lattice);
        Mesh *mesh = builder_finish(
            &bench->builder, (MeshPlace){SURFACE_TILED, {-1, -pitch, -1}, {1, pitch, 1}, false});
        double wanted[3] = {};
        double areas[3] = {};
        plain_areas(&bench->box, lattice, wanted);
        for (const Quad *quad = mesh->quads; quad < mesh->quads + mesh_quad_count(mesh); quad++) {
            areas[quad->corners[0].material] += area_of(mesh, quad);
            const Point middle =
                point_scale(point_add(corner_of(mesh, quad, 0), corner_of(mesh, quad, 2)), 0.5);
            for (int corner = 0; corner < 4; corner++) {
                const Point inward = point_sub(middle, corner_of(mesh, quad, corner));
                const Point probe =
                    point_along(corner_of(mesh, quad, corner), inward, 0.2 / point_length(inward));
                const double off = lattice == LATTICE_HEX ? 0.02 : 0.3;
                assert_int_equal(
                    block_near(&bench->box, lattice, point_along(probe, normal_of(quad), -off)),
                    quad->corners[0].material);
                assert_int_equal(
                    block_near(&bench->box, lattice, point_along(probe, normal_of(quad), off)), 0);
                if (lattice == LATTICE_SQUARE) {
                    check_occlusion(&bench->box, mesh, quad, corner);
                }
            }
        }
        assert_near(areas[1] / wanted[1], 1, lattice == LATTICE_HEX ? 3e-3 : 1e-6);
        assert_near(areas[2] / wanted[2], 1, lattice == LATTICE_HEX ? 3e-3 : 1e-6);
        mesh_release(mesh);
    }
    builder_free(&bench->builder);
    free(bench);
}

TEST(cubes_show_exactly_their_exposed_faces) {
    check_mesher(LATTICE_SQUARE);
}

TEST(hex_columns_show_exactly_their_exposed_faces) {
    check_mesher(LATTICE_HEX);
}

TEST(a_face_with_no_area_or_no_place_is_left_out) {
    MeshBuilder builder = {};
    const Brush brush = {&builder, 1};
    assert_null(shape_face(brush, (Point[4]){{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}));
    assert_null(shape_face(brush, (Point[4]){{NAN, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
}

RUN_TESTS(CASE(cubes_show_exactly_their_exposed_faces),
          CASE(hex_columns_show_exactly_their_exposed_faces),
          CASE(a_face_with_no_area_or_no_place_is_left_out))
