#!/bin/sh
# A job on a Dask cluster of this one machine. On a real cluster, start workers on each node.
#   bin/batch_dask.sh texts/ relations.json 4
set -eu
usage="usage: $0 INPUT OUTPUT WORKERS"
input=${1:?$usage} output=${2:?$usage} workers=${3:?$usage}
port=${DASK_PORT:-8786}
address=tcp://127.0.0.1:$port

dask scheduler --host 127.0.0.1 --port "$port" --no-dashboard --dashboard-address 127.0.0.1:0 &
scheduler=$!
dask worker "$address" --host 127.0.0.1 --no-dashboard --nworkers "$workers" --nthreads 1 &
trap 'kill $! $scheduler; wait' EXIT

discparse run "$input" -o "$output" --scheduler "$address" --resume
