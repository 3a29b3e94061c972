#!/bin/sh
# Runs one shard of a sweep in each task of a Slurm job array:
#
#   sbatch --array=1-8 slurm/sweep.sbatch GRID DIR 8
#
# The last argument is the number of shards. Slurm's own count of tasks would
# not do, since it is 1 when task 3 is submitted again with --array=3.
# All nodes must see GRID, its data and DIR. Afterwards
#
#   scriptmodel sweep GRID --out DIR
#
# fits whatever is missing and writes the table. SCRIPTMODEL names the command
# if it is not on the PATH.
#
#SBATCH --job-name=scriptmodel-sweep
#SBATCH --output=scriptmodel-sweep-%A-%a.log
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
#SBATCH --requeue
set -eu

if [ "$#" -ne 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
	echo "usage: sbatch --array=1-N sweep.sbatch GRID DIR N" >&2
	exit 2
fi

exec "${SCRIPTMODEL:-scriptmodel}" sweep --out "$2" --shard "$SLURM_ARRAY_TASK_ID/$3" \
	--workers "${SLURM_CPUS_PER_TASK:-1}" -- "$1"
