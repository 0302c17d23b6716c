/* What makes --resume continue a run as it was, whatever the command leaves out. */
#ifndef SPUME_APP_RESUME_H
#define SPUME_APP_RESUME_H

#include "app/command.h"

/* Adds to the arguments what the run in the folder was given and this command is not. */
spume_status resume_recall(App *app, const char *folder, spume_error *error);
/* The members of the summary that resume_recall() reads, as JSON to cJSON_free(); NULL if memory
 * runs out. */
char *resume_remember(const Arguments *arguments, const spume_settings *settings);

#endif
