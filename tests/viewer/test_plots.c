/* The plots' axes, and the probes' history as a table. */
#include "harness/files.h"
#include "viewer/play.h"

#include "app/viewer/session/axis.h"
#include "harness/case.h"

#include <math.h>

static void ticks_are_round_and_labels_tell_them_apart(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        double span = pow(10, 14 * random_unit(&seed) - 7);
        double low = span * (random_unit(&seed) - 0.5) * pow(10, 4 * random_unit(&seed));
        int most = 5 + trial % 8;
        Axis axis = axis_fit(low, low + span, 0.05, trial % 2 ? "Pa" : "m", most);
        EXPECT_PERCENT(axis.high - axis.low, 1.1 * span, 1e-4);
        double digit = axis.step / pow(10, floor(log10(axis.step) + 1e-9));
        EXPECT_NEAR((digit - 1) * (digit - 2) * (digit - 5), 0, 1e-9);
        int count = 0;
        for (; !isnan(axis_tick(&axis, count)); count++) {
            double tick = axis_tick(&axis, count), read = NAN;
            assert_true(text_to_number(axis_label(&axis, tick, 0).text, &read));
            EXPECT_NEAR(read * axis.factor, tick, 1e-6 * axis.step);
        }
        assert_in_range(count, 2, most);
    }
}

static void flat_or_absent_data_has_an_axis(void **state) {
    (void)state;
    Axis flat = axis_fit(200, 200, 0.05, "Pa", 5), none = axis_fit(1, 0, 0.05, "Pa", 5);
    assert_true(flat.low < 200 && flat.high > 200 && flat.high < 210);
    assert_true(none.low < 0 && none.high > 0);
    assert_string_equal(axis_label(&none, -1e-9, 0).text, "0.0");
}

static void units_suit_the_size_and_the_dimensions(void **state) {
    (void)state;
    assert_string_equal(axis_fit(0, 3e4, 0, axis_unit("N", 2), 5).unit.text, "kN/m");
    assert_string_equal(axis_fit(0, 30, 0, axis_unit("N", 3), 5).unit.text, "N");
    assert_string_equal(axis_fit(0, 0.004, 0, axis_unit("m", 2), 5).unit.text, "mm");
    assert_string_equal(axis_fit(0, 5e6, 0, axis_unit("m", 3), 5).unit.text, "m");
    assert_string_equal(axis_fit(0, 0.004, 0, axis_unit("m3", 3), 5).unit.text, "m³");
}

static void a_table_is_read_back_up_to_its_first_bad_row(void **state) {
    (void)state;
    Console console = {0};
    Session session = play_start("{dimensions: 2, spacing: 0.05, tank: {min: [0, 0], max: [1, 1]},"
                                 " fluid: [{box: {min: [0, 0], max: [0.5, 0.3]}}],"
                                 " probes: [{name: P, pressure: [0.1, 0]}]}",
                                 &console);
    assert_true(play_for(&session, 0.0501, 0));
    History *history = &session.history;
    assert_int_equal(history->rows, 11);
    assert_int_equal(history_row_at(history, 0.012), 2);
    EXPECT_OK(history_export(history, "history.csv", &error));
    EXPECT_OK(history_import(history, "history.csv", &error));
    assert_int_equal(history->rows, 22);
    EXPECT_PERCENT(history_value(history, 21, 1), history_value(history, 10, 1), 1e-8);

    history->rows = 0;
    write_text("history.csv", "\xEF\xBB\xBFtime [s],P [Pa]\r\n0,1\r\n\r\n0.5,2\r\n1;3\r\n");
    EXPECT_FAILURE(history_import(history, "history.csv", &error), SPUME_ERROR_INPUT,
                   "history.csv:5:");
    assert_true(history->rows == 2 && history_value(history, 1, 1) == 2);
    write_text("history.csv", "P [Pa],time [s]\n1,0\n");
    EXPECT_FAILURE(history_import(history, "history.csv", &error), SPUME_ERROR_INPUT,
                   "history.csv:1:");
    session_end(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round_and_labels_tell_them_apart),
        cmocka_unit_test(flat_or_absent_data_has_an_axis),
        cmocka_unit_test(units_suit_the_size_and_the_dimensions),
        cmocka_unit_test(a_table_is_read_back_up_to_its_first_bad_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
