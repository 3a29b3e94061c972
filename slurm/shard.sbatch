#!/bin/sh
# Runs one shard of "fit --each" or "label" in each task of a Slurm job array:
#
#   sbatch --array=1-8 slurm/shard.sbatch 8 fit FILE --each --out DIR
#   sbatch --array=1-8 slurm/shard.sbatch 8 label MODEL FILE --out DIR
#
# The first argument is the number of shards. All nodes must see the files and
# DIR. Afterwards the same command without --shard does whatever is missing and
# writes the tables. SCRIPTMODEL names the command if it is not on the PATH.
#
#SBATCH --job-name=scriptmodel
#SBATCH --output=scriptmodel-%A-%a.log
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
#SBATCH --requeue
set -eu

if [ "$#" -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=1-N shard.sbatch N COMMAND ARGUMENT..." >&2
	exit 2
fi

shards=$1 command=$2
shift 2
export GOMAXPROCS="${SLURM_CPUS_PER_TASK:-1}"
exec "${SCRIPTMODEL:-scriptmodel}" "$command" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@"
