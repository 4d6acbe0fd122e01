// Arithmetic that stands in for a library's.
#include "base/turns.h"
#include "support/support.h"

TEST(angles_agree_with_the_library) {
    for (int i = -1000; i <= 1000; i++) {
        const double turns = i / 1000.0;
        assert_true(fabs(turns_sine(turns) - sin(2 * M_PI * turns)) < 1e-6);
        assert_true(fabs(turns_cosine(turns) - cos(2 * M_PI * turns)) < 1e-6);
        assert_true(
            fabs(remainder(turns_of(3 * cos(2 * M_PI * turns), 3 * sin(2 * M_PI * turns)) - turns,
                           1)) < 1e-6);
    }
}

TEST(a_maps_hash_sees_all_of_a_key_with_negative_parts) {
    int32_t keys[2][4] = {{-1, 1, -1, 1}, {-1, 2, -1, 1}};
    for (size_t size = 8; size <= 16; size += 4) {
        assert_int_not_equal(stbds_hash_bytes(keys[0], size, 0),
                             stbds_hash_bytes(keys[1], size, 0));
    }
}

RUN_TESTS(CASE(angles_agree_with_the_library),
          CASE(a_maps_hash_sees_all_of_a_key_with_negative_parts))
