#!/usr/bin/env bash
# Usage: signature.sh BUILD_DIR [--pin]
# A fixed run of the published brains must play as it did, to the last bit of every turn.
set -euo pipefail
pinned=$(dirname "$0")/data/signature.txt
signature=$("$1/outlast-sim" --brains minrisk,antigravity,gruweltje,gruwel,meteor,minrisk+gruwel \
    --seed 1 --battles 2 --rounds 2 --signature | sed -n 's/^Signature: //p')
if [[ ${2-} == --pin ]]; then
    echo "$signature" >"$pinned"
elif [[ $signature != "$(cat "$pinned")" ]]; then
    echo "The signature is $signature, not $(cat "$pinned"): the engine or a published brain plays" \
        "differently. If that is meant, run: $0 $1 --pin"
    exit 1
fi
