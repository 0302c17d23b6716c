/* A saved state: a folder with the scene as it now is, a checkpoint, the probes' samples and the
 * look. */
#ifndef SPUME_APP_VIEWER_SESSION_SNAPSHOT_H
#define SPUME_APP_VIEWER_SESSION_SNAPSHOT_H

#include "app/viewer/session/look.h"
#include "app/viewer/session/session.h"

#define SNAPSHOT_ENDING ".state"

typedef struct SnapshotFile {
    char path[4200];
} SnapshotFile;

bool snapshot_exists(const char *folder);
SnapshotFile snapshot_scene(const char *folder);

/* Makes `folder`, which must not exist. A failure leaves nothing. The session must not be busy. */
spume_status snapshot_write(const Session *session, const spume_view *look, const char *folder,
                            spume_error *error);
/* As session_start(), with the folder's scene. It also changes `look`, as look_read() does, and
 * says whether the camera is one of its own and not the scene's. */
spume_status snapshot_open(Session *session, const char *folder, spume_scene *scene,
                           const Arguments *arguments, spume_view *look, bool *has_camera,
                           spume_error *error);

#endif
