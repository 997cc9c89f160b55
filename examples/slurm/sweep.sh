#!/usr/bin/env bash
# Spreads one sweep over a Slurm cluster:
#
#   sweep.sh SHARDS FOLDER [sweep options...]
#
# FOLDER must be on a file system that all nodes share. The result is FOLDER/merged, and the verdict
# is at the end of FOLDER/merge.log. After a failure or a time-out, run the same command: each shard continues.
# SHARDS may be at most the MaxArraySize of the cluster, which is 1001 by default.
# STEPSWEEP is the path of the program. Slurm's own SBATCH_* variables set the partition, time and so on.
set -euo pipefail
stepsweep=${STEPSWEEP:-stepsweep}

case ${1:-} in
  --shard-job)
    shards=$2 folder=$3
    shard=$folder/shard-$SLURM_ARRAY_TASK_ID
    # A shard that refuses new options still holds its old results, which must not pass for the new ones.
    touch "$shard.unfinished"
    "$stepsweep" sweep "${@:4}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
      --threads "${SLURM_CPUS_PER_TASK:-1}" --out "$shard" --resume || [[ $? -eq 1 ]]
    exec rm "$shard.unfinished"
    ;;
  --merge-job)
    folder=$2
    echo "Merge of $(date)"
    shopt -s nullglob
    unfinished=("$folder"/shard-*.unfinished)
    for marker in "${unfinished[@]}"; do echo "A shard did not finish: see ${marker%.unfinished}.log"; done
    [[ ${#unfinished[@]} -eq 0 ]] || exit 4
    exec "$stepsweep" merge "$folder"/shard-*/ --out "$folder/merged" --trust
    ;;
esac

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER [sweep options...]" >&2
  exit 2
fi
shards=$1 folder=$2
mkdir -p "$folder"
array=$(sbatch --parsable --job-name=stepsweep --array="0-$((shards - 1))" --cpus-per-task="${CPUS_PER_SHARD:-1}" \
  --output="$folder/shard-%a.log" "$0" --shard-job "$@")
# afterany, not afterok: when a shard fails, the merge still runs and says which.
sbatch --job-name=stepsweep-merge --dependency="afterany:${array%%;*}" --output="$folder/merge.log" \
  --open-mode=append "$0" --merge-job "$folder"
