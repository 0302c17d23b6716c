#include "surface/blobs.h"

#include <stdlib.h>

static const float TOUCHING = 1.5f * CELLS_PER_SPACING;

static uint32_t up_of(const Blobs *blobs, uint32_t particle) {
    return atomic_load_explicit(&blobs->ups[particle], memory_order_relaxed);
}

uint32_t blobs_root(const Blobs *blobs, uint32_t particle) {
    for (uint32_t up; (up = up_of(blobs, particle)) != particle;) {
        uint32_t above = up_of(blobs, up);
        if (above != up)
            atomic_store_explicit(&blobs->ups[particle], above, memory_order_relaxed);
        particle = above;
    }
    return particle;
}

void blobs_join(const Blobs *blobs, uint32_t a, uint32_t b) {
    while ((a = blobs_root(blobs, a)) != (b = blobs_root(blobs, b))) {
        uint32_t later = a > b ? a : b;
        if (atomic_compare_exchange_weak(&blobs->ups[later], &later, a > b ? b : a))
            return;
    }
}

static double ramp(double value, double from, double to) {
    return fmin(fmax((value - from) / (to - from), 0), 1);
}

/* The wide kernel's sum at a particle is 0.2 if it is alone, 0.36 in a thread, 0.62 in a sheet one
 * particle thick and 0.81 on top of a pool. The radii and heights give each about its volume. */
static Blob blob_for(int dimensions, double crowding) {
    double radius = NARROWEST + (REACH - NARROWEST) * ramp(crowding, 0.45, 0.75);
    double boost = 1.45 - 0.45 * ramp(crowding, 0.2, 0.55);
    return (Blob){(float)radius, (float)(boost * kernel_scale(dimensions, radius))};
}

/* The share of the wide kernel that a flat wall leaves open, within 0.02. */
static double open_share(double room) {
    double behind = 1 - ramp(room, 0, 0.8 * REACH);
    return 1 - 0.5 * behind * behind;
}

static void survey_particle(const Blobs *blobs, const Bins *bins, const Vessel *vessel,
                            const Nearby *nearby, uint32_t i) {
    const float *p = bins->at[i];
    float sum = 0;
    for (const Span *row = nearby->rows; row < nearby->rows + 9; row++)
        for (uint32_t j = row->first; j < row->end; j++) {
            const float *q = bins->at[j];
            float x = p[0] - q[0], y = p[1] - q[1], z = p[2] - q[2];
            float distance2 = x * x + y * y + z * z, rest = 1 - distance2 / (REACH * REACH);
            rest = (rest + fabsf(rest)) / 2; /* a branch here would be a coin toss */
            sum += rest * rest * rest;
            if (distance2 < TOUCHING * TOUCHING && j < i && up_of(blobs, i) != up_of(blobs, j))
                blobs_join(blobs, i, j);
        }
    double crowding = sum * kernel_scale(bins->dimensions, REACH);
    if (crowding < 0.8)
        crowding /= open_share(vessel_room(vessel, bins_particle(bins, i), NULL));
    blobs->of[i] = blob_for(bins->dimensions, crowding);
}

spume_status blobs_create(Blobs *blobs, const Bins *bins, const Vessel *vessel, int threads,
                          spume_error *error) {
    blobs->of = malloc((bins->count + 1) * sizeof *blobs->of);
    blobs->ups = malloc((bins->count + 1) * sizeof *blobs->ups);
    if (!blobs->of || !blobs->ups)
        return OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < bins->count; i++)
        atomic_init(&blobs->ups[i], i);
#pragma omp parallel for schedule(dynamic, 256) num_threads(threads)
    for (size_t bin = 0; bin < bins->bin_count; bin++) {
        Nearby nearby = bins_near(bins, bins_particle(bins, bins->starts[bin]));
        for (uint32_t i = bins->starts[bin]; i < bins->starts[bin + 1]; i++)
            survey_particle(blobs, bins, vessel, &nearby, i);
    }
    return SPUME_OK;
}

void blobs_free(Blobs *blobs) {
    free(blobs->of);
    free((void *)blobs->ups);
}
