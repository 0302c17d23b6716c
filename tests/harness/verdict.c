#include "harness/verdict.h"

#include <stdio.h>

bool has_name(const char *list, const char *name) {
    return strstr(list, FORMATTED(" %s ", name)) != NULL;
}

static void add_name(char *list, size_t size, const char *name) {
    if (!has_name(list, name))
        snprintf(list + strlen(list), size - strlen(list), " %s ", name);
}

static void note_row(void *user, const spume_comparison *row) {
    Verdict *verdict = user;
    char name[96];
    snprintf(name, sizeof name, "%s.%s", row->pass, row->field);
    add_name(verdict->passes, sizeof verdict->passes, row->pass);
    if (strcmp(name, "trajectory.position") == 0)
        verdict->trajectory_tolerance = row->tolerance;
    if (row->ok)
        return;
    add_name(verdict->failed, sizeof verdict->failed, name);
    if (row->worst_id >= 0)
        add_name(verdict->blamed, sizeof verdict->blamed, name);
    print_message("mismatch in %s: %.2g > %.2g\n", name, row->error, row->tolerance);
}

Verdict verdict_of(Case about) {
    spume_sim *sim = case_create(about);
    Verdict verdict = {0};
    EXPECT_OK(spume_verify(sim, true, note_row, &verdict, &verdict.ok, &error));
    spume_coverage entry;
    for (size_t k = 0; spume_get_coverage(sim, k, &entry, sizeof entry); k++) {
        add_name(entry.exercised ? verdict.exercised : verdict.unexercised,
                 sizeof verdict.exercised, entry.name);
        if (strcmp(entry.kind, "liquid") == 0)
            verdict.particles = entry.particles;
    }
    spume_destroy(sim);
    return verdict;
}

Verdict passing_verdict(Case about) {
    Verdict verdict = verdict_of(about);
    if (!verdict.ok)
        fail_msg("%s with %s differs in%s", about.source ? about.source : "a scene",
                 about.settings ? about.settings : "its defaults", verdict.failed);
    return verdict;
}

void assert_verifies(Case about) {
    Verdict verdict = passing_verdict(about);
    assert_true(has_name(verdict.passes, "trajectory"));
}
