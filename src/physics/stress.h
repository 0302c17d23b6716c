/* The accurate scheme's two passes over the neighbours: one finds each particle's density and
 * stress, and the other the force of those stresses. docs/method.md has the equations. */
#ifndef SPUME_PHYSICS_STRESS_H
#define SPUME_PHYSICS_STRESS_H

#include "physics/density.h"
#include "physics/images.h"

/* Sums over the neighbours and their images. With F the slope and r the offset: */
STRUCT(Survey) {
    real fill;        /* the summed density */
    real3 lean;       /* F r, which is zero where the neighbours lie evenly */
    Tensor moment;    /* F r r, which is the identity on the lattice */
    Tensor squeeze;   /* F (v_j - v_i) r, folded, without the images */
    Tensor damping;   /* the stress that artificial viscosity amounts to, twice */
    real3 repulsion;  /* its acceleration */
    real3 lag;        /* F (v_j - v_i), without the images */
    real wall_rate;   /* of density, from the images */
    real growth;      /* the same, from neighbours that a nozzle extrudes */
    real wall_growth; /* and from their images */
    real unevenness;  /* F times what the density differs by from hydrostatic */
    real squares;     /* F^2 r^2 */
    real crowding;
    real3 solid_area; /* the push of a unit of pressure from the solids */
};

/* What is left to sum of a pair once its distance is known. */
STRUCT(Bond) {
    real3 offset;
    real slope;
    real damping; /* see pair_damping(); at first for a unit of closing */
};

FUNCTION Bond bond_of(Context cx, Pair pair, real closing) {
    Bond bond;
    bond.offset = pair.offset;
    bond.slope = pair.slope;
    bond.damping = pair_damping(cx, pair, closing);
    return bond;
}

FUNCTION Survey add_size(Survey survey, Pair pair) {
    survey.fill += pair.weight;
    survey.squares += pair.slope * pair.slope * pair.distance2;
    return survey;
}

FUNCTION Survey add_shape(Survey survey, Bond bond) {
    survey.lean = madd3(survey.lean, bond.offset, bond.slope);
    survey.moment = add_outer(survey.moment, bond.offset, bond.slope);
    return survey;
}

FUNCTION Survey add_damping(Survey survey, Bond bond) {
    survey.repulsion = madd3(survey.repulsion, bond.offset, bond.damping);
    survey.damping = add_outer(survey.damping, bond.offset, bond.damping);
    return survey;
}

/* A thick liquid that is stretched keeps its lattice, whose rows part into slits. So its particles
 * diffuse away from crowding as fast as it is strained, but not through the surface. */
FUNCTION real3 shift_of(Context cx, Survey survey) {
    real strain = root(dot3(survey.squeeze.along, survey.squeeze.along) +
                       0.5f * dot3(survey.squeeze.shear, survey.squeeze.shear));
    real pace = lesser(PARAMS.strain_shifting * strain, splat(0.2f / PARAMS.max_step));
    return scale3(survey.lean, PARAMS.spacing * PARAMS.spacing * pace *
                                   saturate(10.0f * (survey.fill - 0.88f)) * freedom(cx));
}

