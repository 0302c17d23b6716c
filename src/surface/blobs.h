/* What each particle adds to the field whose level 1/2 is the surface, and which body of liquid it
 * belongs to. */
#ifndef SPUME_SURFACE_BLOBS_H
#define SPUME_SURFACE_BLOBS_H

#include "surface/vessel.h"

#include <stdatomic.h>

/* A wide kernel makes a pool smooth, but would lose sheets and spray, which get a narrow one. */
typedef struct Blob {
    float radius, height;
} Blob;

#define NARROWEST 2.5 /* the widest is REACH */

typedef struct Blobs {
    Blob *of;              /* in the bins' order */
    _Atomic uint32_t *ups; /* a forest, in which particles that touch share a root */
} Blobs;

/* To free, after a failure too. */
spume_status blobs_create(Blobs *blobs, const Bins *bins, const Vessel *vessel, int threads,
                          spume_error *error);
void blobs_free(Blobs *blobs);

/* From 0 in spray and thin sheets to 1 in a pool. */
static inline double blob_bulk(Blob blob) {
    return (blob.radius - NARROWEST) / (REACH - NARROWEST);
}

/* Both are safe on many threads. A root is its body's first particle. */
uint32_t blobs_root(const Blobs *blobs, uint32_t particle);
void blobs_join(const Blobs *blobs, uint32_t a, uint32_t b);

#endif
