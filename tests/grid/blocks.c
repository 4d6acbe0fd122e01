// Lattices, stores of blocks, and the spans that are found in them.
#include "grid/block_spans.h"
#include "grid/span_walk.h"
#include "sim/terrain/materials.h"
#include "support/support.h"

TEST(neighbours_are_one_apart_and_mutual) {
    for (Lattice lattice = LATTICE_SQUARE; lattice <= LATTICE_HEX; lattice++) {
        for (int i = 0; i < 4 * lattice_sides(lattice); i++) {
            const Cell cell = {3, i % 4 - 2, 0};
            const Cell next = lattice_neighbour(lattice, cell, i / 4);
            const double x = lattice_centre_x(lattice, next);
            const double y = lattice_centre_y(lattice, next);
            assert_near(
                hypot(x - lattice_centre_x(lattice, cell), y - lattice_centre_y(lattice, cell)), 1,
                1e-6);
            assert_true(cell_equal(
                lattice_neighbour(lattice, next, lattice_opposite(lattice, i / 4)), cell));
            assert_true(cell_equal(lattice_cell_at(lattice, x + 0.3, y - 0.35), next));
        }
    }
    assert_near(lattice_centre_x(LATTICE_HEX, (Cell){0, 1, 0}) -
                    lattice_centre_x(LATTICE_HEX, (Cell){}),
                0.5, 0);
}

static uint8_t *bytes_of(const BlockStore *store) {
    uint8_t *bytes = nullptr;
    store_write(store, sink_to_array(&bytes));
    return bytes;
}

TEST(equal_blocks_write_equal_bytes_however_they_are_stored) {
    const Cell size = {40, 33, 35};
    BlockStore *filled = store_create(LATTICE_HEX, size);
    BlockStore *set = store_create(LATTICE_HEX, size);
    store_fill(filled, (Cell){}, (Cell){39, 32, 34}, BLOCK_STONE);
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        store_set(set, (Cell){i % size.x, i / size.x % size.y, i / size.x / size.y},
                  (Block){BLOCK_STONE, 0});
    }
    for (size_t i = 0; i < store_chunk_count(filled); i++) {
        assert_null(filled->chunks[i].materials);
    }
    uint8_t *a = bytes_of(filled);
    uint8_t *b = bytes_of(set);
    assert_int_equal(arrlen(a), arrlen(b));
    assert_memory_equal(a, b, arrlenu(a));
    assert_int_equal(store_census(set, BLOCK_STONE, BLOCK_STONE).count, 40 * 33 * 35);
    arrfree(a);
    arrfree(b);
    store_destroy(filled);
    store_destroy(set);
}

TEST(an_edit_maps_old_spans_to_new) {
    BlockStore *store = store_create(LATTICE_SQUARE, (Cell){1, 1, 12});
    store_fill(store, (Cell){}, (Cell){0, 0, 1}, BLOCK_STONE);
    store_fill(store, (Cell){0, 0, 8}, (Cell){0, 0, 8}, BLOCK_STONE);
    SpanMap *spans = block_spans_create(store);
    const SpanList column = spans_at(spans, 0, 0);
    assert_int_equal(column.count, 2);
    assert_int_equal(column.spans[0].floor, 2 * SPAN_UNIT);
    assert_int_equal(column.spans[0].ceiling, 8 * SPAN_UNIT);
    assert_int_equal(column.spans[1].ceiling, SPAN_SKY);
    ColumnEdit edit = {};
    store_set(store, (Cell){0, 0, 3},
              (Block){BLOCK_STONE, 0}); // splits the cave; the larger part is above
    spans_refresh(spans, &edit);
    assert_int_equal(edit.successors[0], 1);
    assert_int_equal(edit.successors[1], 2);
    store_set(store, (Cell){0, 0, 2}, (Block){BLOCK_STONE, 0}); // fills the lowest
    spans_refresh(spans, &edit);
    assert_memory_equal(edit.successors, ((int16_t[]){0, 0, 1}), sizeof(int16_t[3]));
    spans_destroy(spans);
    store_destroy(store);
}

TEST(a_ray_does_not_slip_between_diagonal_blocks) {
    BlockStore *store = store_create(LATTICE_SQUARE, (Cell){3, 3, 2});
    SpanMap *spans = block_spans_create(store);
    const SpanRay ray = {.from = {0.5, 0.5, 0.5}, .along = {2, 2, 0}};
    assert_near(spans_cast(spans, &ray), 1, 0);
    store_set(store, (Cell){1, 0, 0}, (Block){BLOCK_STONE, 0});
    store_set(store, (Cell){0, 1, 0}, (Block){BLOCK_STONE, 0});
    spans_forget(spans);
    assert_near(spans_cast(spans, &ray), 0.25, 1e-6);
    assert_near(spans_cast(spans, &(SpanRay){.from = {0.5, 0.5, 0.5}, .along = {0, 0, -2}}), 0.25,
                1e-6);
    spans_destroy(spans);
    store_destroy(store);
}

RUN_TESTS(CASE(neighbours_are_one_apart_and_mutual),
          CASE(equal_blocks_write_equal_bytes_however_they_are_stored),
          CASE(an_edit_maps_old_spans_to_new), CASE(a_ray_does_not_slip_between_diagonal_blocks))
