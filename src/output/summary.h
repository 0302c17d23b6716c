/* summary.json: what a run did, and with which settings. */
#ifndef SPUME_OUTPUT_SUMMARY_H
#define SPUME_OUTPUT_SUMMARY_H

#include "base/error.h"

#include <cJSON.h>

/* `status` is "running", "done", "interrupted" or "failed". The members of `command` are added. */
spume_status summary_write(const char *folder, const spume_sim *sim, const char *status,
                           const cJSON *command, spume_error *error);

/* To cJSON_Delete(); NULL if it is missing, damaged or another program's. */
cJSON *summary_read(const char *folder);

#endif
