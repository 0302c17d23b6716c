/* Which backend runs a simulation, on what, and how many particles fit there. */
#ifndef SPUME_STATE_DEVICE_H
#define SPUME_STATE_DEVICE_H

#include "backend/backend.h"
#include "backend/tuning.h"
#include "model/settings.h"

typedef struct Device {
    spume_backend kind; /* never AUTO */
    spume_gl *gl;       /* for the gpu backend */
    Tuning tuning;
    char name[160];
} Device;

spume_status device_open(const spume_options *options, const Listener *listener, Device *device,
                         spume_error *error);
void device_close(Device *device);

/* Every use of a device's backends stands between these. */
spume_status device_enter(const Device *device, spume_error *error);
void device_leave(const Device *device);
/* A backend's `read` cannot fail by itself: what it gave is good only if this then succeeds. */
spume_status device_check_reads(const Device *device, spume_error *error);

spume_status device_create_backend(const Device *device, const Settings *settings,
                                   Backend **backend, spume_error *error);

const char *device_backend_name(const Device *device);
double device_bytes_per_particle(const Device *device, const Settings *settings);
/* `reason` completes "but only N fit in ...". */
double device_particle_limit(const Device *device, const Settings *settings, const char **reason);

#endif
