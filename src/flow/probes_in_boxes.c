/* The probes that count particles, with the pass `gauge`. */
#include "flow/probe_ways.h"

/* A box that reaches a wall takes all that is up to it. A rectangle keeps clear of the wall that it
 * lies along, where liquid is still being born, or is gone. */
static void aim_gauge(const Model *model, const Probe *probe, Params *params) {
    const Scene *scene = model->scene;
    const Shape *tank = &scene->tank.shape;
    Vec low = vec_sub(probe->box.min, tank->pose.position),
        high = vec_sub(probe->box.max, tank->pose.position);
    double spacing = scene->spacing, crossed = -1;
    for (int axis = 0; axis < 3; axis++) {
        double wall = tank->half.at[axis];
        if (axis_used(scene->dimensions, axis) && low.at[axis] == high.at[axis]) {
            double most = fmax(wall - 3 * spacing, 0),
                   place = fmin(fmax(low.at[axis], -most), most);
            low.at[axis] = place - spacing / 2;
            high.at[axis] = place + spacing / 2;
            crossed = axis;
            continue;
        }
        if (low.at[axis] < spacing / 100 - wall)
            low.at[axis] = -wall - spacing;
        if (high.at[axis] > wall - spacing / 100)
            high.at[axis] = wall + spacing;
    }
    params->brush_a = float4_of(low, crossed);
    params->brush_b = float4_of(high, 0);
}

static void read_gauge(const Model *model, const State *state, const Probe *probe,
                       const Sight *sight, double *values) {
    (void)state;
    double each = model->settings.volume / (probe->kind == PROBE_FLOW ? model->scene->spacing : 1);
    *values = each * ((double)sight->gauged.forth - sight->gauged.back);
}

const ProbeWays flow_ways = {"m3/s", 1, .is_mean = true, .aim = aim_gauge, .read = read_gauge};
const ProbeWays volume_ways = {"m3", 1, .aim = aim_gauge, .read = read_gauge};
