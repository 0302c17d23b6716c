/* A command's results on standard output, as labelled lines or as members of a JSON object. Each
 * function prints a line if `json` is NULL, and adds the member `key` if it is not. */
#ifndef SPUME_APP_REPORT_H
#define SPUME_APP_REPORT_H

#include "output/json.h"

PRINTF_LIKE(2, 3) void report_line(const char *label, const char *format, ...);

void report_text(cJSON *json, const char *key, const char *label, const char *text);
void report_flag(cJSON *json, const char *key, const char *label, bool value);
void report_count(cJSON *json, const char *key, const char *label, uint64_t count);
void report_bytes(cJSON *json, const char *key, const char *label, double bytes);
/* JSON gets `value` in SI units, and the line gets it times `scale`, in `unit`. */
void report_number(cJSON *json, const char *key, const char *label, double value, double scale,
                   const char *unit);

#endif
