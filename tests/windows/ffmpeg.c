/* Stands in for a Windows build of ffmpeg, under Wine. Wine's pipes do not reach a Linux program,
 * so it keeps its input in a folder, and then has Linux's ffmpeg read that. */
#include "base/system_folder.h"
#include "base/system_windows/native.h"
#include "base/text.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { MOST_ARGUMENTS = 64, PIECE_BYTES = 1 << 15 }; /* within the tests' limits on a file's size */

typedef LONG WINAPI Spawn(char *const *arguments, int waits);

static bool keep_input(const char *folder) {
    static char piece[PIECE_BYTES];
    _setmode(_fileno(stdin), _O_BINARY);
    bool is_kept = system_make_folder(folder);
    for (size_t size, number = 0; is_kept && (size = fread(piece, 1, sizeof piece, stdin)) > 0;) {
        char path[64];
        text_format(path, sizeof path, "%s/%06zu", folder, number++);
        FILE *file = system_open(path, "wb");
        is_kept = file && fwrite(piece, 1, size, file) == size && fclose(file) == 0;
    }
    return is_kept;
}

int wmain(int count, wchar_t **words) {
    char folder[32];
    text_format(folder, sizeof folder, "frames-%lu", GetCurrentProcessId());
    char *arguments[MOST_ARGUMENTS + 5] = {
        "/bin/sh", "-c", "/bin/cat $0/* | \"$@\"; status=$?; /bin/rm -r $0; exit $status", folder};
    for (int i = 0; i < count && i < MOST_ARGUMENTS; i++)
        arguments[4 + i] = native_to_utf8(words[i]);
    FARPROC spawn = GetProcAddress(GetModuleHandleA("ntdll.dll"), "__wine_unix_spawnvp");
    LONG status = keep_input(folder) ? ((Spawn *)(void (*)(void))spawn)(arguments, true) : -1;
    if (status != 0)
        fprintf(stderr, "Linux's ffmpeg ended with %ld\n", status);
    return status;
}
