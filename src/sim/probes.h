/* Probes: their columns, and their rows of samples. */
#ifndef SPUME_SIM_PROBES_H
#define SPUME_SIM_PROBES_H

#include "scene/scene.h"
#include "sim/points.h"

/* A queue of the rows that wait to be taken. */
typedef struct Samples {
    double *values;
    size_t columns, first, count;
    size_t capacity; /* a power of two */
} Samples;

size_t probes_column_count(const Scene *scene);
spume_column probes_column(const Scene *scene, size_t index);

/* When the next sample is due; INFINITY if none ever is. */
double probes_next_time(const World *world);
spume_status probes_sample(World *world, spume_error *error);

/* A row to fill in, or NULL when out of memory. The oldest gives way when the queue is full. */
double *samples_push(Samples *samples, size_t columns);
size_t samples_take(Samples *samples, double *rows, size_t capacity);
void samples_free(Samples *samples);

#endif
