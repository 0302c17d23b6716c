/* Implicit viscosity for thick liquids: solves change = dt nu laplacian(velocity + change). Every
 * particle takes the same multiple of its residual, so each iteration conserves momentum. */
#ifndef SPUME_PHYSICS_VISCOSITY_H
#define SPUME_PHYSICS_VISCOSITY_H

#include "physics/stress.h"

/* Viscosity must see gravity already balanced by pressure, or the walls' friction would carry the
 * liquid's weight. Where pressure is solved for later, the last step's stands in. */
FUNCTION void pass_begin_viscosity(Context cx) {
    Self self = read_self(cx);
    real3 velocity = READ4(velocity).xyz;
    if (HAS(OPTION_ACCURATE_SOLVE)) {
        velocity = madd3(velocity, stress_acceleration(cx, self, true), CONTROL.dt * freedom(cx));
    } else if (HAS(OPTION_INCOMPRESSIBLE)) {
        real pressure = READ1(pressure);
        real3 sum = scale3(READ4(wall).xyz, -pressure);
        FOR_NEIGHBOURS (j) {
            Pair pair = kept_pair(cx, self, j);
            sum = madd3(sum, pair.offset, (pressure + GATHER1(pressure, j)) * pair.slope);
        }
        velocity = madd3(velocity, sum, CONTROL.dt * freedom(cx));
    } else {
        FOR_NEIGHBOURS (j) {
            KEEP_PAIR(neighbour_pair(cx, self, j), j);
        }
    }
    WRITE4(predicted, make4(velocity, splat(0.0f)));
    WRITE4(viscous_sum, make4(zero3(), splat(0.0f)));
    WRITE4(viscous_step, make4(zero3(), splat(0.0f)));
}

FUNCTION void pass_viscous_residual(Context cx) {
    Self self = read_self(cx);
    real3 velocity = READ4(predicted).xyz;
    real3 sum = zero3();
    FOR_NEIGHBOURS (j) {
        Pair pair = kept_pair(cx, self, j);
        sum = madd3(sum, sub3(GATHER4(predicted, j).xyz, velocity), pair.slope);
    }
    real3 acceleration = madd3(wall_friction(cx, self.position.xyz, velocity, READ4(wall)), sum,
                               splat(2.0f * PARAMS.viscosity));
    real3 residual = sub3(scale3(acceleration, splat(CONTROL.dt)), READ4(viscous_sum).xyz);
    real3 kept = scale3(READ4(viscous_step).xyz, splat(CONTROL.momentum));
    WRITE4(viscous_step, make4(madd3(kept, residual, CONTROL.gain * freedom(cx)), splat(0.0f)));
}

FUNCTION void pass_viscous_update(Context cx) {
    real3 change = READ4(viscous_step).xyz;
    real4 motion = READ4(velocity);
    WRITE4(predicted, make4(add3(READ4(predicted).xyz, change), splat(0.0f)));
    WRITE4(viscous_sum, make4(add3(READ4(viscous_sum).xyz, change), splat(0.0f)));
    WRITE4(velocity, make4(add3(motion.xyz, change), motion.w));
}

#endif
