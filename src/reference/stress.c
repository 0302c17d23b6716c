/* The accurate scheme; the equations are in docs/method.md. */
#include "reference/images.h"

typedef struct Square {
    Vec row[3];
} Square;

static const Square IDENTITY = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};

/* s a + t b */
static Square mixed(double s, Square a, double t, Square b) {
    for (int k = 0; k < 3; k++)
        a.row[k] = vec_add_scaled(vec_scale(a.row[k], s), b.row[k], t);
    return a;
}

static Square outer(Vec v) {
    return (Square){{vec_scale(v, v.x), vec_scale(v, v.y), vec_scale(v, v.z)}};
}

static Vec applied(Square a, Vec v) {
    return vec(vec_dot(a.row[0], v), vec_dot(a.row[1], v), vec_dot(a.row[2], v));
}

/* Cramer's rule, for a symmetric matrix. */
static Vec solved(Square a, Vec v) {
    Vec x;
    for (int k = 0; k < 3; k++)
        x.at[k] = vec_dot(v, vec_cross(a.row[(k + 1) % 3], a.row[(k + 2) % 3]));
    return vec_scale(x, 1 / vec_dot(a.row[0], vec_cross(a.row[1], a.row[2])));
}

/* A symmetric matrix is two fields: its diagonal, and then yz, zx and xy. */
static Square square_of(const Reference *r, FieldId field, size_t i) {
    Vec d = vector_of(r, field, i);
    Vec s = vector_of(r, field + 1, i);
    return (Square){{vec(d.x, s.z, s.y), vec(s.z, d.y, s.x), vec(s.y, s.x, d.z)}};
}

static void set_square(Reference *r, FieldId field, size_t i, Square a) {
    set_vector(r, field, i, vec(a.row[0].x, a.row[1].y, a.row[2].z));
    set_vector(r, field + 1, i, vec(a.row[1].z, a.row[2].x, a.row[0].y));
}

static double pair_closing(const Reference *r, size_t i, size_t j) {
    return vec_dot(vec_sub(VECTOR(velocity, j), VECTOR(velocity, i)), pair_offset(r, i, j));
}

static double pair_damping(const Reference *r, size_t i, size_t j) {
    return damping_weight(r, vec_length(pair_offset(r, i, j)), pair_slope(r, i, j)) *
           pair_closing(r, i, j);
}

/* Over the neighbours and the images: S, E, M and T, the sum of |V grad W|^2, and the acceleration
 * of artificial viscosity. */
typedef struct Sums {
    double summed, squares;
    Vec gradient, repulsion;
    Square moment, viscous;
} Sums;

static void add_term(Sums *sums, Vec offset, double distance, double slope, double damping) {
    sums->gradient = vec_add_scaled(sums->gradient, offset, slope);
    sums->moment = mixed(1, sums->moment, -slope, outer(offset));
    sums->viscous = mixed(1, sums->viscous, -damping / 2, outer(offset));
    sums->repulsion = vec_add_scaled(sums->repulsion, offset, damping);
    sums->squares += pow(slope * distance, 2);
}

/* The norm of the symmetric part of the velocity's gradient, uncorrected. */
static double strain_rate(const Reference *r, size_t i) {
    Square gradient = {0};
    EACH_NEIGHBOUR(j, i) {
        Vec relative = vec_sub(VECTOR(velocity, j), VECTOR(velocity, i));
        for (int k = 0; k < 3; k++)
            gradient.row[k] =
                vec_add_scaled(gradient.row[k], pair_gradient(r, i, j), relative.at[k]);
    }
    double squares = 0;
    for (int k = 0; k < 9; k++)
        squares += pow((gradient.row[k / 3].at[k % 3] + gradient.row[k % 3].at[k / 3]) / 2, 2);
    return sqrt(squares);
}

