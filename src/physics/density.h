/* Density, by summation or by the continuity equation, and what follows from it. */
#ifndef SPUME_PHYSICS_DENSITY_H
#define SPUME_PHYSICS_DENSITY_H

#include "physics/pairs.h"
#include "physics/walls.h"

/* What a nozzle holds is a moving wall to the rest, with no pressure of its own. */
FUNCTION real unless_held(Context cx, real density) {
    if (!HAS(OPTION_NOZZLES))
        return density;
    return choose(below(splat(0.0f), freedom(cx)), density, splat(PARAMS.rest));
}

/* p = c^2 (rho - rho0) */
FUNCTION void write_state(Context cx, real density) {
    density = unless_held(cx, density);
    real pressure = greater(PARAMS.stiffness * (density - PARAMS.rest), splat(PARAMS.min_pressure));
    WRITE1(density, density);
    WRITE1(pressure, pressure);
    WRITE_W(velocity, pressure / (density * density));
}

/* A count with a soft edge. It is always at the base radius, so that a radius does not feed back on
 * itself. */
FUNCTION real pair_crowding(Context cx, Pair pair) {
    return saturate(2.5f - pair.distance2 * (2.5f / (PARAMS.radius * PARAMS.radius)));
}

FUNCTION void write_walls(Context cx, real4 walls, real crowding) {
    WRITE4(wall, walls);
    if (HAS(OPTION_ADAPTIVE))
        WRITE1(crowding, crowding / PARAMS.lattice_crowding);
}

FUNCTION void pass_density(Context cx) {
    real4 self = READ4(position);
    real density = splat(0.0f);
    real crowding = splat(0.0f);
    FOR_NEIGHBOURS (j) {
        Pair pair = plain_pair(cx, self, j);
        density += pair.weight;
        crowding += pair_crowding(cx, pair);
    }
    real4 walls = wall_term(cx, self.xyz);
    write_walls(cx, walls, crowding);
    write_state(cx, density + walls.w);
}

/* The diagonal says how much a particle's own pressure lowers its density (Bender and Koschier
 * 2015, eq. 8). A free body gives way to all the particles around it at once, which adds to it. */
FUNCTION void pass_density_diagonal(Context cx) {
    real4 self = READ4(position);
    real density = splat(0.0f);
    real crowding = splat(0.0f);
    real squares = splat(0.0f);
    real3 gradient = zero3();
    FOR_NEIGHBOURS (j) {
        Pair pair = plain_pair(cx, self, j);
        density += pair.weight;
        crowding += pair_crowding(cx, pair);
        KEEP_PAIR(pair, j);
        squares += pair.slope * pair.slope * pair.distance2;
        gradient = madd3(gradient, pair.offset, -pair.slope);
    }
    real4 walls = wall_term(cx, self.xyz);
    gradient = add3(gradient, walls.xyz);
    real diagonal = greater(dot3(gradient, gradient) + squares, splat(PARAMS.lattice_diagonal));
    FOR_SOLIDS_NEAR (near, self.xyz, splat(PARAMS.wall_reach)) {
        if (COLLIDER(near.body).spin.w > 0.0f) {
            Touch touch = wall_touch(cx, near.wall, self.xyz);
            real3 part = scale3(touch.share, 1.0f - walls.w);
            diagonal += COLLIDER(near.body).spin.w / PARAMS.pressure_spectrum * dot3(part, part);
        }
    }
    write_walls(cx, walls, crowding);
    WRITE1(density, unless_held(cx, density + walls.w));
    WRITE1(diagonal, diagonal);
}

/* Delta-SPH diffusion acts on what the density differs by from hydrostatic (Fourtakas et al.
 * 2019), so that it leaves still water still. */
FUNCTION void pass_density_rate(Context cx) {
    real4 self = READ4(position);
    real3 velocity = READ4(velocity).xyz;
    real density = READ1(density);
    real3 hydrostatic = scale3(gravity_at(cx, self.xyz), splat(1.0f / PARAMS.stiffness));
    real rate = splat(0.0f);
    real growth = splat(0.0f);
    real fill = splat(0.0f);
    FOR_NEIGHBOURS (j) {
        Pair pair = plain_pair(cx, self, j);
        real closing = dot3(sub3(GATHER4(velocity, j).xyz, velocity), pair.offset);
        real excess = GATHER1(density, j) - density + dot3(hydrostatic, pair.offset);
        rate += pair.slope * (closing + 2.0f * PARAMS.diffusion * excess);
        fill += pair.weight;
        if (HAS(OPTION_NOZZLES))
            growth += growth_from(cx, self, j);
    }
    real4 walls = wall_term(cx, self.xyz);
    if (HAS(OPTION_NOZZLES))
        rate += growth * confinement(fill + walls.w);
    rate += wall_density_rate(cx, self.xyz, velocity, walls);
    WRITE4(wall, walls);
    WRITE1(next_density, greater(density + CONTROL.dt * rate, splat(0.5f)));
}

/* Surface tension shifts particles unseen by the continuity equation, so that density is kept near
 * the summed one. A surface hides up to h |grad c| / 4 of that sum. A particle that strays further
 * out is left with the lowest pressure, which pulls it back. */
FUNCTION real bounded_density(Context cx, real density, real sum, real3 gradient) {
    real hidden = 0.25f * PARAMS.radius * length3(gradient);
    density = lesser(greater(density, sum - 0.05f), sum + hidden + 0.05f);
    return greater(density, splat(PARAMS.rest + PARAMS.min_pressure / PARAMS.stiffness));
}

FUNCTION void pass_state_equation(Context cx) {
    write_state(cx, READ1(next_density));
}

/* At a flat surface or wall the crowding is about 0.7, so only sheets and spray get a wider radius.
 * The square root keeps a sheet's number of neighbours. */
FUNCTION void pass_adapt_radius(Context cx) {
    real radius = READ4(position).w;
    real wanted = PARAMS.radius * root(0.6f / lesser(READ1(crowding), splat(0.6f)));
    wanted = lesser(wanted, splat(PARAMS.max_radius));
    float pace = CONTROL.dt * PARAMS.adapt_rate;
    radius += (wanted - radius) * (pace / (1.0f + pace));
    /* Snapping the last of the way lets the particle search one ring of cells again. */
    radius = greater(radius - 0.01f * pace * PARAMS.radius, splat(PARAMS.radius));
    WRITE_W(position, radius);
    TOTALS(radius, splat(0.0f), radius, splat(0.0f));
}

#endif
