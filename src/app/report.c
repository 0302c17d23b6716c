#include "app/report.h"

#include "app/console.h"

#include <inttypes.h>
#include <stdio.h>

void report_line(const char *label, const char *format, ...) {
    printf("%-26s ", label);
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    putchar('\n');
}

void report_text(cJSON *json, const char *key, const char *label, const char *text) {
    if (json)
        cJSON_AddStringToObject(json, key, text);
    else
        report_line(label, "%s", text);
}

void report_flag(cJSON *json, const char *key, const char *label, bool value) {
    if (json)
        cJSON_AddBoolToObject(json, key, value);
    else
        report_line(label, "%s", value ? "yes" : "no");
}

void report_count(cJSON *json, const char *key, const char *label, uint64_t count) {
    if (json)
        cJSON_AddNumberToObject(json, key, (double)count);
    else
        report_line(label, "%" PRIu64, count);
}

void report_bytes(cJSON *json, const char *key, const char *label, double bytes) {
    if (json)
        cJSON_AddNumberToObject(json, key, bytes);
    else
        report_line(label, "%s", phrase_bytes(bytes).text);
}

void report_number(cJSON *json, const char *key, const char *label, double value, double scale,
                   const char *unit) {
    if (json)
        cJSON_AddNumberToObject(json, key, value);
    else
        report_line(label, "%.4g%s%s", value * scale, unit[0] ? " " : "", unit);
}
