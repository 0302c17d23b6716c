/* Copies fields out in id order and in the scene's units. */
#include "api/sim.h"

#include <stdlib.h>
#include <string.h>

static spume_status find_order(spume_sim *sim, uint32_t *ids, spume_error *error) {
    size_t count = sim->shown.state.particles;
    if (sim->order && sim->order_version == sim->version)
        return SPUME_OK;
    sim->engine->state.backend->ops->read(sim->engine->state.backend, FIELD_id, 0, count, ids);
    TRY(device_check_reads(&sim->device, error));
    free(sim->order);
    sim->order = ids_in_order(ids, count);
    sim->order_version = sim->version;
    return sim->order ? SPUME_OK : OUT_OF_MEMORY(error);
}

static spume_status copy_dye(const spume_sim *sim, float *raw, float *values, spume_error *error) {
    const Engine *engine = sim->engine;
    size_t count = sim->shown.state.particles;
    if (sim->shown.dyed)
        engine->state.backend->ops->read(engine->state.backend, FIELD_dye, 0, count, raw);
    for (size_t k = 0; k < count; k++, values += 4) {
        float dye = sim->shown.dyed ? raw[(uint32_t)sim->order[k]] : NO_DYE;
        Float4 color =
            float4_of(dye_color(dye, engine->model.scene->material.color), dye != NO_DYE);
        memcpy(values, &color, sizeof color);
    }
    return device_check_reads(&sim->device, error);
}

static spume_status copy_field(spume_sim *sim, spume_field field, float *raw, void *values,
                               spume_error *error) {
    static const struct {
        FieldId source;
        size_t first, width;
    } layouts[] = {[SPUME_FIELD_POSITION] = {FIELD_position, 0, 3},
                   [SPUME_FIELD_VELOCITY] = {FIELD_velocity, 0, 3},
                   [SPUME_FIELD_DENSITY] = {FIELD_density, 0, 1},
                   [SPUME_FIELD_PRESSURE] = {FIELD_pressure, 0, 1},
                   [SPUME_FIELD_RADIUS] = {FIELD_position, 3, 1},
                   [SPUME_FIELD_PRECISE_POSITION] = {FIELD_position, 0, 3}};
    size_t count = sim->shown.state.particles;
    TRY(find_order(sim, (uint32_t *)raw, error));
    if (field == SPUME_FIELD_ID) {
        for (size_t k = 0; k < count; k++)
            ((uint32_t *)values)[k] = (uint32_t)(sim->order[k] >> 32);
        return SPUME_OK;
    }
    if (field == SPUME_FIELD_DYE)
        return copy_dye(sim, raw, values, error);
    const Engine *engine = sim->engine;
    FieldId source = layouts[field].source;
    engine->state.backend->ops->read(engine->state.backend, source, 0, count, raw);
    TRY(device_check_reads(&sim->device, error));
    double scale = fields[source].width == 1 ? engine->model.scene->material.density : 1;
    bool is_precise = field == SPUME_FIELD_PRECISE_POSITION;
    Vec shift =
        field == SPUME_FIELD_POSITION || is_precise ? engine->state.progress.origin : vec(0, 0, 0);
    for (size_t k = 0, at = 0; k < count; k++) {
        const float *in = raw + (size_t)(uint32_t)sim->order[k] * fields[source].width;
        for (size_t axis = 0; axis < layouts[field].width; axis++, at++) {
            double value = in[layouts[field].first + axis] * scale + shift.at[axis];
            if (is_precise)
                ((double *)values)[at] = value;
            else
                ((float *)values)[at] = (float)value;
        }
    }
    return SPUME_OK;
}

spume_status spume_read(spume_sim *sim, spume_field field, void *values, size_t capacity,
                        spume_error *error) {
    size_t count = sim->shown.state.particles;
    if ((unsigned)field > SPUME_FIELD_DYE)
        return FAIL(error, SPUME_ERROR_INPUT, "there is no field %d", (int)field);
    if (capacity < count || (count && !values))
        return FAIL(error, SPUME_ERROR_INPUT, "there are %zu particles, and room for %zu", count,
                    values ? capacity : 0);
    TRY(sim_enter_to_read(sim, error));
    float *raw = malloc(field_bytes(FIELD_position, count + 1));
    spume_status status = raw ? copy_field(sim, field, raw, values, error) : OUT_OF_MEMORY(error);
    free(raw);
    return sim_leave(sim, false, status);
}
