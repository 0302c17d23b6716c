#include "scene/series.h"

void series_add_up(Series *series) {
    for (SeriesRow *row = series->rows + 1; row < series->rows + series->count; row++)
        row->sum = row[-1].sum + (row->time - row[-1].time) * (row->value.x + row[-1].value.x) / 2;
}

/* The last row that is not past both of these, or the first. */
static const SeriesRow *row_before(const Series *series, double time, double sum) {
    const SeriesRow *low = series->rows, *high = low + series->count;
    while (high - low > 1) {
        const SeriesRow *middle = low + (high - low) / 2;
        *(middle->time <= time || middle->sum <= sum ? &low : &high) = middle;
    }
    return low;
}

static bool is_last(const Series *series, const SeriesRow *row) {
    return row + 1 == series->rows + series->count;
}

Vec series_at(const Series *series, double time) {
    if (series->count == 0)
        return vec(0, 0, 0);
    const SeriesRow *row = row_before(series, time, -INFINITY);
    if (time <= row->time || is_last(series, row))
        return row->value;
    return vec_add_scaled(row->value, vec_sub(row[1].value, row->value),
                          (time - row->time) / (row[1].time - row->time));
}

Vec series_peak(const Series *series) {
    Vec peak = vec(0, 0, 0);
    for (size_t i = 0; i < series->count; i++)
        if (vec_length(series->rows[i].value) > vec_length(peak))
            peak = series->rows[i].value;
    return peak;
}

double series_sum_by(const Series *series, double time) {
    const SeriesRow *row = row_before(series, time, -INFINITY);
    double mean = (row->value.x + series_at(series, time).x) / 2;
    return mean > 0 ? row->sum + mean * (time - row->time) : row->sum;
}

double series_time_of(const Series *series, double sum) {
    const SeriesRow *row = row_before(series, -INFINITY, sum);
    double left = sum - row->sum, rate = row->value.x;
    if (left < 0 || is_last(series, row))
        return rate > 0 ? row->time + left / rate : copysign(INFINITY, left);
    double slope = (row[1].value.x - rate) / (row[1].time - row->time);
    double then = sqrt(fmax(rate * rate + 2 * slope * left, 0));
    return left > 0 ? row->time + 2 * left / (rate + then) : row->time;
}
