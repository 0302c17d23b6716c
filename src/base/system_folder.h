/* Folders. A function that returns false or NULL sets errno. */
#ifndef SPUME_BASE_SYSTEM_FOLDER_H
#define SPUME_BASE_SYSTEM_FOLDER_H

#include "base/system.h"
#include "base/system_path.h"

/* With its parents. A folder that exists is no failure. */
bool system_make_folder(const char *path);
/* Only an empty one. */
bool system_remove_folder(const char *path);
/* Makes it the whole process's working folder, which the library never does. */
bool system_enter_folder(const char *path);
/* Calls `visit` with each entry's name, in sorted order. */
bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

typedef struct FolderClaim FolderClaim;

/* Fails with EWOULDBLOCK if it is claimed, by this process too. A claim ends with its process. */
FolderClaim *system_claim_folder(const char *path);
/* Takes NULL. */
void system_release_folder(FolderClaim *claim);

bool system_truncate(FILE *stream, uint64_t bytes);

#endif
