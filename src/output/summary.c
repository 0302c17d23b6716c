#include "output/summary.h"

#include "base/file.h"
#include "output/folder.h"
#include "output/json.h"
#include "output/probes.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_SUMMARY = 16 << 20 };

static void add_state(cJSON *summary, const spume_state *state) {
    double steps = fmax((double)state->steps, 1);
    cJSON_AddNumberToObject(summary, "particles", (double)state->particles);
    cJSON_AddNumberToObject(summary, "emitted", (double)state->emitted);
    cJSON_AddNumberToObject(summary, "drained", (double)state->drained);
    cJSON_AddNumberToObject(summary, "steps", (double)state->steps);
    cJSON_AddNumberToObject(summary, "time", state->time);
    cJSON_AddNumberToObject(summary, "step_seconds", state->step_seconds);
    cJSON_AddNumberToObject(summary, "particle_steps", (double)state->particle_steps);
    cJSON_AddNumberToObject(summary, "compression", state->peak_compression);
    cJSON_AddNumberToObject(summary, "mean_step", state->time / steps);
    cJSON_AddNumberToObject(summary, "mean_iterations", (double)state->pressure_iterations / steps);
    cJSON_AddNumberToObject(summary, "mean_divergence_iterations",
                            (double)state->divergence_iterations / steps);
    cJSON_AddNumberToObject(summary, "mean_viscosity_iterations",
                            (double)state->viscosity_iterations / steps);
    cJSON_AddNumberToObject(summary, "capped_solves", (double)state->capped_solves);
    cJSON_AddNumberToObject(summary, "memory_bytes", (double)state->memory_bytes);
}

/* Under each column's name in probes.csv, without its unit. JSON has null for NaN. */
static void add_peaks(cJSON *summary, const spume_sim *sim) {
    cJSON *peaks = cJSON_AddObjectToObject(summary, "peaks");
    for (size_t i = 1; i < spume_get_column_count(sim); i++) {
        spume_peak peak;
        spume_get_peak(sim, i, &peak, sizeof peak);
        cJSON *entry = cJSON_AddObjectToObject(peaks, probes_column_name(sim, i).text);
        cJSON_AddNumberToObject(entry, "min", peak.min);
        cJSON_AddNumberToObject(entry, "min_time", peak.min_time);
        cJSON_AddNumberToObject(entry, "max", peak.max);
        cJSON_AddNumberToObject(entry, "max_time", peak.max_time);
    }
}

/* For programs that draw the run themselves. */
static void add_looks(cJSON *summary, const spume_sim *sim, const spume_settings *settings) {
    cJSON *looks = cJSON_AddObjectToObject(summary, "looks");
    cJSON_AddNumberToObject(looks, "opacity", settings->opacity);
    cJSON *bodies = cJSON_AddArrayToObject(looks, "bodies");
    for (int index = SPUME_TANK; index < (int)settings->solids; index++) {
        spume_solid solid;
        spume_get_solid(sim, index, &solid, sizeof solid, NULL);
        cJSON *body = json_append_object(bodies);
        cJSON_AddStringToObject(body, "name", solid.name);
        json_add_vector(body, "color", solid.color);
        cJSON_AddNumberToObject(body, "opacity", solid.opacity);
        cJSON_AddBoolToObject(body, "visible", solid.visible);
    }
}

spume_status summary_write(const char *folder, const spume_sim *sim, const char *status,
                           const cJSON *command, spume_error *error) {
    spume_state state;
    spume_settings settings;
    spume_get_state(sim, &state, sizeof state);
    spume_get_settings(sim, &settings, sizeof settings);
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "version", spume_version());
    cJSON_AddStringToObject(summary, "status", status);
    cJSON_AddStringToObject(summary, "device", spume_get_device(sim));
    add_state(summary, &state);
    add_peaks(summary, sim);
    json_add_settings(summary, &settings);
    add_looks(summary, sim, &settings);
    for (const cJSON *member = command->child; member; member = member->next)
        cJSON_AddItemToObject(summary, member->string, cJSON_Duplicate(member, true));
    spume_status written = json_write(folder_path(folder, RUN_SUMMARY, 0).text, summary, error);
    cJSON_Delete(summary);
    return written;
}

cJSON *summary_read(const char *folder) {
    char *text = NULL;
    if (folder_has(folder, RUN_SUMMARY, 0))
        file_read(folder_path(folder, RUN_SUMMARY, 0).text, LARGEST_SUMMARY, &text, NULL, NULL);
    cJSON *summary = cJSON_Parse(text);
    free(text);
    if (cJSON_IsString(cJSON_GetObjectItem(summary, "status")) &&
        cJSON_IsNumber(cJSON_GetObjectItem(summary, "particle_steps")))
        return summary;
    cJSON_Delete(summary);
    return NULL;
}
