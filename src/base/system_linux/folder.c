#define _GNU_SOURCE
#include "base/system_folder.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool system_make_folder(const char *path) {
    char *parent = text_copy(path);
    if (!parent)
        return false;
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, 0777); /* a failure that matters shows in the last one */
        *slash = '/';
    }
    free(parent);
    return mkdir(path, 0777) == 0 || system_path_kind(path, NULL) == PATH_FOLDER;
}

bool system_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

bool system_enter_folder(const char *path) {
    return chdir(path) == 0;
}

bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        visit(user, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

struct FolderClaim {
    int file;
};

/* Not every file system has locks, so only another's claim is a failure. */
FolderClaim *system_claim_folder(const char *path) {
    FolderClaim *claim = malloc(sizeof *claim);
    if (!claim)
        return NULL;
    claim->file = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (claim->file >= 0 && (flock(claim->file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK))
        return claim;
    int cause = errno;
    if (claim->file >= 0)
        close(claim->file);
    free(claim);
    errno = cause;
    return NULL;
}

/* A forked child shares the lock, so closing alone would not do. */
void system_release_folder(FolderClaim *claim) {
    if (!claim)
        return;
    flock(claim->file, LOCK_UN);
    close(claim->file);
    free(claim);
}

bool system_truncate(FILE *stream, uint64_t bytes) {
    return ftruncate(fileno(stream), (off_t)bytes) == 0;
}
