/* The liquid's load on the bodies in the accurate scheme: the opposite of what their images do to
 * each particle. */
#ifndef SPUME_PHYSICS_IMAGE_LOADS_H
#define SPUME_PHYSICS_IMAGE_LOADS_H

#include "physics/images.h"
#include "physics/stops.h"

FUNCTION bool is_by_free_body(Context cx, Self self) {
    if (!self.is_by_solid)
        return false;
    FOR_NEAREST_BODIES (body)
        if (COLLIDER(body).velocity.w > 0.0f)
            return true;
    return false;
}

FUNCTION real own_volume(Context cx) {
    if (!HAS(OPTION_NOZZLES))
        return splat(1.0f);
    return volume_share(READ4(nozzle));
}

/* The part of an image's offset whose push the solids take; the rest is the tank's. */
FUNCTION real3 solid_offset(Self self, Image image) {
    return madd3(image.direct, self.contact.xyz, 2.0f * image.other_contact.w);
}

FUNCTION void add_to_nearest_body(Context cx, Self self, real3 force, bool free_only) {
    if (!self.is_by_solid)
        return;
    FOR_NEAREST_BODIES (body)
        if (!free_only || COLLIDER(body).velocity.w > 0.0f)
            add_load_at(cx, body, self.position.xyz,
                        choose3(is_nearest_body(cx, body), force, zero3()));
}

FUNCTION void add_image_loads(Context cx, bool with_pressure, bool with_damping, bool free_only) {
    Self self = read_self(cx);
    bool with_tank = !free_only && BOUNDARY.weighs_tank != 0;
    if (free_only ? !is_by_free_body(cx, self) : !with_tank && !self.is_by_solid)
        return;
    real4 own = own_motion(cx, self, with_damping);
    real pressure = with_pressure ? READ4(stress).w : splat(0.0f);
    real3 on_walls = zero3();
    real3 on_solid = zero3();
    int walls = walls_near(cx, self);
    for (int subset = walls; subset != 0; subset = next_subset(subset, walls)) {
        Mirror mirror = mirror_of(cx, self, subset, own.xyz);
        if (!mirror.is_in_reach || !(with_tank || mirror.has_solids))
            continue;
        FOR_MIRRORED (j, mirror.has_planes) {
            Image image = image_of(cx, self, mirror, j);
            if (!image.is_in_reach)
                continue;
            real push = with_pressure ? image_push(cx, self, image, j, pressure) : splat(0.0f);
            if (with_damping) {
                real4 other = neighbour_motion(cx, mirror, j);
                push +=
                    pair_damping(cx, image.pair, image_closing(self, mirror, image, own, other));
            }
            on_walls = madd3(on_walls, image.pair.offset, -push);
            if (mirror.has_solids)
                on_solid = madd3(on_solid, solid_offset(self, image), -push);
        }
    }
    real volume = own_volume(cx);
    if (walls != 0 && with_tank)
        add_load_at(cx, 0, self.position.xyz, scale3(sub3(on_walls, on_solid), volume));
    add_to_nearest_body(cx, self, scale3(on_solid, volume), free_only);
}

FUNCTION void pass_image_pressure(Context cx) {
    add_image_loads(cx, true, false, true);
}

FUNCTION void pass_image_friction(Context cx) {
    add_image_loads(cx, false, true, true);
    if (HAS(OPTION_NO_SLIP))
        add_loads(cx, splat(0.0f), true, true);
}

/* What the next drift will be stopped by. In a crease, that bears some of the liquid's weight. */
FUNCTION void add_stopping_loads(Context cx) {
    float dt = HAS(OPTION_INCOMPRESSIBLE) ? CONTROL.dt : CONTROL.last_dt;
    real3 velocity = READ4(velocity).xyz;
    if (!HAS(OPTION_INCOMPRESSIBLE))
        velocity = madd3(velocity, READ4(acceleration).xyz, splat(0.5f * dt));
    if (dt > 0.0f)
        stop_at_walls(cx, READ4(position).xyz, velocity, dt, true);
}

FUNCTION void pass_image_loads(Context cx) {
    add_image_loads(cx, true, true, false);
    add_stopping_loads(cx);
    if (HAS(OPTION_NO_SLIP))
        add_loads(cx, splat(0.0f), true, false);
}

/* The next two passes measure how wet each free body is, for coupling/seepage.c. */

