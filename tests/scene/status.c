// What the window says of a scene in words and plots.
#include "base/random.h"
#include "support/support.h"

// With so many steps that each is 1.
static Axis finest_axis(const Plot *plot) {
    return plot_level_axis(plot, 1 << 25);
}

TEST(a_plot_runs_from_its_least_point_to_its_greatest) {
    Plot plot = {};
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

static void assert_round(double step) {
    const double digit = step / pow(10, floor(log10(step) + 1e-9));
    assert_true(step >= 1 && (digit == 1 || digit == 2 || digit == 5));
}

static void check_axes(const Plot *plot, int steps) {
    const Axis levels = plot_level_axis(plot, steps);
    const Axis times = plot_time_axis(plot, steps);
    assert_round(levels.step);
    assert_round(times.step);
    assert_near(remainder(levels.low, levels.step), 0, 0);
    assert_near(remainder(levels.high, levels.step), 0, 0);
    assert_in_range((levels.high - levels.low) / levels.step, 1, steps + 1);
    assert_in_range((times.high - times.low) / times.step, 1, steps);
    for (int i = 0; i < plot->point_count; i++) {
        assert_true(times.low <= plot->times[i] && plot->times[i] <= times.high);
        for (int series = 0; series < plot->series_count; series++) {
            const double level = plot->levels[series][i];
            assert_true(isnan(level) || (levels.low <= level && level <= levels.high));
        }
    }
}

TEST(axes_have_round_steps_and_hold_every_point) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        const double scale = pow(10, random_between(&random, -4, 6));
        const double base = random_between(&random, -1000, 1000);
        double time = random_below(&random, 100000);
        Plot plot = {};
        for (int32_t left = 1 << random_below(&random, 10); left > 0; left--) {
            const double level = base + scale * random_below(&random, 1000);
            time += random_below(&random, 40);
            plot_add(&plot, time, (double[]){level, NAN, level / 2}, 1 + (int)(seed % 3));
        }
        check_axes(&plot, random_between(&random, 3, 10));
    }
    Plot blank = {};
    plot_add(&blank, 0, (double[]){NAN}, 1);
    check_axes(&blank, 4);
}

TEST(a_full_plot_drops_its_oldest_point_and_a_time_has_only_one) {
    Plot plot = {};
    for (int time = 0; time < PLOT_POINTS + 5; time++) {
        plot_add(&plot, time, (double[]){-1}, 1);
        plot_add(&plot, time, (double[]){2.0 * time}, 1);
    }
    assert_int_equal(plot.point_count, PLOT_POINTS);
    for (int i = 0; i < PLOT_POINTS; i++) {
        assert_near(plot.times[i], i + 5, 0);
        assert_near(plot.levels[0][i], 2 * (i + 5), 0);
    }
}

RUN_TESTS(CASE(a_plot_runs_from_its_least_point_to_its_greatest),
          CASE(figures_are_written_out_and_a_long_list_says_that_it_goes_on),
          CASE(axes_have_round_steps_and_hold_every_point),
          CASE(a_full_plot_drops_its_oldest_point_and_a_time_has_only_one))
