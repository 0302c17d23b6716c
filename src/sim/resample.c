/* Refuses every change of spacing. */
#include "sim/resample.h"

double resample_count(const Cloud *old, const Scene *scene) {
    return (double)old->count * pow(old->spacing / scene->spacing, scene->dimensions);
}

spume_status resample(const Cloud *old, const Scene *scene, const Pose *poses, Cloud *fresh,
                      spume_error *error) {
    (void)old, (void)scene, (void)poses, (void)fresh;
    return FAIL(error, SPUME_ERROR_INPUT, "the spacing of a running simulation cannot change");
}

void cloud_free(Cloud *cloud) {
    *cloud = (Cloud){0};
}
