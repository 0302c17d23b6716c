/* Scratch space that grows to the most that was asked of it, so a steady run allocates nothing. */
#ifndef SPUME_BODIES_ROOM_H
#define SPUME_BODIES_ROOM_H

#include <stdlib.h>

typedef struct Room {
    void *data; /* to free() */
    size_t bytes;
} Room;

/* Room for `count` items, which keeps those that it had. NULL if memory runs out. */
static inline void *room_for(Room *room, size_t count, size_t item_bytes) {
    size_t needed = (count + 1) * item_bytes;
    if (needed > room->bytes) {
        void *data = realloc(room->data, 2 * needed);
        if (!data)
            return NULL;
        *room = (Room){data, 2 * needed};
    }
    return room->data;
}

#endif
