// Puyo's files.
#include "sim/puyo/fields.h"
#include "support/support.h"

TEST(files_are_read_as_people_type_them_or_refused_with_the_place) {
    static const char CLEAN[] = "..R...\n......\nGBYPO.";
    const Field field =
        field_of("\xEF\xBB\xBF\r\n      \r\n  r   \r\n      \r\n\r\ngbyp@    \t\r\n      \r\n");
    assert_field(&field, CLEAN);
    uint8_t *written = nullptr;
    puyo_write(&field, sink_to_array(&written));
    arrput(written, 0);
    assert_field(&field, (const char *)written);
    arrfree(written);
    assert_contains(refusal_of(write_text("f.puyo", "......\n\nRRXRRR\n"), ""),
                    "line 3, column 3: 'X'");
    assert_contains(refusal_of(write_text("f.puyo", "RRGG\n"), ""),
                    "line 1, column 5: the row is 4 wide");
    assert_contains(refusal_of(write_text("f.puyo", "RRGGBBY\n"), ""),
                    "line 1, column 7: the row is 7 wide");
    assert_contains(refusal_of(write_text("f.puyo", FOUR_ROWS("......") TWELVE_ROWS("......")), ""),
                    "line 15");
}

RUN_TESTS(CASE(files_are_read_as_people_type_them_or_refused_with_the_place))
