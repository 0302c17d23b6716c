/* A viewer's session with no window. */
#ifndef SPUME_TESTS_VIEWER_PLAY_H
#define SPUME_TESTS_VIEWER_PLAY_H

#include "app/viewer/session/session.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Of a built-in scene's name or a scene's text, on the cpu backend. End it with session_end(). */
Session play_start(const char *scene, Console *console);

/* The same with that many particles; 0 keeps the scene's. */
Session play_start_with(const char *scene, double particles, Console *console);

/* Steps for that long or that often, whichever ends first. False after a blow-up. */
bool play_for(Session *session, double seconds, uint64_t steps);

#endif
