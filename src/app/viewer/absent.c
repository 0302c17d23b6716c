/* spume view, in a build without the viewer. */
#include "app/command.h"

spume_status command_view(App *app, spume_error *error) {
    (void)app;
    return FAIL(error, SPUME_ERROR_DEVICE,
                "spume view: this build has no viewer; configure with -DSPUME_VIEWER=ON, or use "
                "'spume run' with --screenshot or --video");
}
