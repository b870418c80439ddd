#!/usr/bin/env bash
# Usage: signature.sh BUILD_DIR [--pin]
# The flagship, at full effort, must decide as it did: in three simulated games, and on the
# observations of a game that was recorded in classic Robocode.
set -euo pipefail
shopt -s inherit_errexit
build=$1
data=$(dirname "$0")/data
[[ -x $build/outlast-sim ]] || { echo "$build has no outlast-sim: tests/run builds it" >&2 && exit 1; }

simulate() {
    "$build/outlast-sim" --game "$1" --brains "$2" --seed 1 --battles 1 --rounds 2 --signature \
        2>/dev/null | sed -n "s/^Signature:/$1/p"
}

signatures=$(
    simulate melee outlast,minrisk:2,antigravity:2,gruweltje:2,gruwel:2,meteor
    simulate 1v1 outlast,outlast
    simulate twinduel outlast,minrisk
    printf 'classic '
    "$build/tests/hash_commands" "$data/classic.battle.gz"
)
if [[ ${2-} == --pin ]]; then
    echo "$signatures" >"$data/signatures.txt"
elif ! diff "$data/signatures.txt" - <<<"$signatures"; then
    echo "The flagship plays differently. If that is meant, run: $0 $1 --pin"
    exit 1
fi
