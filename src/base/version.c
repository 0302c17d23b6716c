#include <spume.h>

#define QUOTED(token) #token
#define DOTTED(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

const char *spume_version(void) {
    return DOTTED(SPUME_VERSION_MAJOR, SPUME_VERSION_MINOR, SPUME_VERSION_PATCH);
}
