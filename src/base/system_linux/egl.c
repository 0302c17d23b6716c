#include "base/system_linux/egl.h"

#include <dlfcn.h>
#include <string.h>

SystemFunction system_egl_function(const char *name) {
    /* Drivers keep threads and exit handlers, so unloading them is not safe. */
    void *library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return NULL;
    void *address = dlsym(library, name);
    dlclose(library);

    SystemFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}