FUNCTION Survey survey_around(Context cx, Self self, bool keeps_pairs) {
    Survey survey;
    survey.fill = survey.wall_rate = survey.growth = survey.wall_growth = splat(0.0f);
    survey.unevenness = survey.squares = survey.crowding = splat(0.0f);
    survey.lean = survey.repulsion = survey.lag = survey.solid_area = zero3();
    survey.moment = survey.squeeze = survey.damping = isotropic(splat(0.0f));
    real4 own = READ4(velocity);
    FOR_NEIGHBOURS (j) {
        Pair whole_pair = pair_between(cx, self.position, GATHER4(position, j));
        Pair pair = share_of(cx, self, j, whole_pair.offset, whole_pair);
        if (keeps_pairs) {
            KEEP_PAIR(pair, j);
        }
        survey = add_size(survey, pair);
        if (HAS(OPTION_NOZZLES))
            survey.growth += whole_pair.weight * growth_rate(cx, GATHER4(nozzle, j));
        if (HAS(OPTION_ADAPTIVE))
            survey.crowding += pair_crowding(cx, pair);
        Bond bond = bond_of(cx, pair, splat(1.0f));

        NEXT_SWEEP(j, bond);
        real4 other = GATHER4(velocity, j);
        real3 relative = sub3(other.xyz, own.xyz);
        survey.lag = madd3(survey.lag, relative, bond.slope);
        survey.squeeze = add_folded(survey.squeeze, scale3(relative, bond.slope), bond.offset);
        survey.unevenness += bond.slope * (other.w - own.w);
        bond.damping *= dot3(relative, bond.offset);

        NEXT_SWEEP(j, bond);
        survey = add_damping(survey, bond);

        NEXT_SWEEP(j, bond);
        survey = add_shape(survey, bond);
    }
    survey.unevenness += dot3(self.gravity, survey.lean) / PARAMS.stiffness;

    own = own_motion(cx, self, true);
    int walls = walls_near(cx, self);
    for (int subset = walls; subset != 0; subset = next_subset(subset, walls)) {
        Mirror mirror = mirror_of(cx, self, subset, own.xyz);
        if (!mirror.is_in_reach)
            continue;
        FOR_MIRRORED (j, mirror.has_planes) {
            Image image = image_of(cx, self, mirror, j);
            if (!image.is_in_reach)
                continue;
            real closing = image_closing(self, mirror, image, own, neighbour_motion(cx, mirror, j));
            Bond bond = bond_of(cx, image.pair, closing);
            survey = add_damping(add_shape(add_size(survey, image.pair), bond), bond);
            survey.wall_rate += image.pair.slope * closing;
            if (HAS(OPTION_NOZZLES))
                survey.wall_growth +=
                    base_pair(cx, image.pair.offset, image.pair.distance2).weight *
                    growth_rate(cx, GATHER4(nozzle, j));
            if (HAS(OPTION_ADAPTIVE)) /* at half, so that corners keep their radius and films do not
                                       */
                survey.crowding += 0.5f * pair_crowding(cx, image.pair);
            if (mirror.has_solids)
                survey.solid_area = madd3(survey.solid_area, self.contact.xyz,
                                          4.0f * image.pair.slope * image.other_contact.w);
        }
    }
    if (HAS(OPTION_ADAPTIVE))
        WRITE1(crowding, survey.crowding / PARAMS.lattice_crowding);
    /* The viscous forces are found here, so that the second pass needs no velocities. */
    float viscosity = HAS(OPTION_IMPLICIT_VISCOSITY) ? 0.0f : 2.0f * PARAMS.viscosity;
    WRITE4(acceleration, make4(madd3(survey.repulsion, survey.lag, splat(viscosity)), splat(0.0f)));
    if (HAS(OPTION_THICK))
        WRITE4(shift, make4(shift_of(cx, survey), splat(0.0f)));
    return survey;
}

/* Under pressure, a sheared lattice pushes with P M, whose shear would hold the liquid like a
 * paste. B cancels it: it is the inverse of a full M, and the identity for an empty one. It fades
 * out beside a solid, where images are not exact, and at a surface that has tension, whose force
 * is made to balance the plain gradient. */
FUNCTION Tensor correction_of(Context cx, Self self, Survey survey, real density) {
    real packing = greater(greater(density, survey.fill - 0.05f), splat(1.0f));
    Tensor moment = scale_tensor(survey.moment, 1.0f / packing);
    Tensor identity = isotropic(splat(1.0f));
    Tensor square = madd_tensor(tensor_product(moment, moment), identity, splat(0.05f));
    Tensor inverse_square = tensor_inverse(square);
    Tensor wanted = madd_tensor(moment, identity, splat(0.05f));
    Tensor full = tensor_product(inverse_square, wanted);
    /* In a sheet the inverse has lost three digits, which a step of refinement wins back. */
    Tensor lack = madd_tensor(wanted, tensor_product(square, full), splat(-1.0f));
    full = madd_tensor(full, tensor_product(inverse_square, lack), splat(1.0f));
    real share = saturate(self.contact.w / PARAMS.spacing - 0.7f);
    if (HAS(OPTION_TENSION))
        share *= saturate(1.0f - 4.0f * PARAMS.radius * length3(survey.lean));
    return madd_tensor(isotropic(1.0f - share), full, share);
}

/* Of density, from the liquid's motion. */
FUNCTION real flow_rate(Survey survey, Tensor correction) {
    return contract(correction, survey.squeeze) + survey.wall_rate;
}

/* And from nozzles. Beside a wall, at least as much counts as makes up for what leaves the wall. */
FUNCTION real growth_of(Context cx, Survey survey, Tensor correction) {
    if (!HAS(OPTION_NOZZLES))
        return splat(0.0f);
    real growth = survey.growth + survey.wall_growth;
    real lack = lesser(-flow_rate(survey, correction), 4.0f * survey.wall_growth);
    return greater(growth * confinement(survey.fill), lesser(growth, lack));
}

/* An integrated density drifts, and the liquid's volume with it, so it is drawn back to a band
 * around the summed one. The band opens upwards where a surface hides part of that sum. */