/* The area of the nearest solid that a particle covers, over its own volume. */
FUNCTION real covered_area(Context cx, Self self) {
    real area = splat(0.0f);
    int walls = walls_near(cx, self);
    for (int subset = walls; subset >= THE_SOLIDS; subset = next_subset(subset, walls)) {
        Mirror mirror = mirror_of(cx, self, subset, zero3());
        if (!mirror.is_in_reach)
            continue;
        FOR_MIRRORED (j, mirror.has_planes) {
            Image image = image_of(cx, self, mirror, j);
            if (!image.is_in_reach)
                continue;
            area += 4.0f * image.pair.slope * image.other_contact.w;
        }
    }
    return area * own_volume(cx);
}

FUNCTION real gravity_strength(Context cx) {
    return greater(length3(splat3(BOUNDARY.gravity)), splat(1e-12f));
}

/* 1 on a face that is turned up by a quarter, and -1 on one that is turned down as far. */
FUNCTION real upwardness(Context cx, Self self) {
    return -4.0f * dot3(self.contact.xyz, splat3(BOUNDARY.gravity)) / gravity_strength(cx);
}

/* Under this pressure, a particle may be in a pocket that the liquid around cannot reach. */
FUNCTION real slack_pressure(Context cx) {
    return 0.25f * PARAMS.spacing * gravity_strength(cx);
}

/* In place of a force: the wet area, that of the sides, and the sum over the sides of the pressure
 * as it would be at the pivot. The underside counts a little, for a raft that has no wet side.
 * Areas are times a pressure, to suit the tally. */
FUNCTION void pass_body_head(Context cx) {
    Self self = read_self(cx);
    if (!is_by_free_body(cx, self))
        return;
    real area = covered_area(cx, self);
    real up = upwardness(cx, self);
    real sides = area * (1.0f - saturate(up) - 0.95f * saturate(-up)) *
                 saturate(READ1(pressure) / slack_pressure(cx));
    FOR_NEAREST_BODIES (body) {
        if (COLLIDER(body).velocity.w == 0.0f)
            continue;
        real3 arm = arm_of(cx, body, self.position.xyz);
        real head = READ1(pressure) - dot3(splat3(BOUNDARY.gravity), arm);
        real3 sums = make3(area * PARAMS.head_unit, sides * PARAMS.head_unit, sides * head);
        ADD_LOAD(body, choose3(is_nearest_body(cx, body), sums, zero3()), zero3());
    }
}

/* A particle as it would be in still liquid, at its body's head. */
STRUCT(Stillness) {
    real pressure, weight;
};

/* Upward faces count only once the head is over the body's top, since until then they may
 * be the dry inside of a boat. A particle in a pocket gets no more pressure than it has. */
FUNCTION Stillness stillness_of(Context cx, Self self) {
    Stillness still;
    still.pressure = still.weight = splat(0.0f);
    FOR_NEAREST_BODIES (body) {
        if (COLLIDER(body).velocity.w == 0.0f)
            continue;
        Float4 sums = LOAD(LOAD_AT(body, LOAD_HEAD));
        real head = splat(PARAMS.head_unit * sums.z / fmaxf(sums.y, PARAMS.load_unit));
        real cover = head / gravity_strength(cx) - COLLIDER(body).acceleration.w;
        real left_out = saturate(1.0f - cover / PARAMS.spacing) * saturate(upwardness(cx, self));
        real3 arm = arm_of(cx, body, self.position.xyz);
        real pressure = lesser(head + dot3(splat3(BOUNDARY.gravity), arm),
                               1.1f * READ1(pressure) + slack_pressure(cx));
        mask is_nearest = is_nearest_body(cx, body);
        still.pressure = choose(is_nearest, positive(pressure), still.pressure);
        still.weight = choose(is_nearest, own_volume(cx) * (1.0f - left_out), still.weight);
    }
    return still;
}

/* As add_image_loads() would find it, so that the two have the same errors. */
FUNCTION void pass_body_static(Context cx) {
    Self self = read_self(cx);
    if (!is_by_free_body(cx, self))
        return;
    Stillness still = stillness_of(cx, self);
    real3 force = zero3();
    int walls = walls_near(cx, self);
    for (int subset = walls; subset >= THE_SOLIDS; subset = next_subset(subset, walls)) {
        Mirror mirror = mirror_of(cx, self, subset, zero3());
        if (!mirror.is_in_reach)
            continue;
        FOR_MIRRORED (j, mirror.has_planes) {
            Image image = image_of(cx, self, mirror, j);
            if (!image.is_in_reach)
                continue;
            real other =
                positive(still.pressure - dot3(splat3(BOUNDARY.gravity), image.pair.offset));
            force = madd3(force, solid_offset(self, image),
                          -image.pair.slope * (still.pressure + other));
        }
    }
    add_to_nearest_body(cx, self, scale3(force, still.weight), true);
}

#endif
