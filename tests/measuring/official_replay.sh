#!/usr/bin/env bash
# Usage: official_replay.sh BUILD_DIR
# The official GUI's replay code must read every line of our recordings. It passes over a line that
# it cannot parse, so the messages are counted.
set -euo pipefail
build=$1
shopt -s nullglob
jars=("${TANK_ROYALE_JARS:-/nonexistent}"/*gui*.jar)
if ((${#jars[@]} == 0)); then
    echo "skipped: TANK_ROYALE_JARS does not name a folder with the GUI's jar"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"$build/outlast-sim" --brains minrisk,gruwel+gruwel,meteor --arena 500x500 --rounds 2 \
    --record "$scratch"
"$build/tests/record_script" "$scratch"
for name in sim-001 classic; do
    gzip -dc "$scratch/$name.battle.gz" >"$scratch/lines"
    best=$(tail -n 1 "$scratch/lines" | grep -o '"totalScore":[0-9]*' | cut -d: -f2 | sort -n | tail -n 1)
    written="$(wc -l <"$scratch/lines") $(grep -c TickEventForObserver "$scratch/lines") $best"
    understood=$(java -cp "${jars[0]}" "$(dirname "$0")/OfficialReplay.java" "$scratch/$name.battle.gz")
    echo "$name: messages, ticks and top score written: $written; read: $understood"
    [[ $written == "$understood" ]]
done
