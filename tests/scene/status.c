// What the window says of a scene in words and plots.
#include "support.h"

TEST(a_plot_runs_from_its_least_point_to_its_greatest) {
    Plot plot = {0};
    double low;
    double high;
    plot_add(&plot, (double[]){5}, 1);
    plot_add(&plot, (double[]){16777217}, 1); // more than a float can count
    plot_range(&plot, &low, &high);
    assert_near(low, 5, 0);
    assert_near(high, 16777217, 0);
    plot_add(&plot, (double[]){16777217.2}, 1);
    plot_add(&plot, (double[]){4.9}, 1);
    plot_range(&plot, &low, &high);
    assert_near(low, 4, 0);
    assert_near(high, 16777218, 0);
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
