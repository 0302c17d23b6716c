/* Takes a folder for a run, without losing what it holds. */
#ifndef SPUME_RUN_CLAIM_H
#define SPUME_RUN_CLAIM_H

#include "base/system_folder.h"
#include "output/earlier.h"

/* Start it as {0}. */
typedef struct RunFolder {
    char name[LONGEST_FOLDER];
    spume_folder_use use;
    FolderClaim *claim;
    bool is_new;
    Earlier earlier;
} RunFolder;

/* Makes the folder if need be, and with SPUME_FOLDER_RESUME restores its checkpoint. It changes no
 * file. Release it after a failure too. */
spume_status run_folder_claim(RunFolder *folder, const char *name, spume_folder_use use,
                              spume_sim *sim, spume_error *error);
/* Removes an earlier run's files or, to resume, the frames after `last_frame`. */
spume_status run_folder_make_room(RunFolder *folder, const spume_settings *settings,
                                  int64_t last_frame, const Listener *listener, spume_error *error);
/* A folder that was made for nothing is removed. */
void run_folder_release(RunFolder *folder);

#endif
