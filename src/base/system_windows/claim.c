/* A claim is a kernel object that is named after the path. Windows has no lock for a folder, and
 * one on a file would keep ffmpeg from writing it and others from replacing it. Like a lock, the
 * object goes with its process; unlike one, it is not seen from other machines. */
#include "base/system_folder.h"
#include "base/system_windows/native.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

struct Claim {
    HANDLE object;
};

struct FolderClaim {
    Claim claim;
};

/* FNV-1a, in any letter case. */
static uint64_t add_to_hash(uint64_t hash, wchar_t *text, size_t length) {
    CharUpperBuffW(text, (DWORD)length);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ text[i]) * 0x100000001b3U;
    return hash;
}

/* The same for every way to a folder, through links and short names too where its drive can say. */
static bool hash_folder(wchar_t *path, uint64_t *hash) {
    HANDLE folder =
        CreateFileW(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!native_check(folder != INVALID_HANDLE_VALUE))
        return false;
    wchar_t *final = calloc(LONGEST_PATH, sizeof *final);
    bool has_room = final != NULL;
    if (has_room) {
        bool is_known = GetFinalPathNameByHandleW(folder, final, LONGEST_PATH - 1, 0) > 0;
        wchar_t *name = is_known ? final : path;
        size_t length = wcslen(name);
        *hash = add_to_hash(0xcbf29ce484222325U, name, length - (name[length - 1] == L'\\'));
    }
    free(final);
    CloseHandle(folder);
    return has_room;
}

static bool hash_file(wchar_t *path, uint64_t *hash) {
    wchar_t *name = wcsrchr(path, L'\\') + 1;
    wchar_t first = *name;
    *name = L'\0';
    bool found = hash_folder(path, hash);
    *name = first;
    *hash = add_to_hash(*hash, name - 1, wcslen(name) + 1);
    return found;
}

/* Whoever makes the object has the claim. One of another user's cannot even be opened. */
static bool take(Claim *claim, const char *path, bool (*hash_path)(wchar_t *, uint64_t *),
                 bool wait) {
    wchar_t *native = native_path(path);
    uint64_t hash = 0;
    bool found = native && hash_path(native, &hash);
    free(native);
    if (!found)
        return false;
    char name[64];
    text_format(name, sizeof name, "Global\\spume-claim-%016" PRIx64, hash);
    for (;; Sleep(1)) {
        SetLastError(ERROR_SUCCESS);
        claim->object = CreateEventA(NULL, TRUE, FALSE, name);
        if (GetLastError() != ERROR_ALREADY_EXISTS && GetLastError() != ERROR_ACCESS_DENIED)
            return native_check(claim->object != NULL);
        if (claim->object)
            CloseHandle(claim->object);
        claim->object = NULL;
        errno = EWOULDBLOCK;
        if (!wait)
            return false;
    }
}

/* A file that is there is removed and not reused, as it may be a link. */
static bool make_empty(const char *path) {
    wchar_t *native = system_remove(path) || errno == ENOENT ? native_path(path) : NULL;
    if (!native)
        return false;
    HANDLE file = CreateFileW(native, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
    bool made = native_check(file != INVALID_HANDLE_VALUE) && CloseHandle(file);
    free(native);
    return made;
}

Claim *system_claim_file(const char *path, bool wait) {
    Claim *claim = calloc(1, sizeof *claim);
    if (!claim || (take(claim, path, hash_file, wait) && make_empty(path)))
        return claim;
    system_release_claim(claim);
    return NULL;
}

void system_release_claim(Claim *claim) {
    if (claim && claim->object)
        CloseHandle(claim->object);
    free(claim);
}

FolderClaim *system_claim_folder(const char *path) {
    FolderClaim *claim = calloc(1, sizeof *claim);
    if (!claim || take(&claim->claim, path, hash_folder, false))
        return claim;
    free(claim);
    return NULL;
}

void system_release_folder(FolderClaim *claim) {
    if (claim)
        CloseHandle(claim->claim.object);
    free(claim);
}
