/* The accurate scheme's pressure solve. It iterates on the same two operators as its explicit step:
 * `predict_stress` gives the velocity under the guessed pressure, and `correct_stress` moves the
 * guess by the compression that this velocity would cause. */
#ifndef SPUME_PHYSICS_PROJECTION_H
#define SPUME_PHYSICS_PROJECTION_H

#include "physics/pressure.h"
#include "physics/stress.h"

FUNCTION Tensor read_correction(Context cx) {
    return make_tensor(READ4(correction).xyz, READ4(correction_shear).xyz);
}

/* The diagonal says how much a particle's own pressure lowers its density. A free body gives way to
 * all the particles around it at once, which adds to it. */
FUNCTION real diagonal_of(Context cx, Self self, Survey survey, Tensor correction) {
    real3 lean = times(correction, survey.lean);
    real gain =
        (dot3(correction.along, correction.along) +
         2.0f * dot3(correction.shear, correction.shear) - AS_FLOAT(3 - PARAMS.dimensions)) /
        AS_FLOAT(PARAMS.dimensions);
    real diagonal =
        greater(dot3(lean, lean) + gain * survey.squares, splat(PARAMS.lattice_diagonal));
    if (!self.is_by_solid)
        return diagonal;
    FOR_NEAREST_BODIES (body) {
        float yield = COLLIDER(body).spin.w / (PARAMS.pressure_spectrum * PARAMS.spacing);
        diagonal +=
            choose(is_nearest_body(cx, body), yield * length3(survey.solid_area), splat(0.0f));
    }
    return diagonal;
}

FUNCTION void pass_prepare_solve(Context cx) {
    Self self = read_self(cx);
    Survey survey = survey_around(cx, self, true);
    real density = HAS(OPTION_CONTINUITY) ? READ1(density) : survey.fill;
    Tensor correction = correction_of(cx, self, survey, density);
    WRITE1(density, anchor_density(cx, self, survey, density));
    WRITE4(correction, make4(correction.along, growth_of(cx, survey, correction)));
    WRITE4(correction_shear, make4(correction.shear, diagonal_of(cx, self, survey, correction)));
    write_stress(cx, scale_tensor(survey.damping, splat(-0.5f * PARAMS.relief)), READ1(pressure));
}

FUNCTION void write_pressure_stress(Context cx, real pressure) {
    write_stress(cx, scale_tensor(read_correction(cx), pressure), pressure);
}

/* The last step's, for the viscosity solve. */
FUNCTION void pass_recall_stress(Context cx) {
    write_pressure_stress(cx, READ1(pressure));
}

FUNCTION void pass_begin_stress(Context cx) {
    WRITE1(guess, READ1(pressure));
    WRITE1(guess_step, splat(0.0f));
    pass_recall_stress(cx);
}

/* The speed at which the nearest solid will advance on a particle. With a time `ahead`, a free one
 * has been pushed by the guessed pressure for so long. */
FUNCTION real solid_advance(Context cx, Self self, float ahead) {
    real advance = splat(0.0f);
    if (!self.is_by_solid || BOUNDARY.moving == 0)
        return advance;
    FOR_NEAREST_BODIES (body) {
        real3 velocity = body_velocity(cx, body, self.position.xyz);
        if (ahead > 0.0f) {
            velocity = madd3(velocity, body_response(cx, body, self.position.xyz), splat(ahead));
            velocity =
                madd3(velocity, splat3(COLLIDER(body).acceleration), splat(CONTROL.unkicked));
        }
        advance = choose(is_nearest_body(cx, body), dot3(velocity, self.contact.xyz), advance);
    }
    /* It fades where the particle has no image any more, so that lanes may be skipped there. */
    return advance * saturate(4.0f * (PARAMS.radius - self.contact.w) / PARAMS.spacing);
}

FUNCTION void pass_predict_stress(Context cx) {
    Self self = read_self(cx);
    real3 change = madd3(scale3(stress_acceleration(cx, self, true), splat(CONTROL.solve_dt)),
                         self.gravity, splat(CONTROL.unkicked));
    WRITE4(predicted, make4(madd3(READ4(velocity).xyz, change, freedom(cx)),
                            solid_advance(cx, self, CONTROL.solve_dt)));
}

/* Of density, under the predicted motion. */
FUNCTION real predicted_rate(Context cx) {
    Self self = read_self(cx);
    real4 own = READ4(predicted);
    Tensor squeeze = isotropic(splat(0.0f));
    FOR_NEIGHBOURS (j) {
        Pair pair = kept_pair(cx, self, j);
        squeeze = add_folded(squeeze, sub3(GATHER4(predicted, j).xyz, own.xyz),
                             scale3(pair.offset, pair.slope));
    }
    real rate = contract(read_correction(cx), squeeze) + READ4(correction).w;

    int walls = walls_near(cx, self);
    for (int subset = walls; subset != 0; subset = next_subset(subset, walls)) {
        Mirror mirror = mirror_of(cx, self, subset, own.xyz);
        if (!mirror.is_in_reach)
            continue;
        FOR_MIRRORED (j, mirror.has_planes) {
            Image image = image_of(cx, self, mirror, j);
            if (!image.is_in_reach)
                continue;
            rate +=
                image.pair.slope * image_closing(self, mirror, image, own, GATHER4(predicted, j));
        }
    }
    return rate;
}

FUNCTION void pass_correct_stress(Context cx) {
    correct_guess(cx, READ1(density) + CONTROL.solve_dt * predicted_rate(cx),
                  READ4(correction_shear).w);
    write_pressure_stress(cx, READ1(guess));
}

FUNCTION void pass_apply_stress(Context cx) {
    real3 acceleration = stress_acceleration(cx, read_self(cx), true);
    real4 motion = READ4(velocity);
    WRITE4(velocity, make4(madd3(motion.xyz, acceleration, CONTROL.dt * freedom(cx)), motion.w));
    WRITE1(pressure, READ1(guess));
}

/* Once the bodies have taken their push, and met each other. */
FUNCTION void pass_final_motion(Context cx) {
    WRITE4(predicted, make4(READ4(velocity).xyz, solid_advance(cx, read_self(cx), 0.0f)));
}

/* The density moves as the solve saw it move. Found after the drift, it would be a step late, and
 * the solve would chase its own error. */
FUNCTION void pass_carry_density(Context cx) {
    WRITE1(density, READ1(density) + CONTROL.dt * predicted_rate(cx));
}

#endif
