// What the window says of a scene in words and plots.
#include "support/support.h"

// With so many steps that each is 1.
static Axis finest_axis(const Plot *plot) {
    return plot_level_axis(plot, 1 << 25);
}

TEST(a_plot_runs_from_its_least_point_to_its_greatest) {
    Plot plot = {0};
    plot_add(&plot, 0, (double[]){5}, 1);
    plot_add(&plot, 1, (double[]){16777217}, 1); // more than a float can count
    assert_near(finest_axis(&plot).low, 5, 0);
    assert_near(finest_axis(&plot).high, 16777217, 0);
    plot_add(&plot, 2, (double[]){16777217.2}, 1);
    plot_add(&plot, 3, (double[]){4.9}, 1);
    assert_near(finest_axis(&plot).low, 4, 0);
    assert_near(finest_axis(&plot).high, 16777218, 0);
}

TEST(figures_are_written_out_and_a_long_list_says_that_it_goes_on) {
    static const char *const CASES[][2] = {
        {"[30720, 12345678901]", "30720, 12345678901"},
        {"[12345.678, null]", "12345.68, none"},
        {"1234567.25", "1234567.2"},
        {"[1000000, 2000000, 3000000, 4000000, 5000000]", "1000000, 2000000, 3000000, 4000000, …"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        json_object *value = json_tokener_parse(CASES[i][0]);
        char text[64];
        format_figure(text, sizeof text, value);
        assert_string_equal(text, CASES[i][1]);
        json_object_put(value);
    }
}

RUN_TESTS(CASE(a_plot_runs_from_its_least_point_to_its_greatest),
          CASE(figures_are_written_out_and_a_long_list_says_that_it_goes_on))
