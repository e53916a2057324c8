#!/usr/bin/env bash
# Runs a study as a Slurm job array, a shard for each task, and then merges the shards:
#
#   sbatch --array=0-7 --cpus-per-task=4 scripts/study.sbatch CONFIG FILE.h5 [RUN OPTIONS]
#
# OCHRE names the program (default build/ochre). Submitting the same array again resumes it.
#SBATCH --job-name=ochre
#SBATCH --ntasks=1
set -euo pipefail

ochre=${OCHRE:-build/ochre}

if [[ ${1-} == --merge ]]; then
  output=$2 count=$3
  exec "$ochre" merge "${output%.h5}".shard-*-of-"$count".h5 -o "$output" "${@:4}"
fi

if [[ $# -lt 2 || $2 != *.h5 || -z ${SLURM_ARRAY_JOB_ID-} ]]; then
  echo "Usage: sbatch --array=0-7 scripts/study.sbatch CONFIG FILE.h5 [RUN OPTIONS]" >&2
  exit 2
fi
config=$1 output=$2
shift 2

if [[ $SLURM_ARRAY_TASK_ID == "$SLURM_ARRAY_TASK_MIN" ]]; then
  merge_options=()
  for option in "$@"; do
    if [[ $option == --overwrite || $option == --mix-builds ]]; then merge_options+=("$option"); fi
  done
  # After any ending: a shard with failed trials still merges, and merge names one that is missing.
  sbatch --job-name=ochre-merge --dependency="afterany:$SLURM_ARRAY_JOB_ID" \
    --partition="$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+--account="$SLURM_JOB_ACCOUNT"} \
    ${SLURM_MEM_PER_NODE:+--mem="$SLURM_MEM_PER_NODE"} \
    "$0" --merge "$output" "$SLURM_ARRAY_TASK_COUNT" "${merge_options[@]}"
fi

exec "$ochre" run "$config" -o "$output" --shard auto --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
