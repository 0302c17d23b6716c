#!/bin/sh
# A parameter sweep: one run for each viscosity, each in a folder of its own.
#
#     ./sweep.sh [FLAGS]                    here, under GNU parallel
#     sbatch --array=1-4 sweep.sh [FLAGS]   as a Slurm array
#
# FLAGS go to `spume run`. Run it again to continue the runs that were cut short.
#SBATCH --job-name=spume-sweep
#SBATCH --cpus-per-task=4
set -eu

viscosities="1e-6 1e-4 1e-3 1e-2" # m2/s

case_number=${SLURM_ARRAY_TASK_ID:-${SWEEP_CASE:-}}
if [ -z "$case_number" ]; then
    seq "$(echo "$viscosities" | wc -w)" | parallel --quote --tag env SWEEP_CASE={} sh "$0" "$@"
    exit
fi

viscosity=$(echo "$viscosities" | cut -d ' ' -f "$case_number")
out=out/sweep/viscosity-$viscosity
[ ! -e "$out/checkpoint.spume" ] || set -- "$@" --resume
exec spume run dam_break --set "material.viscosity=$viscosity" --out "$out" --quiet \
    --backend cpu --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
