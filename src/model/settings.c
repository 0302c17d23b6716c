#include "model/settings.h"

static double or_default(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

static spume_status choose_for_tension(const spume_scene *description, const Scene *scene,
                                       Settings *settings, spume_error *error) {
    const SolverChoices *choices = &scene->solver;
    if (settings_have(settings, OPTION_INCOMPRESSIBLE))
        return description_fail(description, "solver.method", error, SPUME_ERROR_INPUT,
                                "surface tension needs the method wcsph: %s keeps pressure from "
                                "going negative, so a hollow surface would tear",
                                settings->method);
    if (choices->density == DENSITY_SUMMATION)
        return description_fail(description, "solver.density", error, SPUME_ERROR_INPUT,
                                "surface tension needs 'density: continuity', since a summed "
                                "density has no pressure at the surface to balance it");
    if (choices->adaptive_radius)
        return description_fail(description, "solver.adaptive_radius", error, SPUME_ERROR_INPUT,
                                "surface tension cannot use adaptive_radius, since it needs a "
                                "continuity density, which would miss the change of radius");
    settings->options |= OPTION_TENSION | OPTION_CONTINUITY |
                         (choices->kernel == KERNEL_UNSET ? OPTION_WENDLAND : 0);
    settings->support = or_default(choices->support, 3);
    return SPUME_OK;
}

/* Its viscosity reaches across a thirtieth of a spacing in the time that it takes to pass one.
 * Below that, friction at the walls would only cost time. */
static bool is_thick(const Scene *scene) {
    return scene->material.viscosity > 1e-3 * expected_speed(scene) * scene->spacing;
}

static bool sticks_to_tank(const Scene *scene) {
    if (scene->slip != SLIP_UNSET)
        return scene->slip == SLIP_NONE;
    return scene_is_accurate(scene) && is_thick(scene);
}

static bool sticks_to_a_solid(const Scene *scene) {
    for (size_t k = 0; k < scene->solid_count; k++)
        if (scene->solids[k].slip == SLIP_NONE)
            return true;
    return false;
}

static void choose_accurate(const Scene *scene, Settings *settings) {
    const SolverChoices *choices = &scene->solver;
    bool solves = settings_have(settings, OPTION_INCOMPRESSIBLE);
    settings->solver = solves ? &solver_projected : &solver_explicit;
    settings->options |= OPTION_ACCURATE | (solves ? OPTION_ACCURATE_SOLVE : 0) |
                         (choices->kernel != KERNEL_CUBIC ? OPTION_WENDLAND : 0) |
                         (choices->density != DENSITY_SUMMATION ? OPTION_CONTINUITY : 0) |
                         (scene->emitter_count > 0 ? OPTION_NOZZLES : 0);
    if (is_thick(scene) && scene->material.surface_tension == 0) /* tension has its own shifting */
        settings->options |= OPTION_THICK;
    settings->support = or_default(choices->support, choices->kernel == KERNEL_CUBIC ? 2 : 2.3);
}

static spume_status choose_fast(const spume_scene *description, const Scene *scene,
                                Settings *settings, spume_error *error) {
    const SolverChoices *choices = &scene->solver;
    bool incompressible = settings_have(settings, OPTION_INCOMPRESSIBLE);
    settings->solver = !incompressible                    ? &solver_wcsph
                       : choices->method == METHOD_PCISPH ? &solver_pcisph
                                                          : &solver_dfsph;
    settings->options |= (choices->kernel == KERNEL_WENDLAND ? OPTION_WENDLAND : 0) |
                         (choices->density == DENSITY_CONTINUITY ? OPTION_CONTINUITY : 0) |
                         (scene->inlet_count > 0 ? OPTION_NOZZLES : 0);
    settings->support = or_default(choices->support, 2);
    if (scene->material.surface_tension > 0 || !settings_have(settings, OPTION_CONTINUITY))
        return SPUME_OK;
    if (incompressible)
        return description_fail(description, "solver.density", error, SPUME_ERROR_INPUT,
                                "in the fast scheme %s corrects the summed density, so it cannot "
                                "use 'continuity'; use 'summation' or the method wcsph",
                                settings->method);
    if (choices->adaptive_radius)
        return description_fail(description, "solver.adaptive_radius", error, SPUME_ERROR_INPUT,
                                "in the fast scheme adaptive_radius needs 'density: summation', "
                                "since a continuity density would miss the change of radius");
    return SPUME_OK;
}

static spume_status choose_method(const spume_scene *description, const Scene *scene,
                                  Settings *settings, spume_error *error) {
    static const char *const names[] = {"wcsph", "wcsph", "pcisph", "dfsph"};
    const SolverChoices *choices = &scene->solver;
    bool incompressible = choices->method == METHOD_PCISPH || choices->method == METHOD_DFSPH;
    settings->method = names[choices->method];
    settings->tank_sticks = sticks_to_tank(scene);
    settings->options = (incompressible ? OPTION_INCOMPRESSIBLE : 0) |
                        (choices->adaptive_radius ? OPTION_ADAPTIVE : 0) |
                        (settings->tank_sticks || sticks_to_a_solid(scene) ? OPTION_NO_SLIP : 0) |
                        (vec_length(scene->period) > 0 ? OPTION_PERIODIC : 0);
    settings->tolerance = or_default(choices->tolerance, incompressible ? 0.001 : 0.01);
    if (scene_is_accurate(scene))
        choose_accurate(scene, settings);
    else
        TRY(choose_fast(description, scene, settings, error));
    return scene->material.surface_tension > 0
               ? choose_for_tension(description, scene, settings, error)
               : SPUME_OK;
}

static void set_material(const Scene *scene, Settings *settings) {
    const Calibration *calibration = &settings->calibration;
    double dx = scene->spacing;
    double h = settings->support * dx;
    double c = settings->sound_speed;
    settings->params = (Params){
        .period = float4_of(scene->period, 0),
        .dimensions = scene->dimensions,
        .spacing = (float)dx,
        .radius = (float)h,
        .max_radius = (float)(2 * h),
        .kernel_scale = (float)calibration->kernel_scale,
        .slope_scale = 1,
        .lattice_crowding = (float)calibration->crowding,
        /* A radius keeps up with spray that crosses a spacing at the expected speed. */
        .adapt_rate = (float)(settings->expected_speed / dx),
        .stiffness = (float)(c * c),
        .rest = 1,
        .diffusion = (float)(0.1 * c * h / 2), /* delta = 0.1 (Marrone et al. 2011) */
        .viscosity = (float)scene->material.viscosity,
        .damping = (float)(settings->artificial_viscosity * c * h / 2),
        .tension = (float)(scene->material.surface_tension / scene->material.density),
        .wall_reach = (float)(calibration->wall_reach * dx),
        .wall_gap = (float)(0.25 * dx),
        .load_unit = (float)ldexp(c * c / dx, -28),
        .speed_limit = (float)(3 * c),
        .tolerance = (float)settings->tolerance,
        .compression_limit =
            settings_have(settings, OPTION_INCOMPRESSIBLE) ? (float)(1.4 * settings->tolerance) : 1,
        .lattice_diagonal = (float)(calibration->diagonal / (dx * dx)),
        /* Disorder and walls raise both spectra above the lattice's: that of pressure by 1.1 to 1.3
         * times in a dam break. A bound below the truth would diverge. */
        .pressure_spectrum = (float)(1.6 * calibration->stiffest / calibration->diagonal),
        .viscous_spectrum =
            (float)(scene->material.viscosity * (2 * calibration->laplacian + 4) / (dx * dx)),
    };
}

/* Where surface tension sets the speed, ripples as short as the kernel need this much. */
static double capillary_damping(const Scene *scene, const Settings *settings) {
    return 2 * capillary_speed(scene) / settings->sound_speed;
}

static void set_accurate(const Scene *scene, Settings *settings) {
    Params *params = &settings->params;
    bool solves = settings_have(settings, OPTION_INCOMPRESSIBLE);
    double c = settings->sound_speed;
    double dx = scene->spacing;
    params->slope_scale = (float)settings->calibration.slope_scale;
    params->anchor_rate = (float)((solves ? 0.1 : 0.01) * c / dx);
    params->bulk_damping = (float)(0.3 * c * dx);
    params->head_unit = (float)(0.01 * c * c);
    /* Real viscosity damps noise too, as D + 2 times as much of the artificial kind would. */
    params->damping =
        (float)fmax(params->damping - (scene->dimensions + 2) * scene->material.viscosity, 0);
    /* The part that is there for surface tension damps a drop's ringing too, as in the fast scheme,
     * where it acts on half of the pairs. */
    double capillary =
        capillary_damping(scene, settings) / fmax(settings->artificial_viscosity, 1e-9);
    params->relief = (float)(1 - 0.5 * fmin(capillary, 1));
    params->strain_shifting = 30;
}

/* With Wendland's kernel, the accurate scheme is stable up to 0.65 in dam breaks, pools and tubes.
 * Beside solids, whose images are not exact, noise and drag grow with the step. */
static double courant_number(const Scene *scene, const Settings *settings) {
    bool is_smooth =
        settings_have(settings, OPTION_ACCURATE) && settings_have(settings, OPTION_WENDLAND);
    return is_smooth && scene->solid_count == 0 ? 0.45 : 0.4;
}

/* Sets the Courant condition, and returns the longest step that the pressure allows. */
static double set_courant_limit(const Scene *scene, Demands demands, Settings *settings) {
    Params *params = &settings->params;
    if (settings_have(settings, OPTION_INCOMPRESSIBLE)) {
        params->courant_length = (float)(0.5 * scene->spacing);
        params->force_length = params->radius;
        /* Longer steps would only take more iterations. */
        return params->courant_length / (0.7 * settings->expected_speed);
    }
    /* A light body rings on the liquid faster than the liquid does on itself; the accurate scheme
     * gives it inertia instead. The walls are as stiff under a wide kernel as under a narrow one.
     */
    double length = fmin(courant_number(scene, settings) * params->radius, 1.1 * scene->spacing);
    double coupling = settings_have(settings, OPTION_ACCURATE) ? 0 : demands.coupling;
    params->courant_length = (float)(length / sqrt(fmax(1, (1 + 1.5 * coupling) / 3)));
    params->signal_speed = (float)settings->sound_speed;
    params->force_length = params->radius / 16;
    return params->courant_length / settings->sound_speed;
}

static spume_status set_time_step(const spume_scene *description, const Scene *scene,
                                  Demands demands, Settings *settings, spume_error *error) {
    Params *params = &settings->params;
    double step = set_courant_limit(scene, demands, settings);
    double per_viscosity = scene->spacing * scene->spacing / settings->calibration.laplacian;
    if (params->damping > 0)
        step = fmin(step, 2 * per_viscosity / params->damping);

    if (settings_have(settings, OPTION_TENSION)) /* Morris 2000 */
        step = fmin(step, 0.25 * sqrt(pow(params->radius, 3) / (2 * PI * params->tension)));

    if (settings_have(settings, OPTION_ACCURATE_SOLVE)) {
        params->solve_step = (float)step;
        /* As stiff as three iterations allow. */
        params->least_stiffness =
            (float)(7 / (step * step * params->lattice_diagonal * params->pressure_spectrum));
    }
    if (!isnan(scene->solver.time_step)) {
        if (scene->solver.time_step > 1.4 * step)
            return description_fail(description, "solver.time_step", error, SPUME_ERROR_INPUT,
                                    "a time_step of %g s cannot be stable with %s here; use at "
                                    "most %.2g s, or leave it out",
                                    scene->solver.time_step, settings->method, step);
        step = scene->solver.time_step;
        params->fixed_step = 1;
    }
    bool keeps_solve = demands.backend && (demands.backend->options & OPTION_IMPLICIT_VISCOSITY);
    if (keeps_solve || scene->material.viscosity * step > 0.6 * per_viscosity) {
        settings->options |= OPTION_IMPLICIT_VISCOSITY;
        /* Beyond this condition number, rounding to floats would outweigh the solve. */
        if (!params->fixed_step)
            step = fmin(step, 1e5 / params->viscous_spectrum);
    }
    if (!(step >= 1e-12))
        return description_fail(description, "spacing", error, SPUME_ERROR_LIMIT,
                                "the scene needs steps of %.2g s, and the limit is 1e-12; look at "
                                "the spacing, and at what makes the liquid reach %.3g m/s",
                                step, settings->expected_speed);
    params->max_step = (float)step;
    params->min_step = (float)(1e-3 * step);
    return SPUME_OK;
}

static void set_tension(const Scene *scene, const Listener *listener, Settings *settings) {
    Params *params = &settings->params;
    double h = params->radius;
    /* Enough to hold the sharpest hollow that a kernel resolves. */
    params->min_pressure = (float)(-2 * params->tension / h);
    params->shifting = (float)fmin(2 * capillary_speed(scene) * h, 0.1 * h * h / params->max_step);
    if (settings_have(settings, OPTION_WENDLAND) && settings->support >= 3)
        tell(listener, SPUME_NOTE_INFO,
             "surface tension uses the wendland kernel, a support of %g and continuity density",
             settings->support);
    else
        tell(listener, SPUME_NOTE_WARNING,
             "surface tension is inaccurate and may tear drops without the wendland kernel and a "
             "support of at least 3; leave both out");
}

/* A pressure solve damps by itself, but changing radii stir, and so does the cubic spline. */
static double usual_damping(const Settings *settings) {
    bool solves = settings_have(settings, OPTION_INCOMPRESSIBLE);
    if (!settings_have(settings, OPTION_ACCURATE))
        return solves && !settings_have(settings, OPTION_ADAPTIVE) ? 0.01 : 0.02;
    return (solves ? 0.03 : 0.04) + (settings_have(settings, OPTION_WENDLAND) ? 0 : 0.02);
}

/* A particle must not meet two images of a neighbour. */
static spume_status check_period(const spume_scene *description, const Scene *scene,
                                 const Settings *settings, spume_error *error) {
    const Params *params = &settings->params;
    double least =
        2 * (settings_have(settings, OPTION_ADAPTIVE) ? params->max_radius : params->radius);
    for (int axis = 0; axis < 2; axis++)
        if (scene->period.at[axis] > 0 && scene->period.at[axis] < 0.9999 * least)
            return description_fail(
                description, "tank.periodic", error, SPUME_ERROR_INPUT,
                "the tank is %g m along %c, and a period must be at least twice the kernel's "
                "radius, %g m; lengthen it, or use a finer spacing",
                scene->period.at[axis], "xy"[axis], least);
    return SPUME_OK;
}

spume_status settings_derive(const spume_scene *description, const Scene *scene, Demands demands,
                             const Listener *listener, Settings *settings, spume_error *error) {
    *settings = (Settings){.volume = pow(scene->spacing, scene->dimensions)};
    settings->mass = settings->volume * scene->material.density;
    TRY(choose_method(description, scene, settings, error));
    calibrate(scene->dimensions, settings_have(settings, OPTION_WENDLAND), settings->support,
              &settings->calibration);

    /* Compression goes with the Mach number squared. An incompressible solver has no sound, and
     * takes WCSPH's default as the scale of its artificial viscosity. */
    settings->expected_speed = fmax(expected_speed(scene), demands.speed);
    bool incompressible = settings_have(settings, OPTION_INCOMPRESSIBLE);
    double sound_speed =
        settings->expected_speed / sqrt(incompressible ? 0.01 : settings->tolerance);
    settings->sound_speed = or_default(scene->solver.sound_speed, sound_speed);
    if (!incompressible && settings->sound_speed < 5 * settings->expected_speed)
        tell(listener, SPUME_NOTE_WARNING,
             "the sound speed, %.3g m/s, is under five times the expected speed of %.3g m/s, so "
             "the liquid will be visibly springy",
             settings->sound_speed, settings->expected_speed);
    settings->artificial_viscosity =
        or_default(scene->solver.artificial_viscosity,
                   fmax(usual_damping(settings), capillary_damping(scene, settings)));

    set_material(scene, settings);
    TRY(check_period(description, scene, settings, error));
    if (settings_have(settings, OPTION_ACCURATE))
        set_accurate(scene, settings);
    TRY(set_time_step(description, scene, demands, settings, error));
    if (settings_have(settings, OPTION_TENSION))
        set_tension(scene, listener, settings);
    if (settings_have(settings, OPTION_IMPLICIT_VISCOSITY))
        tell(listener, SPUME_NOTE_INFO,
             "viscosity is solved implicitly, since it would otherwise limit the time step");
    return SPUME_OK;
}