static void set_shift(Reference *r, size_t i, const Sums *sums) {
    const Params *p = &r->params;
    double diffusion =
        pow(p->spacing, 2) * fmin(p->strain_shifting * strain_rate(r, i), 0.2 / p->max_step);
    double inside = is_held(r, i) ? 0 : clamp((sums->summed - 0.88) / 0.1, 0, 1);
    SET_VECTOR(shift, i, vec_scale(sums->gradient, -diffusion * inside));
}

static Sums sums_around(Reference *r, size_t i) {
    double image_count = 0;
    Sums sums = {.summed = pair_weight(r, i, i)};
    EACH_NEIGHBOUR(j, i) {
        Vec offset = pair_offset(r, i, j);
        sums.summed += pair_weight(r, i, j);
        add_term(&sums, offset, vec_length(offset), pair_slope(r, i, j), pair_damping(r, i, j));
    }
    for (Image image = images_of(r, i); next_image(r, &image);) {
        sums.summed += image.weight;
        image_count += clamp(2.5 * (1 - pow(image.distance / r->params.radius, 2)), 0, 1);
        add_term(&sums, image.offset, image.distance, image.slope, image_damping(r, &image));
    }
    if (uses(r, OPTION_ADAPTIVE))
        SCALAR(crowding, i) = crowding_around(r, i) + image_count / 2 / r->params.lattice_crowding;
    Vec shear = uses(r, OPTION_IMPLICIT_VISCOSITY)
                    ? vec(0, 0, 0)
                    : viscosity_between_particles(r, i, FIELD_velocity);
    SET_VECTOR(acceleration, i, vec_add(sums.repulsion, shear));
    if (uses(r, OPTION_THICK))
        set_shift(r, i, &sums);
    return sums;
}

static double density_before(const Reference *r, size_t i, const Sums *sums) {
    return uses(r, OPTION_CONTINUITY) ? SCALAR(density, i) : sums->summed;
}

/* B = (M^2 + e)^-1 (M + e), faded to the identity beside solids and at a surface with tension. */
static Square correction_of(const Reference *r, size_t i, const Sums *sums) {
    double packing = fmax(density_before(r, i, sums), sums->summed - 0.05);
    Square moment = mixed(1 / fmax(packing, 1), sums->moment, 0, IDENTITY);
    Square left;
    for (int k = 0; k < 3; k++)
        left.row[k] = vec_add_scaled(applied(moment, moment.row[k]), IDENTITY.row[k], 0.05);
    Square full = mixed(1, moment, 0.05, IDENTITY);
    for (int k = 0; k < 3; k++)
        full.row[k] = solved(left, full.row[k]);
    double share = clamp(solid_distance(r, i) / r->params.spacing - 0.7, 0, 1);
    if (uses(r, OPTION_TENSION))
        share *= fmax(1 - 4 * r->params.radius * vec_length(sums->gradient), 0);
    return mixed(share, full, 1 - share, IDENTITY);
}

/* Minus the divergence. */
static double compression_rate(const Reference *r, size_t i, Square correction, FieldId motion) {
    double rate = 0;
    EACH_NEIGHBOUR(j, i)
    rate += vec_dot(vec_sub(vector_of(r, motion, i), vector_of(r, motion, j)),
                    applied(correction, pair_gradient(r, i, j)));
    for (Image image = images_of(r, i); next_image(r, &image);)
        rate -= image.slope * image_closing(r, &image, motion);
    return rate;
}

/* Beside a wall, growth counts at least until it cancels the divergence. */
static double confined_growth(const Reference *r, size_t i, const Sums *sums, Square correction) {
    if (!uses(r, OPTION_NOZZLES))
        return 0;
    double mirrored = 0;
    for (Image image = images_of(r, i); next_image(r, &image);)
        mirrored += growth_from(r, image.j, image.distance, r->params.radius);
    double rate = growth_around(r, i) + mirrored;
    return fmax(
        rate * confinement(sums->summed),
        fmin(rate, fmin(4 * mirrored, -compression_rate(r, i, correction, FIELD_velocity))));
}

