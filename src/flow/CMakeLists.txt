target_sources(
  spume_core
  PRIVATE emitters.c insertion.c nozzle.c probes.c probes_at_points.c probes_in_boxes.c
          probes_of_bodies.c probes_on_lines.c samples.c tallies.c watch.c)
