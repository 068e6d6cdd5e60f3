#!/bin/sh
# Shards under GNU parallel, joined at the end. Run it again, and it does only what is left.
#   bin/batch_parallel.sh texts/ relations.json 8
set -eu
usage="usage: $0 INPUT OUTPUT SHARDS"
export INPUT="${1:?$usage}" OUTPUT="${2:?$usage}" SHARDS="${3:?$usage}"

mkdir -p "$OUTPUT.shards"
status=0
seq -w "$SHARDS" | parallel '[ -e "$OUTPUT.shards"/{} ] ||
    discparse run "$INPUT" -o "$OUTPUT.shards"/{} --shard {}/"$SHARDS" --resume' || status=1

# A shard in which some documents failed is still written. One that is missing stops the join.
seq -w "$SHARDS" | while read -r shard; do cat "$OUTPUT.shards/$shard"; done >"$OUTPUT.shards/all"
mv "$OUTPUT.shards/all" "$OUTPUT"
rm -r "$OUTPUT.shards"
exit "$status"
