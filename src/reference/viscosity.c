#include "reference/kernel.h"

void reference_begin_viscosity(Reference *r, size_t i) {
    Vec velocity = VECTOR(velocity, i);
    if (uses(r, OPTION_ACCURATE_SOLVE))
        velocity =
            vec_add_scaled(velocity, stress_acceleration(r, i), is_held(r, i) ? 0 : r->control.dt);
    else if (uses(r, OPTION_INCOMPRESSIBLE))
        velocity = vec_add_scaled(velocity, pressure_acceleration(r, i, &SCALAR(pressure, 0)),
                                  is_held(r, i) ? 0 : r->control.dt);
    SET_VECTOR(predicted, i, velocity);
    FOURTH(predicted, i) = 0;
    SET_VECTOR(viscous_sum, i, vec(0, 0, 0));
    SET_VECTOR(viscous_step, i, vec(0, 0, 0));
}

void reference_viscous_residual(Reference *r, size_t i) {
    const Control *control = &r->control;
    Vec wanted = vec_scale(viscous_acceleration(r, i, FIELD_predicted), control->dt);
    Vec residual = vec_sub(wanted, VECTOR(viscous_sum, i));
    SET_VECTOR(viscous_step, i,
               vec_add(vec_scale(VECTOR(viscous_step, i), control->momentum),
                       vec_scale(residual, is_held(r, i) ? 0 : control->gain)));
}

void reference_viscous_update(Reference *r, size_t i) {
    Vec change = VECTOR(viscous_step, i);
    SET_VECTOR(predicted, i, vec_add(VECTOR(predicted, i), change));
    FOURTH(predicted, i) = 0;
    SET_VECTOR(viscous_sum, i, vec_add(VECTOR(viscous_sum, i), change));
    SET_VECTOR(velocity, i, vec_add(VECTOR(velocity, i), change));
}
