/* spume verify */
#include "app/report.h"
#include "app/setup.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Table {
    Console *console;
    cJSON *passes; /* NULL without --json */
    int rows, mismatches;
} Table;

static void add_row(cJSON *passes, const spume_comparison *row) {
    cJSON *object = json_append_object(passes);
    cJSON_AddStringToObject(object, "name", row->pass);
    cJSON_AddStringToObject(object, "field", row->field);
    cJSON_AddNumberToObject(object, "error", row->error);
    cJSON_AddNumberToObject(object, "tolerance", row->tolerance);
    cJSON_AddBoolToObject(object, "ok", row->ok);
    if (row->worst_id >= 0)
        cJSON_AddNumberToObject(object, "worst_id", (double)row->worst_id);
    cJSON_AddNumberToObject(object, "value", row->value);
    cJSON_AddNumberToObject(object, "reference", row->reference);
}

static void print_row(const spume_comparison *row) {
    printf("%-22s %-22s %9.1e %9.1e  %s", row->pass, row->field, row->error, row->tolerance,
           row->ok ? "ok\n" : "MISMATCH: ");
    if (row->ok)
        return;
    if (row->worst_id >= 0)
        printf("particle %" PRId64 " has ", row->worst_id);
    printf("%.9g, the reference %.9g\n", row->value, row->reference);
}

static void take_row(void *user, const spume_comparison *row) {
    Table *table = user;
    console_clear(table->console);
    if (table->rows++ == 0 && !table->passes)
        printf("%-22s %-22s %9s %9s\n", "pass", "field", "error", "tolerance");
    table->mismatches += !row->ok;
    if (table->passes)
        add_row(table->passes, row);
    else
        print_row(row);
}

static void add_coverage(cJSON *json, const spume_sim *sim) {
    cJSON *list = cJSON_AddArrayToObject(json, "coverage");
    spume_coverage entry;
    for (size_t k = 0; spume_get_coverage(sim, k, &entry, sizeof entry); k++) {
        cJSON *object = json_append_object(list);
        cJSON_AddStringToObject(object, "kind", entry.kind);
        cJSON_AddStringToObject(object, "name", entry.name);
        cJSON_AddBoolToObject(object, "exercised", entry.exercised);
        cJSON_AddNumberToObject(object, "particles", (double)entry.particles);
        if (strcmp(entry.kind, "liquid") == 0)
            cJSON_AddNumberToObject(json, "particles", (double)entry.particles);
    }
}

/* Returns how many entries were not exercised. */
static int print_coverage(const spume_sim *sim) {
    printf("\n%-22s %-22s %9s\n", "part", "name", "particles");
    spume_coverage entry;
    int gaps = 0;
    for (size_t k = 0; spume_get_coverage(sim, k, &entry, sizeof entry); k++) {
        printf("%-22s %-22s %9" PRIu64 "  %s\n", entry.kind, entry.name, entry.particles,
               entry.exercised ? "exercised" : "NOT EXERCISED");
        gaps += !entry.exercised;
    }
    return gaps;
}

static spume_status verify(App *app, spume_sim *sim, spume_error *error) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    const Value *steps = &app->arguments.flag[FLAG_STEPS];
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.time = settings.duration;
    goal.steps = (uint64_t)steps->number;
    if (goal.steps > 0)
        TRY(spume_advance(sim, &goal, error));

    Table table = {&app->console, cJSON_AddArrayToObject(app->json, "passes"), 0, 0};
    bool ok = false;
    TRY(spume_verify(sim, !steps->given, take_row, &table, &ok, error));
    console_clear(&app->console);
    app->exit_status = ok ? EXIT_SUCCESS : EXIT_FAILURE;
    if (app->json) {
        cJSON_AddBoolToObject(app->json, "ok", ok);
        cJSON_AddStringToObject(app->json, "backend", settings.backend);
        cJSON_AddStringToObject(app->json, "device", spume_get_device(sim));
        cJSON_AddStringToObject(app->json, "method", settings.method);
        add_coverage(app->json, sim);
        return SPUME_OK;
    }
    int gaps = print_coverage(sim);
    printf("\n%s: %s on %s (%s) agrees with the reference in %d of %d comparisons",
           ok ? "ok" : "MISMATCH", settings.method, settings.backend, spume_get_device(sim),
           table.rows - table.mismatches, table.rows);
    if (gaps)
        printf(", but %d of the scene's parts went unexercised", gaps);
    putchar('\n');
    return SPUME_OK;
}

spume_status command_verify(App *app, spume_error *error) {
    spume_sim *sim = NULL;
    TRY(setup_simulation(app, SPUME_BACKEND_GPU, &sim, error));
    spume_status status = verify(app, sim, error);
    spume_destroy(sim);
    return status;
}
