/* What the renderer needs of a simulation besides spume_get_buffers(). */
#ifndef SPUME_API_STAGE_H
#define SPUME_API_STAGE_H

#include "scene/scene.h"

typedef struct Stage {
    const Scene *scene;
    uint64_t revision; /* changes when the scene does */
    double time;
    double expected_speed;      /* the highest that the scene should reach, m/s */
    Pose poses[1 + MAX_SOLIDS]; /* the tank, then the solids */
} Stage;

/* The last finished state. */
void sim_stage(const spume_sim *sim, Stage *stage);

#endif
