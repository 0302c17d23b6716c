/* A GL context that shows nothing. */
#ifndef SPUME_BASE_SYSTEM_HEADLESS_H
#define SPUME_BASE_SYSTEM_HEADLESS_H

#include "base/error.h"

typedef struct Headless Headless;

int headless_device_count(void);

/* GL 4.3 core where the device has it, and otherwise the version that it has. */
spume_status headless_create(int device, Headless **headless, spume_error *error);
void headless_destroy(Headless *headless);

spume_gl_loader headless_loader(const Headless *headless);

/* Makes the context current, and then the one that was current before. They do not nest. */
spume_status headless_bind(Headless *headless, spume_error *error);
void headless_unbind(Headless *headless);

#endif
