#include "harness.h"

#include "base/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_RUNS = 9 };
static const double ENOUGH_SECONDS = 0.3;

size_t harness_count(int argc, char **argv, const char *what, size_t usual, size_t least,
                     size_t most) {
    if (argc < 2)
        return usual;
    char *end;
    unsigned long long count = strtoull(argv[1], &end, 10);
    if (argc > 2 || *end || count < least || count > most) {
        fprintf(stderr, "usage: %s [%s, from %zu to %zu]\n", argv[0], what, least, most);
        exit(2);
    }
    return count;
}

void *harness_allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    return block;
}

double harness_time(void (*work)(void *job), void *job) {
    double shortest = INFINITY, total = 0;
    for (int run = 0; run < MOST_RUNS && total < ENOUGH_SECONDS; run++) {
        double start = system_seconds();
        work(job);
        double seconds = system_seconds() - start;
        shortest = fmin(shortest, seconds);
        total += seconds;
    }
    return shortest;
}

void harness_require_agreement(bool agrees, const char *variant) {
    if (agrees)
        return;
    fprintf(stderr, "'%s' disagrees with the other variants\n", variant);
    exit(1);
}
