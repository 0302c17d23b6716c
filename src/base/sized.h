/* Public structs grow, so a caller's may be shorter or longer than the library's. */
#ifndef SPUME_BASE_SIZED_H
#define SPUME_BASE_SIZED_H

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Fills a caller's struct; members that the library does not know become zero. */
static inline void sized_give(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
}

/* Overlays defaults with a caller's struct, whose first member is its size. It may be NULL. */
static inline void sized_take(void *ours, size_t our_size, const void *theirs) {
    if (!theirs)
        return;
    size_t their_size = *(const size_t *)theirs;
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
}

#endif
