/* The kinds of probe: their columns, where they look, and what they make of it. */
#ifndef SPUME_FLOW_PROBES_H
#define SPUME_FLOW_PROBES_H

#include "state/points.h"

/* What a probe saw at the end of one step. */
typedef struct Sight {
    Points points; /* its own */
    Float4 load;   /* LOAD_MEASURED on its solid, if its kind weighs that */
    Pose pose;     /* of its solid, if it has one */
} Sight;

typedef struct ProbeWays {
    const char *unit;
    size_t width; /* in columns */
    bool is_mean; /* whether a row is the mean since the last, or the value at its time */
    bool weighs;
    /* NULL where it has no points. It adds as many every time. */
    void (*place)(const Model *model, const State *state, const Probe *probe, Points *points);
    void (*read)(const Model *model, const State *state, const Probe *probe, const Sight *sight,
                 double *values);
} ProbeWays;

const ProbeWays *probe_ways(const Probe *probe);

/* The tank for one that names no solid. */
static inline size_t probe_body(const Probe *probe) {
    return probe_ways(probe)->place ? 0 : (size_t)(probe->solid + 1);
}

/* With the time, which comes first. */
size_t probes_column_count(const Scene *scene);
spume_column probes_column(const Scene *scene, size_t index);
/* For each column of `scene`, that of `before` with the same name and kind, or SIZE_MAX. */
void probes_match_columns(const Scene *scene, const Scene *before, size_t *sources);

#endif