static double anchored(const Reference *r, size_t i, const Sums *sums, double density) {
    if (!uses(r, OPTION_CONTINUITY))
        return fmax(sums->summed, 0.5);
    double hidden = vec_length(sums->gradient) * FOURTH(position, i) / 2.3;
    double pace = fmin((double)r->control.dt * r->params.anchor_rate, 1);
    density = (1 - pace) * density +
              pace * clamp(density, sums->summed - 0.005, sums->summed + 0.005 + hidden);
    if (uses(r, OPTION_TENSION))
        density = bounded_density(r, density, sums->summed, sums->gradient);
    return fmax(density, 0.5);
}

void reference_stress(Reference *r, size_t i) {
    const Params *p = &r->params;
    Sums sums = sums_around(r, i);
    Square correction = correction_of(r, i, &sums);
    double rate = compression_rate(r, i, correction, FIELD_velocity) +
                  confined_growth(r, i, &sums, correction);
    double diffused = 0;
    EACH_NEIGHBOUR(j, i) {
        double hydrostatic = vec_dot(gravity_on(r, i), pair_offset(r, i, j)) / p->stiffness;
        diffused += 2 * p->diffusion * pair_slope(r, i, j) *
                    (FOURTH(velocity, i) - FOURTH(velocity, j) - hydrostatic);
    }
    double density =
        anchored(r, i, &sums, density_before(r, i, &sums) + r->control.dt * (rate + diffused));
    SCALAR(density, i) = density;
    SCALAR(pressure, i) =
        fmax(p->stiffness * (density - p->rest) + p->bulk_damping * rate, p->min_pressure);
    FOURTH(stress, i) = SCALAR(pressure, i) / (density * density);
    set_square(r, FIELD_stress, i, mixed(FOURTH(stress, i), correction, p->relief, sums.viscous));
}

static Vec stress_between_particles(const Reference *r, size_t i) {
    Vec sum = {0};
    EACH_NEIGHBOUR(j, i) {
        Square both = mixed(1, square_of(r, FIELD_stress, i), 1, square_of(r, FIELD_stress, j));
        sum = vec_sub(sum, applied(both, pair_gradient(r, i, j)));
    }
    return sum;
}

Vec stress_acceleration(const Reference *r, size_t i) {
    Vec sum = stress_between_particles(r, i);
    for (Image image = images_of(r, i); next_image(r, &image);)
        sum = vec_add_scaled(sum, image.offset, image_pressure(r, &image));
    return sum;
}

void reference_stress_forces(Reference *r, size_t i) {
    Vec sum =
        uses(r, OPTION_INCOMPRESSIBLE) ? stress_between_particles(r, i) : stress_acceleration(r, i);
    sum = vec_add(sum, vec_add(VECTOR(acceleration, i), body_force_on(r, i)));
    if (!uses(r, OPTION_IMPLICIT_VISCOSITY))
        sum = vec_add(sum, friction_of_walls(r, i, FIELD_velocity));
    SET_VECTOR(acceleration, i, is_held(r, i) ? vec(0, 0, 0) : sum);
}

/* ---- The pressure solve --------------------------------------------------------------------- */

static double diagonal_of(const Reference *r, size_t i, const Sums *sums, Square correction) {
    const Params *p = &r->params;
    double mean_square = 0;
    for (int k = 0; k < 3; k += p->dimensions == 3 ? 1 : 2)
        mean_square += vec_dot(correction.row[k], correction.row[k]) / p->dimensions;
    double own = pow(vec_length(applied(correction, sums->gradient)), 2);
    double diagonal = fmax(own + mean_square * sums->squares, p->lattice_diagonal);
    if (!r->scenery->boundary.solid_count || SCALAR(contact_body, i) == 0)
        return diagonal;
    double coupling = r->scenery->colliders[(size_t)SCALAR(contact_body, i)].spin.w;
    return diagonal + coupling * covered_area(r, i) * vec_length(VECTOR(contact, i)) /
                          ((double)p->spacing * p->pressure_spectrum);
}

