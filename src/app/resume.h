/* What makes --resume continue a run as it was, whatever the command leaves out. */
#ifndef SPUME_APP_RESUME_H
#define SPUME_APP_RESUME_H

#include "app/command.h"
#include "output/earlier.h"

/* Adds to the arguments what the earlier run was given and this command is not. */
spume_status resume_recall(App *app, const Earlier *earlier, spume_error *error);
/* The members of the summary that resume_recall() reads; NULL if memory runs out. */
cJSON *resume_remember(const Arguments *arguments, const spume_settings *settings);
/* Copies the checkpoint aside if a run with these settings would replace it by something else. */
spume_status resume_keep_checkpoint(App *app, const Earlier *earlier,
                                    const spume_settings *settings, spume_error *error);

#endif
