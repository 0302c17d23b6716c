/* A finished run in place of a simulation. As with one, every frame is shown, and a run that cannot
 * keep up plays in slow motion. */
#ifndef SPUME_APP_VIEWER_SESSION_REPLAY_H
#define SPUME_APP_VIEWER_SESSION_REPLAY_H

#include "app/arguments.h"
#include "app/viewer/session/session.h"

/* As session_start(), at the first frame that can be read. `arguments`, for its --set, may be NULL.
 */
spume_status replay_open(Session *session, const char *folder, const Arguments *arguments,
                         spume_error *error);

/* Asks for a frame, or the nearest that there is. */
void replay_seek(Replay *replay, double index);
/* Shows the frame that is asked for. One that cannot be read is named, and the picture stays. */
void replay_follow(Session *session);
/* Unless the session is paused, shows the next frame once it is due, and pauses at the last. */
void replay_play(Session *session, double rate);

#endif
