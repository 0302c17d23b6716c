/* The panel's charts: each probe over time, and the time of each pass. */
#include "app/viewer/viewer.h"

#include "base/sized.h"

enum { PLOT_HEIGHT = 38, INSET = 4 };

/* A probe's columns: one, or one for each of x, y and z. */
typedef struct Plot {
    const History *history;
    size_t first, count;
    double low, high;
} Plot;

static void find_range(Plot *plot) {
    plot->low = plot->high = 0;
    for (size_t row = 0; row < history_rows(plot->history); row++)
        for (size_t k = 0; k < plot->count; k++) {
            double value = history_value(plot->history, row, plot->first + k);
            plot->low = fmin(plot->low, value);
            plot->high = fmax(plot->high, value);
        }
}

static void draw_curve(const Plot *plot, size_t column, Rect place, Color color) {
    Point points[HISTORY_ROWS];
    size_t rows = history_rows(plot->history);
    double span = plot->high > plot->low ? plot->high - plot->low : 1;
    double width = place.max.x - place.min.x - 2 * INSET;
    double height = place.max.y - place.min.y - 2 * INSET;
    for (size_t row = 0; row < rows; row++) {
        double share = (history_value(plot->history, row, column) - plot->low) / span;
        points[row] = (Point){place.min.x + INSET + width * (double)row / fmax((double)rows - 1, 1),
                              place.max.y - INSET - height * (isfinite(share) ? share : 0)};
    }
    ui_draw_line(points, rows, color, 1.5f);
}

static void draw_plot(Plot *plot, const spume_column *column) {
    static const Color axes[] = {COLOR_BAD, COLOR_GOOD, COLOR_ACCENT};
    size_t rows = history_rows(plot->history);
    Text text = {0};
    for (size_t k = 0; rows > 0 && k < plot->count; k++)
        text_append(&text, plot->count > 1 ? "%.3g%s" : "%.4g%s",
                    history_value(plot->history, rows - 1, plot->first + k),
                    k + 1 < plot->count ? ", " : " ");
    text_append(&text, "%s", column->unit);
    ui_pair(column->probe, COLOR_TEXT, text.failed ? "" : text.data);
    text_free(&text);

    Rect place;
    if (!ui_space((Point){0, PLOT_HEIGHT}, &place) || rows == 0)
        return;
    find_range(plot);
    char range[128];
    text_format(range, sizeof range, "%.4g to %.4g %s, from %.3f s to %.3f s", plot->low,
                plot->high, column->unit, history_value(plot->history, 0, 0),
                history_value(plot->history, rows - 1, 0));
    ui_tip(range);
    ui_draw_box(place, COLOR_WELL, 5);
    for (size_t k = 0; k < plot->count && k < COUNT_OF(axes); k++)
        draw_curve(plot, plot->first + k, place, plot->count > 1 ? axes[k] : COLOR_ACCENT);
}

void plots_draw_probes(const Session *session) {
    Plot plot = {.history = &session->history};
    for (plot.first = 1; plot.first < session->history.columns; plot.first += plot.count) {
        spume_column column;
        spume_get_column(session->sim, plot.first, &column, sizeof column);
        plot.count = column.component[0] ? 3 : 1;
        draw_plot(&plot, &column);
    }
}

void plots_draw_passes(const char *title, const Passes *passes) {
    double total = 0;
    for (size_t k = 0; k < passes->count; k++)
        total += passes->rows[k].seconds;
    char text[32];
    text_format(text, sizeof text, "%.3f ms", 1e3 * total);
    ui_pair(title, COLOR_ACCENT, passes->count ? text : "not measured yet");
    for (size_t k = 0; total > 0 && k < passes->count; k++) {
        Rect line;
        if (!ui_space((Point){0, 18}, &line))
            continue;
        Rect bar = line;
        bar.max.x = bar.min.x + (line.max.x - line.min.x) * (passes->rows[k].seconds / total);
        ui_draw_box(bar, 0x24789699, 3);
        text_format(text, sizeof text, "%.3f ms", 1e3 * passes->rows[k].seconds);
        ui_draw_text((Point){line.min.x + 6, line.min.y}, (Point){0, 0}, COLOR_TEXT,
                     passes->rows[k].name);
        ui_draw_text((Point){line.max.x, line.min.y}, (Point){1, 0}, COLOR_TEXT, text);
    }
}
