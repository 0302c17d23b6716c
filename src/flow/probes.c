#include "flow/probes.h"

#include "flow/probe_ways.h"

#include <string.h>

/* Each is in one of probes_*.c. */
extern const ProbeWays pressure_ways, velocity_ways, height_ways, level_ways, force_ways,
    torque_ways, position_ways, rotation_ways, flow_ways, volume_ways;

const ProbeWays *probe_ways(const Probe *probe) {
    static const ProbeWays *const ways[] = {
        [PROBE_PRESSURE] = &pressure_ways, [PROBE_HEIGHT] = &height_ways,
        [PROBE_FORCE] = &force_ways,       [PROBE_POSITION] = &position_ways,
        [PROBE_TORQUE] = &torque_ways,     [PROBE_ROTATION] = &rotation_ways,
        [PROBE_VELOCITY] = &velocity_ways, [PROBE_LEVEL] = &level_ways,
        [PROBE_FLOW] = &flow_ways,         [PROBE_VOLUME] = &volume_ways};
    return ways[probe->kind];
}

size_t probe_width(const Scene *scene, const Probe *probe) {
    return probe_ways(probe)->is_angular && scene->dimensions == 2 ? 1 : probe_ways(probe)->width;
}

size_t probes_column_count(const Scene *scene) {
    size_t count = scene->probe_count ? 1 : 0;
    for (size_t k = 0; k < scene->probe_count; k++)
        count += probe_width(scene, &scene->probes[k]);
    return count;
}

spume_column probes_column(const Scene *scene, size_t index) {
    static const char *const axes[] = {"x", "y", "z"};
    if (index-- == 0)
        return (spume_column){"time", "", "s"};
    for (size_t k = 0; k < scene->probe_count; k++) {
        const ProbeWays *ways = probe_ways(&scene->probes[k]);
        size_t width = probe_width(scene, &scene->probes[k]);
        if (index < width)
            return (spume_column){scene->probes[k].name, width == 3 ? axes[index] : "", ways->unit};
        index -= width;
    }
    return (spume_column){"", "", ""};
}

static size_t first_column_like(const Scene *scene, const Probe *probe) {
    size_t column = 1;
    for (size_t k = 0; k < scene->probe_count; k++) {
        const Probe *other = &scene->probes[k];
        if (other->kind == probe->kind && strcmp(other->name, probe->name) == 0)
            return column;
        column += probe_width(scene, other);
    }
    return SIZE_MAX;
}

void probes_match_columns(const Scene *scene, const Scene *before, size_t *sources) {
    *sources++ = 0;
    for (size_t k = 0; k < scene->probe_count; k++) {
        size_t first = first_column_like(before, &scene->probes[k]);
        for (size_t axis = 0; axis < probe_width(scene, &scene->probes[k]); axis++)
            *sources++ = first == SIZE_MAX ? first : first + axis;
    }
}
