/* Where a thrown body has room. */
#ifndef SPUME_APP_VIEWER_SESSION_TOOLS_ROOM_H
#define SPUME_APP_VIEWER_SESSION_TOOLS_ROOM_H

#include "app/viewer/session/tools/aim.h"

/* What is in the way. It holds until the simulation changes. */
typedef struct Room {
    const Session *session;
    const Survey *survey;
    struct Obstacle *obstacles; /* one to a solid */
} Room;

spume_status room_measure(Room *room, const Session *session, const Survey *survey,
                          spume_error *error);
void room_free(Room *room);

/* True if a ball there would be inside the tank, and clear of the liquid and the solids. */
bool room_holds(const Room *room, Vec center, double radius);

#endif
