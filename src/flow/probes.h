/* The kinds of probe: their columns, where they look, and what they make of it. */
#ifndef SPUME_FLOW_PROBES_H
#define SPUME_FLOW_PROBES_H

#include "state/points.h"

/* What a probe saw at the end of one step. */
typedef struct Sight {
    Points points;  /* its own */
    Control gauged; /* after its gauge, if it has one */
    Float4 load[2]; /* LOAD_MEASURED on its solid, if its kind weighs that */
    Vec to_pivot;   /* which that load's torque is about, from the solid's centre */
    Pose pose;      /* of its solid, or else the tank */
    Vec turned;
    Pose tank;
    Vec gravity;
} Sight;

typedef struct ProbeWays {
    const char *unit;
    size_t width;    /* in columns */
    bool is_angular; /* then it has one in 2D */
    bool is_mean;    /* whether a row is the mean since the last, or the value at its time */
    bool weighs;
    /* NULL where it has no points. It adds as many every time. */
    void (*place)(const Model *model, const State *state, const Probe *probe, Points *points);
    /* NULL where it has no gauge. It sets the brush for that pass. */
    void (*aim)(const Model *model, const Probe *probe, Params *params);
    void (*read)(const Model *model, const State *state, const Probe *probe, const Sight *sight,
                 double *values);
} ProbeWays;

const ProbeWays *probe_ways(const Probe *probe);
size_t probe_width(const Scene *scene, const Probe *probe);

/* The tank for one that names no solid. */
static inline size_t probe_body(const Probe *probe) {
    return (size_t)probe->solid + 1;
}

/* With the time, which comes first. */
size_t probes_column_count(const Scene *scene);
spume_column probes_column(const Scene *scene, size_t index);
/* For each column of `scene`, that of `before` with the same name and kind, or SIZE_MAX. */
void probes_match_columns(const Scene *scene, const Scene *before, size_t *sources);

#endif
