#include "app/viewer/meter.h"

#include "base/system.h"

static const double INTERVAL = 0.75; /* s */

static void begin_interval(Meter *meter, const Session *session) {
    meter->began_at = system_seconds();
    meter->began_with = session->state;
    meter->frames = 0;
}

void meter_restart(Meter *meter, const Session *session) {
    meter->stepping.count = 0;
    meter->timing_passes = false;
    begin_interval(meter, session);
}

static void put_row(Passes *passes, size_t index, const spume_timing *timing, double repeats) {
    text_format(passes->rows[index].name, sizeof passes->rows[index].name, "%s", timing->pass);
    passes->rows[index].seconds = timing->seconds / repeats;
    passes->count = index + 1;
}

static void read_passes(Meter *meter, const Session *session, const Backdrop *backdrop) {
    const spume_renderer *renderer = backdrop_renderer(backdrop);
    double pictures = (double)(backdrop_pictures(backdrop) - meter->pictures_before);
    double steps = (double)(session->state.steps - meter->began_with.steps);
    spume_timing timing;
    for (size_t k = 0; k < MOST_PASSES; k++) {
        if (steps > 0 && spume_get_timing(session->sim, k, &timing, sizeof timing))
            put_row(&meter->stepping, k, &timing, steps);
        if (pictures > 0 && spume_renderer_get_timing(renderer, k, &timing, sizeof timing))
            put_row(&meter->drawing, k, &timing, pictures);
    }
}

spume_status meter_update(Meter *meter, const Session *session, const Backdrop *backdrop,
                          spume_error *error) {
    double seconds = system_seconds() - meter->began_at;
    if (seconds < INTERVAL)
        return SPUME_OK;
    meter->frame_rate = meter->frames / seconds;
    meter->speed = (session->state.time - meter->began_with.time) / seconds;
    if (meter->timing_passes)
        read_passes(meter, session, backdrop);
    begin_interval(meter, session);
    meter->pictures_before = backdrop_pictures(backdrop);
    if (!meter->wants_passes && !meter->timing_passes)
        return SPUME_OK;
    meter->timing_passes = meter->wants_passes;
    TRY(spume_profile(session->sim, meter->timing_passes, error));
    return spume_renderer_profile(backdrop_renderer(backdrop), meter->timing_passes, error);
}
