/* Variants of the backends that change speed but not the method. */
#ifndef SPUME_BACKEND_TUNING_H
#define SPUME_BACKEND_TUNING_H

#include "base/error.h"
#include "base/system.h"

typedef enum Neighbours { NEIGHBOURS_LIST, NEIGHBOURS_GRID, NEIGHBOURS_TILE } Neighbours;

typedef struct Tuning {
    int threads;
    Simd simd;   /* the widest that may be used */
    double skin; /* the widest margin on neighbour lists, over the radius; negative by default */

    int group; /* invocations per work group */
    bool storage_reads;
    Neighbours neighbours;
    double pairs; /* the most pairs of neighbours in one submission to the GPU */
    int batch;    /* iterations queued per read-back; 0 follows the last solve */
} Tuning;

/* From "key=value,key=value", which may be NULL. */
spume_status tuning_parse(const char *text, Tuning *tuning, spume_error *error);

/* The widest skin that lists have under these options. */
double tuning_skin(const Tuning *tuning, unsigned options);

#endif
