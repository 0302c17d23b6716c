#include "cloud.h"

#include "harness.h"

/* A 64-bit linear congruential generator, so that the cloud is the same everywhere. */
static uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 32);
}

static float shaken(uint32_t index, uint64_t *state) {
    return (float)index + 0.2f + 0.6f * (float)next_random(state) / (float)UINT32_MAX;
}

Cloud cloud_create(uint32_t count) {
    /* The water is 2 x 3 x 3 units in a tank of 8 x 3 x 4. */
    float unit = ceilf(cbrtf((float)count / 18));
    uint32_t along = 2 * (uint32_t)unit, across = 3 * (uint32_t)unit;
    Cloud cloud = {count, harness_allocate(count, sizeof(Point)), {8 * unit, 3 * unit, 4 * unit}};
    uint64_t state = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = next_random(&state) % (i + 1); /* Fisher and Yates, inside out */
        cloud.points[i] = cloud.points[place];
        cloud.points[place].x = shaken(i % along, &state);
        cloud.points[place].y = shaken(i / along % across, &state);
        cloud.points[place].z = shaken(i / along / across, &state);
    }
    return cloud;
}

Cloud cloud_from_arguments(int argc, char **argv, uint32_t usual) {
    return cloud_create((uint32_t)harness_count(argc, argv, "PARTICLES", usual, 1000, 10000000));
}

bool cloud_sums_agree(const Sum *a, const Sum *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool close = fabsf(a[i].density - b[i].density) <= 1e-5f * a[i].density;
        if (!close || a[i].neighbours == 0 || a[i].neighbours != b[i].neighbours)
            return false;
    }
    return true;
}
