/* JSON files, and the objects that several of them share. */
#ifndef SPUME_OUTPUT_JSON_H
#define SPUME_OUTPUT_JSON_H

#include "base/error.h"

#include <cJSON.h>

spume_status json_write(const char *path, const cJSON *json, spume_error *error);

/* Appends an empty object to an array, and returns it. */
cJSON *json_append_object(cJSON *array);

void json_add_vector(cJSON *object, const char *key, const double vector[3]);

/* Adds a member for each resolved setting. */
void json_add_settings(cJSON *object, const spume_settings *settings);

#endif
