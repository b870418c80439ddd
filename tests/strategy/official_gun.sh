#!/usr/bin/env bash
# Usage: official_gun.sh BUILD_DIR [ROUNDS]
# On the official server, minrisk must hit 95% of its shots at each of the two steady targets.
set -euo pipefail
build=$1
rounds=${2:-15}
if [[ -z ${TANK_ROYALE_JARS:-} ]]; then
    echo "skipped: TANK_ROYALE_JARS is not set"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for course in circle lines; do
    bot=$scratch/$course
    mkdir "$bot"
    cp "$build/tests/steady_bot" "$bot/$course"
    printf '{"name": "%s", "version": "1", "authors": ["Outlast"], "brain": "%s"}\n' \
        "$course" "$course" >"$bot/$course.json"
    "$build/outlast-battle" --official "$TANK_ROYALE_JARS" --game 1v1 --brain minrisk \
        --rounds "$rounds" --record "$bot" "$bot"
    "$build/tests/check_recordings" accuracy "$bot"/*.battle.gz
done
