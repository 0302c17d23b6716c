#include "output/json.h"

#include "base/file.h"

#include <string.h>

spume_status json_write(const char *path, const cJSON *json, spume_error *error) {
    char *text = cJSON_Print(json);
    if (!text)
        return OUT_OF_MEMORY(error);
    FileWriter *file = NULL;
    spume_status status = file_begin(path, true, &file, error);
    if (status == SPUME_OK) {
        file_write(file, text, strlen(text));
        file_write(file, "\n", 1);
        status = file_commit(file, error);
    }
    cJSON_free(text);
    return status;
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_add_vector(cJSON *object, const char *key, const double vector[3]) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (int axis = 0; array && axis < 3; axis++)
        cJSON_AddItemToArray(array, cJSON_CreateNumber(vector[axis]));
}

static void add_bounds(cJSON *object, const char *key, const double min[3], const double max[3]) {
    cJSON *bounds = cJSON_AddObjectToObject(object, key);
    json_add_vector(bounds, "min", min);
    json_add_vector(bounds, "max", max);
}

void json_add_settings(cJSON *object, const spume_settings *settings) {
    cJSON_AddStringToObject(object, "backend", settings->backend);
    cJSON_AddStringToObject(object, "method", settings->method);
    cJSON_AddNumberToObject(object, "dimensions", settings->dimensions);
    cJSON_AddNumberToObject(object, "initial_particles", (double)settings->particles);
    cJSON_AddNumberToObject(object, "left_out", (double)settings->left_out);
    cJSON_AddNumberToObject(object, "solids", (double)settings->solids);
    cJSON_AddNumberToObject(object, "probes", (double)settings->probes);
    cJSON_AddNumberToObject(object, "spacing", settings->spacing);
    cJSON_AddNumberToObject(object, "particle_mass", settings->particle_mass);
    add_bounds(object, "tank", settings->tank_min, settings->tank_max);
    add_bounds(object, "fluid", settings->fluid_min, settings->fluid_max);
    cJSON_AddStringToObject(object, "walls", settings->walls);
    json_add_vector(object, "gravity", settings->gravity);
    cJSON_AddNumberToObject(object, "density", settings->density);
    cJSON_AddNumberToObject(object, "viscosity", settings->viscosity);
    cJSON_AddNumberToObject(object, "surface_tension", settings->surface_tension);
    cJSON_AddStringToObject(object, "scheme", settings->scheme);
    cJSON_AddStringToObject(object, "kernel", settings->kernel);
    cJSON_AddNumberToObject(object, "support", settings->support);
    cJSON_AddStringToObject(object, "density_method", settings->density_method);
    cJSON_AddBoolToObject(object, "adaptive_radius", settings->adaptive_radius);
    cJSON_AddNumberToObject(object, "tolerance", settings->tolerance);
    cJSON_AddNumberToObject(object, "artificial_viscosity", settings->artificial_viscosity);
    cJSON_AddNumberToObject(object, "sound_speed", settings->sound_speed);
    cJSON_AddBoolToObject(object, "implicit_viscosity", settings->implicit_viscosity);
    cJSON_AddNumberToObject(object, "time_step", settings->time_step);
    cJSON_AddBoolToObject(object, "fixed_step", settings->fixed_step);
    cJSON_AddNumberToObject(object, "duration", settings->duration);
    cJSON_AddNumberToObject(object, "fps", settings->fps);
    cJSON_AddNumberToObject(object, "probe_rate", settings->probe_rate);
}
