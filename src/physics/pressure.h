/* The pressure solves of PCISPH and DFSPH. `predict` gives the velocity under the guessed pressure,
 * and a `correct` pass moves the guess by the compression that this velocity would cause. */
#ifndef SPUME_PHYSICS_PRESSURE_H
#define SPUME_PHYSICS_PRESSURE_H

#include "physics/pairs.h"
#include "physics/walls.h"

/* A solve that stops at its tolerance leaves the longest waves unconverged, and the last pressure
 * lags behind their motion. Starting from half of it leaves them undamped; from more, they grow. */
FUNCTION void pass_begin_density(Context cx) {
    WRITE1(guess, 0.4f * READ1(pressure));
    WRITE1(guess_step, splat(0.0f));
}

FUNCTION void pass_begin_divergence(Context cx) {
    WRITE1(guess, splat(0.0f));
    WRITE1(guess_step, splat(0.0f));
    WRITE4(predicted, make4(READ4(velocity).xyz, splat(0.0f)));
}

FUNCTION real4 velocity_under_guess(Context cx, float dt) {
    real4 self = READ4(position);
    real guess = READ1(guess);
    real3 sum = scale3(READ4(wall).xyz, -guess);
    FOR_NEIGHBOURS (j) {
        Pair pair = kept_plain_pair(cx, self, j);
        sum = madd3(sum, pair.offset, (guess + GATHER1(guess, j)) * pair.slope);
    }
    return make4(madd3(READ4(velocity).xyz, sum, dt * freedom(cx)), splat(0.0f));
}

FUNCTION void pass_predict(Context cx) {
    real3 velocity = velocity_under_guess(cx, CONTROL.solve_dt).xyz;
    velocity = madd3(velocity, gravity_at(cx, READ4(position).xyz), CONTROL.unkicked * freedom(cx));
    WRITE4(predicted, make4(velocity, splat(0.0f)));
}

FUNCTION void pass_apply_density(Context cx) {
    WRITE4(velocity, velocity_under_guess(cx, CONTROL.dt));
    WRITE1(pressure, READ1(guess));
}

FUNCTION void pass_apply_divergence(Context cx) {
    WRITE4(velocity, velocity_under_guess(cx, CONTROL.dt));
    WRITE1(pressure, READ1(pressure) + READ1(guess));
}

/* The acceleration of a point of a body, under the guessed pressure. */
FUNCTION real3 body_response(Context cx, int body, real3 position) {
    real3 torque = splat3(LOAD(LOAD_AT(body, LOAD_PRESSURE) + 1));
    real3 turn = make3(dot3(splat3(COLLIDER(body).turn_x), torque),
                       dot3(splat3(COLLIDER(body).turn_y), torque),
                       dot3(splat3(COLLIDER(body).turn_z), torque));
    Float4 slide = COLLIDER(body).slide;
    real3 force = splat3(LOAD(LOAD_AT(body, LOAD_PRESSURE)));
    force = madd3(scale3(force, splat(slide.w)), splat3(slide), dot3(force, splat3(slide)));
    return madd3(cross3(turn, arm_of(cx, body, position)), force, splat(COLLIDER(body).velocity.w));
}

/* Free bodies are part of the solve: each moves as the guessed pressure on it would make it. */
FUNCTION real predicted_wall_rate(Context cx, real3 position, real3 velocity, real4 term) {
    real rate = wall_density_rate(cx, position, velocity, term);
    if (BOUNDARY.moving == 0)
        return rate;
    FOR_SOLIDS_NEAR (near, position, splat(PARAMS.wall_reach)) {
        if (COLLIDER(near.body).velocity.w == 0.0f)
            continue;
        Touch touch = wall_touch(cx, near.wall, position);
        if (touch.is_near)
            rate -= CONTROL.solve_dt * (1.0f - term.w) *
                    dot3(touch.share, body_response(cx, near.body, position));
    }
    return rate;
}

/* Pressure has a floor, since a liquid's surface must not pull. What a nozzle holds cannot give
 * way, so the solve does not wait for it. */
FUNCTION void correct_guess(Context cx, real predicted_density, real diagonal) {
    real compression = predicted_density - 1.0f;
    real guess = READ1(guess);
    float compliance = HAS(OPTION_ACCURATE) ? 1.0f / CONTROL.stiffness : 0.0f;
    real jacobi =
        (compression - compliance * guess) /
        (CONTROL.solve_dt * CONTROL.solve_dt * diagonal + compliance / PARAMS.pressure_spectrum);
    real change = greater(CONTROL.momentum * READ1(guess_step) + CONTROL.gain * jacobi,
                          PARAMS.min_pressure - guess);
    if (!HAS(OPTION_ACCURATE))
        change *= freedom(cx);
    WRITE1(guess, guess + change);
    WRITE1(guess_step, change);
    TOTALS(splat(0.0f), splat(0.0f), freedom(cx) * positive(compression), splat(0.0f));
}

/* What the step adds to the density, to first order. */
FUNCTION real density_change(Context cx) {
    real4 self = READ4(position);
    real3 velocity = READ4(predicted).xyz;
    real rate = splat(0.0f);
    FOR_NEIGHBOURS (j) {
        Pair pair = kept_plain_pair(cx, self, j);
        rate += pair.slope * dot3(sub3(GATHER4(predicted, j).xyz, velocity), pair.offset);
        if (HAS(OPTION_NOZZLES))
            rate += growth_from(cx, self, j);
    }
    return CONTROL.solve_dt * (rate + predicted_wall_rate(cx, self.xyz, velocity, READ4(wall)));
}

FUNCTION void pass_correct_density(Context cx) {
    correct_guess(cx, READ1(density) + density_change(cx), READ1(diagonal));
}

/* Liquid may close up until it has the rest density, and no further. */
FUNCTION void pass_correct_divergence(Context cx) {
    correct_guess(cx, lesser(READ1(density), splat(1.0f)) + density_change(cx), READ1(diagonal));
}

/* PCISPH sums the density anew at the predicted positions. Past a tenth of a spacing, a pair's move
 * counts linearly: an early guess can take particles through each other, where more pressure would
 * mean more density, and the solve would run away. */
FUNCTION void pass_correct_predicted(Context cx) {
    float reach = 0.1f * PARAMS.spacing;
    real4 self = READ4(position);
    real3 velocity = READ4(predicted).xyz;
    real density = splat(0.0f);
    FOR_NEIGHBOURS (j) {
        real4 other = GATHER4(position, j);
        real3 relative = sub3(GATHER4(predicted, j).xyz, velocity);
        Pair now = kept_plain_pair(cx, self, j);
        real summed =
            splat(reach) / greater(splat(reach / CONTROL.solve_dt), root(dot3(relative, relative)));
        real3 offset = madd3(sub3(zero3(), now.offset), relative, summed);
        Pair moved = pair_between(cx, make4(zero3(), self.w), make4(offset, other.w));
        real weight = grown_part(cx, j, moved).weight;
        weight += (CONTROL.solve_dt - summed) * now.slope * dot3(relative, now.offset);
        /* Only those that are neighbours now count, whatever else a backend's list holds. */
        density += choose(below(splat(0.0f), now.slope), weight, splat(0.0f));
        if (HAS(OPTION_NOZZLES))
            density += CONTROL.solve_dt * growth_from(cx, self, j);
    }
    real4 walls = READ4(wall);
    real wall_change = CONTROL.solve_dt * predicted_wall_rate(cx, self.xyz, velocity, walls);
    correct_guess(cx, density + walls.w + wall_change, READ1(diagonal));
}

#endif