FUNCTION real anchor_density(Context cx, Self self, Survey survey, real density) {
    if (!HAS(OPTION_CONTINUITY))
        return greater(survey.fill, splat(0.5f));
    real hidden = length3(survey.lean) * self.position.w / 2.3f;
    real held = lesser(greater(density, survey.fill - 0.005f), survey.fill + hidden + 0.005f);
    density += fminf(CONTROL.dt * PARAMS.anchor_rate, 1.0f) * (held - density);
    if (HAS(OPTION_TENSION))
        density = bounded_density(cx, density, survey.fill, survey.lean);
    return greater(density, splat(0.5f));
}

FUNCTION void write_stress(Context cx, Tensor stress, real pressure) {
    WRITE4(stress, make4(stress.along, pressure));
    WRITE4(stress_shear, make4(stress.shear, splat(0.0f)));
}

/* The stress has minus the artificial viscosity's own, which cancels it in linear flow. So it damps
 * noise, and leaves waves and shear alone. */
FUNCTION void pass_stress(Context cx) {
    Self self = read_self(cx);
    Survey survey = survey_around(cx, self, false);
    real density = HAS(OPTION_CONTINUITY) ? READ1(density) : survey.fill;
    Tensor correction = correction_of(cx, self, survey, density);
    real rate = flow_rate(survey, correction) + growth_of(cx, survey, correction);
    density += CONTROL.dt * (rate + 2.0f * PARAMS.diffusion * survey.unevenness);
    density = anchor_density(cx, self, survey, density);
    real pressure = greater(PARAMS.stiffness * (density - PARAMS.rest) + PARAMS.bulk_damping * rate,
                            splat(PARAMS.min_pressure));
    real push = pressure / (density * density);
    WRITE1(density, density);
    WRITE1(pressure, pressure);
    write_stress(
        cx,
        madd_tensor(scale_tensor(correction, push), survey.damping, splat(-0.5f * PARAMS.relief)),
        push);
}

/* From the neighbours' `stress` fields. */
FUNCTION real3 stress_between_particles(Context cx, Self self, bool has_kept_pairs) {
    real3 lean = zero3();
    real3 sum = zero3();
    FOR_NEIGHBOURS (j) {
        Pair pair;
        if (has_kept_pairs)
            pair = kept_pair(cx, self, j);
        else
            pair = neighbour_pair(cx, self, j);
        Tensor other = make_tensor(GATHER4(stress, j).xyz, GATHER4(stress_shear, j).xyz);
        if (has_kept_pairs) {
            real3 gradient = scale3(pair.offset, pair.slope);
            lean = add3(lean, gradient);
            sum = add_times(sum, other, gradient);
        } else { /* the slope comes late, so it is used last */
            lean = madd3(lean, pair.offset, pair.slope);
            sum = madd3(sum, times(other, pair.offset), pair.slope);
        }
    }
    return add_times(sum, make_tensor(READ4(stress).xyz, READ4(stress_shear).xyz), lean);
}

/* The same, and the pressure of the images. */
FUNCTION real3 stress_acceleration(Context cx, Self self, bool has_kept_pairs) {
    real3 sum = stress_between_particles(cx, self, has_kept_pairs);
    real pressure = READ4(stress).w;
    int walls = walls_near(cx, self);
    for (int subset = walls; subset != 0; subset = next_subset(subset, walls)) {
        Mirror mirror = mirror_of(cx, self, subset, zero3());
        if (!mirror.is_in_reach)
            continue;
        FOR_MIRRORED (j, mirror.has_planes) {
            Image image = image_of(cx, self, mirror, j);
            if (image.is_in_reach)
                sum = madd3(sum, image.pair.offset, image_push(cx, self, image, j, pressure));
        }
    }
    return sum;
}

/* Where pressure is solved for, the stress has none yet. */
FUNCTION void pass_stress_forces(Context cx) {
    Self self = read_self(cx);
    real3 sum;
    if (HAS(OPTION_INCOMPRESSIBLE))
        sum = stress_between_particles(cx, self, true);
    else
        sum = stress_acceleration(cx, self, false);
    sum = add3(sum, READ4(acceleration).xyz);
    sum = add3(sum, body_force(cx, self.position.xyz, READ4(velocity).xyz));
    if (HAS(OPTION_NO_SLIP) && !HAS(OPTION_IMPLICIT_VISCOSITY))
        sum = add3(sum, wall_friction(cx, self.position.xyz, READ4(velocity).xyz, READ4(wall)));
    WRITE4(acceleration, make4(scale3(sum, freedom(cx)), splat(0.0f)));
}

#endif
