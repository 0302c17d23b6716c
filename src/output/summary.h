/* summary.json: what a run did, and with which settings. */
#ifndef SPUME_OUTPUT_SUMMARY_H
#define SPUME_OUTPUT_SUMMARY_H

#include "base/error.h"

/* `status` is "running", "done", "interrupted" or "failed". */
spume_status summary_write(const char *folder, const spume_sim *sim, const char *status,
                           spume_error *error);

/* The frame rate of the run in a folder; NAN if it has no summary that says. */
double summary_read_fps(const char *folder);

#endif
