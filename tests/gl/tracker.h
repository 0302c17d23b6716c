/* Finds missing memory barriers, which change nothing on a software driver. It records how every
 * command uses buffers, from GL's own account of the programs and bindings, and checks the record
 * against GL's rules. There is one record at a time. */
#ifndef SPUME_TESTS_GL_TRACKER_H
#define SPUME_TESTS_GL_TRACKER_H

#include "gl/gl.h"

/* Wraps the context's functions, before it has any programs, and starts an empty record. */
void tracker_start(spume_gl *gl);
void tracker_stop(void);

/* What to leave out of the record, to show that the check notices. */
typedef struct Omission {
    size_t barrier;  /* the barrier with this number, counting from 1 */
    GLbitfield bits; /* these bits of every barrier */
} Omission;

/* The first hazard, described, or NULL. */
const char *tracker_find_hazard(Omission omission);

/* The first upload to, or read-back from, a buffer that a kernel uses, described, or NULL. */
const char *tracker_find_unstaged_transfer(void);

size_t tracker_barrier_count(void);
/* The most storage blocks that a program has had, or its highest binding plus one. */
int tracker_most_storage_blocks(void);

#endif
