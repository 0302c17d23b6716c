/* A probe over time. */
#include "app/viewer/panel/controls.h"

#include "app/viewer/session/axis.h"

/* In points. */
enum { HEADING = 22, FOOTING = 16, CHIP = 17, GAP = 5, TICK_ROOM = 48, WIDEST = 4096 };
enum { PLOTTED_ROWS = 4096 };

static const Color GRID = 0xffffff1c, MARKER = 0xffffff90;

typedef struct Plot {
    History *history;
    size_t first, count; /* its columns: one, or one for each of x, y and z */
    size_t begin, end;   /* its rows */
    int dimensions;
    Axis time, value;
    Rect area;
} Plot;

static bool exists(const Plot *plot, size_t column) {
    return plot->dimensions == 3 || plot->history->columns[column].component[0] != 'y';
}

static bool is_shown(const Plot *plot, size_t column) {
    return exists(plot, column) && !plot->history->columns[column].hidden;
}

static Color color_of(const Plot *plot, size_t column) {
    char axis = plot->history->columns[column].component[0];
    return axis == 'x' ? COLOR_BAD : axis == 'y' ? COLOR_GOOD : COLOR_ACCENT;
}

static float x_of(const Plot *plot, double time) {
    double share = (time - plot->time.low) / (plot->time.high - plot->time.low);
    return (float)(plot->area.min.x + share * (plot->area.max.x - plot->area.min.x));
}

static float y_of(const Plot *plot, double value) {
    double share = (value - plot->value.low) / (plot->value.high - plot->value.low);
    return (float)(plot->area.max.y - share * (plot->area.max.y - plot->area.min.y));
}

/* The newest rows; of a finished run, those around the present. */
static void choose_rows(Plot *plot, double now) {
    size_t rows = plot->history->rows;
    size_t end = rows > 0 ? history_row_at(plot->history, now) + PLOTTED_ROWS / 2 : 0;
    end = end > PLOTTED_ROWS ? end : PLOTTED_ROWS;
    plot->end = end < rows ? end : rows;
    plot->begin = plot->end > PLOTTED_ROWS ? plot->end - PLOTTED_ROWS : 0;
}

static void fit(Plot *plot, Rect place) {
    const History *history = plot->history;
    double low = INFINITY, high = -INFINITY;
    for (size_t k = plot->first; k < plot->first + plot->count; k++)
        for (size_t row = plot->begin; row < plot->end && is_shown(plot, k); row++) {
            double value = history_value(history, row, k);
            low = isfinite(value) ? fmin(low, value) : low;
            high = isfinite(value) ? fmax(high, value) : high;
        }
    const char *unit = axis_unit(history->columns[plot->first].unit, plot->dimensions);
    plot->value = axis_fit(low, high, 0.06, unit, 5);
    float labels = fmaxf(ui_small_width(axis_label(&plot->value, plot->value.low, 0).text),
                         ui_small_width(axis_label(&plot->value, plot->value.high, 0).text));
    plot->area = (Rect){{place.min.x + labels + GAP, place.min.y + HEADING},
                        {place.max.x - GAP, place.max.y - FOOTING}};
    bool has_span = plot->end > plot->begin + 1;
    plot->time = axis_fit(has_span ? history_value(history, plot->begin, 0) : 0,
                          has_span ? history_value(history, plot->end - 1, 0) : 1, 0, "s",
                          (int)fmaxf((plot->area.max.x - plot->area.min.x) / TICK_ROOM, 5));
}

static void draw_axes(const Plot *plot) {
    Rect area = plot->area;
    ui_draw_box(area, COLOR_WELL, 3);
    for (int k = 0; !isnan(axis_tick(&plot->value, k)); k++) {
        double tick = axis_tick(&plot->value, k);
        float y = roundf(y_of(plot, tick));
        ui_draw_box((Rect){{area.min.x, y}, {area.max.x, y + 1}}, GRID, 0);
        ui_draw_small((Point){area.min.x - GAP, y}, (Point){1, 0.5f}, COLOR_DIM,
                      axis_label(&plot->value, tick, 0).text);
    }
    float free_from = -INFINITY;
    for (int k = 0; !isnan(axis_tick(&plot->time, k)); k++) {
        double tick = axis_tick(&plot->time, k);
        float x = roundf(x_of(plot, tick));
        ui_draw_box((Rect){{x, area.min.y}, {x + 1, area.max.y}}, GRID, 0);
        char text[48];
        text_format(text, sizeof text, "%s s", axis_label(&plot->time, tick, 0).text);
        float width = ui_small_width(text), left = fminf(x - width / 2, area.max.x + GAP - width);
        if (left < free_from)
            continue;
        ui_draw_small((Point){left, area.max.y + 1}, (Point){0, 0}, COLOR_DIM, text);
        free_from = left + width + GAP;
    }
}

/* Of the samples that share a point of the width, the lowest and the highest, so no peak is lost.
 */