void reference_prepare_solve(Reference *r, size_t i) {
    Sums sums = sums_around(r, i);
    Square correction = correction_of(r, i, &sums);
    SCALAR(density, i) = anchored(r, i, &sums, density_before(r, i, &sums));
    set_square(r, FIELD_correction, i, correction);
    FOURTH(correction_shear, i) = diagonal_of(r, i, &sums, correction);
    FOURTH(correction, i) = confined_growth(r, i, &sums, correction);
    set_square(r, FIELD_stress, i, mixed(r->params.relief, sums.viscous, 0, IDENTITY));
    FOURTH(stress, i) = SCALAR(pressure, i);
}

static void set_pressure_stress(Reference *r, size_t i, double pressure) {
    set_square(r, FIELD_stress, i, mixed(pressure, square_of(r, FIELD_correction, i), 0, IDENTITY));
    FOURTH(stress, i) = pressure;
}

void reference_recall_stress(Reference *r, size_t i) {
    set_pressure_stress(r, i, SCALAR(pressure, i));
}

void reference_begin_stress(Reference *r, size_t i) {
    SCALAR(guess, i) = SCALAR(pressure, i);
    SCALAR(guess_step, i) = 0;
    set_pressure_stress(r, i, SCALAR(guess, i));
}

static void set_predicted(Reference *r, size_t i, Vec velocity, bool looks_ahead) {
    SET_VECTOR(predicted, i, velocity);
    FOURTH(predicted, i) = 0;
    if (!r->scenery->boundary.solid_count || SCALAR(contact_body, i) == 0)
        return;
    const Control *control = &r->control;
    const Collider *body = &r->scenery->colliders[(size_t)SCALAR(contact_body, i)];
    Vec wall = collider_velocity(r, body, VECTOR(position, i));
    if (looks_ahead) {
        wall = vec_add_scaled(wall, body_acceleration(r, body, VECTOR(position, i)),
                              control->solve_dt);
        wall = vec_add_scaled(wall, vec_of(body->acceleration), control->unkicked);
    }
    double fade = clamp((r->params.radius - FOURTH(contact, i)) / (r->params.spacing / 4), 0, 1);
    FOURTH(predicted, i) = fade * vec_dot(wall, VECTOR(contact, i));
}

static Vec pushed_velocity(const Reference *r, size_t i, double dt, double falling) {
    if (is_held(r, i))
        return VECTOR(velocity, i);
    return vec_add_scaled(vec_add_scaled(VECTOR(velocity, i), stress_acceleration(r, i), dt),
                          gravity_on(r, i), falling);
}

void reference_predict_stress(Reference *r, size_t i) {
    const Control *control = &r->control;
    set_predicted(r, i, pushed_velocity(r, i, control->solve_dt, control->unkicked), true);
}

static double density_after(const Reference *r, size_t i, double dt) {
    double rate = compression_rate(r, i, square_of(r, FIELD_correction, i), FIELD_predicted);
    return SCALAR(density, i) + dt * (rate + FOURTH(correction, i));
}

void reference_correct_stress(Reference *r, size_t i) {
    iterate_pressure(r, i, density_after(r, i, r->control.solve_dt));
    set_pressure_stress(r, i, SCALAR(guess, i));
}

void reference_apply_stress(Reference *r, size_t i) {
    SET_VECTOR(velocity, i, pushed_velocity(r, i, r->control.dt, 0));
    SCALAR(pressure, i) = SCALAR(guess, i);
}

void reference_final_motion(Reference *r, size_t i) {
    set_predicted(r, i, VECTOR(velocity, i), false);
}

void reference_carry_density(Reference *r, size_t i) {
    SCALAR(density, i) = density_after(r, i, r->control.dt);
}
