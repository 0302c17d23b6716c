/* The cpu backend: vectorised, threaded, and the same on any number of threads. */
#ifndef SPUME_CPU_CPU_H
#define SPUME_CPU_CPU_H

#include "backend/backend.h"
#include "backend/tuning.h"

spume_status cpu_create(unsigned options, const Tuning *tuning, Backend **backend,
                        spume_error *error);

/* About what a particle with so many neighbours takes. */
double cpu_bytes_per_particle(unsigned options, double neighbours);

const char *cpu_instructions(void);
int cpu_default_threads(void);

#endif