static void draw_curve(const Plot *plot, size_t column) {
    Point points[2 * WIDEST + 2];
    size_t count = 0;
    for (size_t row = plot->begin; row < plot->end && count < 2 * (size_t)WIDEST;) {
        float left = floorf(x_of(plot, history_value(plot->history, row, 0)));
        Point top = {0, INFINITY}, bottom = {0, -INFINITY};
        do {
            Point at = {x_of(plot, history_value(plot->history, row, 0)),
                        y_of(plot, history_value(plot->history, row, column))};
            top = isfinite(at.y) && at.y < top.y ? at : top;
            bottom = isfinite(at.y) && at.y > bottom.y ? at : bottom;
        } while (++row < plot->end && x_of(plot, history_value(plot->history, row, 0)) < left + 1);
        if (top.y <= bottom.y)
            points[count++] = top.x < bottom.x ? top : bottom;
        if (top.y < bottom.y)
            points[count++] = top.x < bottom.x ? bottom : top;
    }
    ui_draw_line(points, count, color_of(plot, column), 1.5f);
}

/* A click on one of a vector's letters shows or hides that part. Returns where they end. */
static float draw_chips(const Viewer *viewer, const Plot *plot, Point at) {
    for (size_t k = plot->first; plot->count > 1 && k < plot->first + plot->count; k++) {
        Column *column = &plot->history->columns[k];
        if (!exists(plot, k))
            continue;
        Rect chip = {{at.x, at.y + 1}, {at.x + CHIP, at.y + 1 + CHIP}};
        column->hidden ^= ui_is_clicked(chip);
        ui_draw_box(chip, column->hidden ? COLOR_WELL : color_of(plot, k), 4);
        ui_draw_small((Point){at.x + CHIP / 2.0f, at.y + CHIP / 2.0f}, (Point){0.5f, 0.5f},
                      column->hidden ? COLOR_DIM : COLOR_CARD, column->component);
        char label[sizeof(Column)];
        text_format(label, sizeof label, "%s.%s", column->probe, column->component);
        control_note_place(viewer, label, chip);
        at.x += CHIP + 2;
    }
    return at.x;
}

/* The name, and the values at `time` if there is room for them beside the unit. */
static void draw_heading(const Viewer *viewer, const Plot *plot, Rect place, double time) {
    const char *name = plot->history->columns[plot->first].probe;
    ui_draw_text(place.min, (Point){0, 0}, COLOR_TEXT, name);
    float left =
        draw_chips(viewer, plot, (Point){place.min.x + ui_text_width(name) + GAP + 2, place.min.y});
    Point end = {plot->area.max.x, place.min.y + 2};
    ui_draw_small(end, (Point){1, 0}, COLOR_TEXT, plot->value.unit.text);
    end.x -= ui_small_width(plot->value.unit.text) + GAP;
    for (size_t k = plot->first + plot->count - 1; plot->end > 0 && k >= plot->first; k--) {
        double value = history_value(plot->history, history_row_at(plot->history, time), k);
        Phrase label = axis_label(&plot->value, value, 1);
        if (!is_shown(plot, k) || end.x - ui_small_width(label.text) < left)
            continue;
        ui_draw_small(end, (Point){1, 0}, color_of(plot, k), label.text);
        end.x -= ui_small_width(label.text) + GAP + 2;
    }
}

static void log_plot(const Viewer *viewer, const Plot *plot) {
    if (!viewer->plots)
        return;
    cJSON *entry =
        cJSON_AddObjectToObject(viewer->plots, plot->history->columns[plot->first].probe);
    double factor = plot->value.factor;
    cJSON_AddStringToObject(entry, "unit", plot->value.unit.text);
    journal_add_numbers(entry, "time", (double[]){plot->time.low, plot->time.high}, 2);
    journal_add_numbers(entry, "range",
                        (double[]){plot->value.low / factor, plot->value.high / factor}, 2);
}

/* The time under the cursor, or else the present. */
static double marked_time(const Viewer *viewer, const Plot *plot) {
    if (!ui_is_pointed_at(plot->area))
        return viewer->session.state.time;
    double x = viewer->input.cursor.x / viewer->surface.scale;
    double share = (x - plot->area.min.x) / (plot->area.max.x - plot->area.min.x);
    return plot->time.low + share * (plot->time.high - plot->time.low);
}

void plot_draw(Viewer *viewer, size_t column, Rect place) {
    Session *session = &viewer->session;
    Plot plot = {&session->history, column, history_probe_width(&session->history, column),
                 .dimensions = session->settings.dimensions};
    choose_rows(&plot, session->state.time);
    fit(&plot, place);
    draw_axes(&plot);
    for (size_t k = column; k < column + plot.count; k++)
        if (is_shown(&plot, k))
            draw_curve(&plot, k);
    double time = marked_time(viewer, &plot);
    float x = roundf(x_of(&plot, time));
    if ((session->replay.run || ui_is_pointed_at(plot.area)) && x >= plot.area.min.x - 1 &&
        x <= plot.area.max.x + 1)
        ui_draw_box((Rect){{x, plot.area.min.y}, {x + 1, plot.area.max.y}}, MARKER, 0);
    draw_heading(viewer, &plot, place, time);
    log_plot(viewer, &plot);
}
