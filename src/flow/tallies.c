#include "flow/tallies.h"

#include "flow/probes.h"

static void integrate(Tally *tally, double value, double seconds) {
    tally->integral += value * seconds;
    tally->span += seconds;
}

static double close_mean(Tally *tally, double value, double seconds) {
    integrate(tally, value, seconds);
    double mean = tally->span > 0 ? tally->integral / tally->span : value;
    tally->integral = tally->span = 0;
    return mean;
}

static double value_at(const Tally *tally, double value, Interval step, double time) {
    if (isnan(tally->latest) || time > step.end - step.slack)
        return value;
    double left = fmin((step.end - time) / (step.end - step.start), 1);
    return value + left * (tally->latest - value);
}

static void note_peak(spume_peak *peak, double value, double time) {
    if (!(value >= peak->min)) {
        peak->min = value;
        peak->min_time = time;
    }
    if (!(value <= peak->max)) {
        peak->max = value;
        peak->max_time = time;
    }
}

static double next_row_time(const Progress *progress) {
    return ceil(progress->sampled_until * progress->probe_rate) / progress->probe_rate;
}

spume_status tallies_add(const Model *model, State *state, Interval step, const double *values,
                         Samples *samples, spume_error *error) {
    const Scene *scene = model->scene;
    Progress *progress = &state->progress;
    double reached = step.start;
    while (next_row_time(progress) <= step.end + step.slack) {
        double *row = samples_push(samples);
        if (!row)
            return OUT_OF_MEMORY(error);
        row[0] = next_row_time(progress);
        double seconds = fmax(fmin(row[0], step.end) - reached, 0);
        for (size_t k = 0, column = 1; k < scene->probe_count; k++) {
            const ProbeWays *ways = probe_ways(&scene->probes[k]);
            for (size_t end = column + probe_width(scene, &scene->probes[k]); column < end;
                 column++) {
                double value = values[column - 1];
                double mean = close_mean(&state->tallies[column], value, seconds);
                row[column] =
                    ways->is_mean ? mean : value_at(&state->tallies[column], value, step, row[0]);
            }
        }
        reached += seconds;
        progress->sampled_until = row[0] + 0.5 / progress->probe_rate;
    }
    for (size_t column = 1; column < samples->columns; column++) {
        Tally *tally = &state->tallies[column];
        tally->latest = values[column - 1];
        integrate(tally, tally->latest, step.end - reached);
        note_peak(&tally->peak, tally->latest, step.end);
    }
    return SPUME_OK;
}
