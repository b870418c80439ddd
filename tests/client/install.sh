#!/usr/bin/env bash
# install.sh BUILD_DIR [C_FLAGS]
# Installs, moves the installation, and uses it as someone without the checkout would.
set -euo pipefail
build=$1
here=$(dirname -- "$(readlink -f -- "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
trap 'echo "failed on line $LINENO" >&2' ERR

cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first "moved prefix"
prefix="$scratch/moved prefix"

# The bot finds its installed bot.json: with none it would stop before it looked at --wait.
[[ $("$prefix/bin/outlast" --wait never 2>&1) == *"--wait takes"* ]]
for flag in $("$prefix/bin/outlast" --help | grep -oE '^  --[a-z-]+'); do
    grep -qF -- "${flag//-/\\-}" "$prefix/share/man/man1/outlast.1"
done

# The example is short, and builds into a bot directory.
cp -r "$prefix/share/outlast/example" mine
(($(wc -l <mine/orbit.c) < 90))
cmake -S mine -B mine/build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="${2:-}" >/dev/null
cmake --build mine/build >/dev/null

# So does the example of release 1.0.0, unchanged.
cmake -S "$here/data/example-1.0.0" -B old -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="${2:-}" >/dev/null
cmake --build old >/dev/null
[[ $(old/bots/Orbit/Orbit --help) == "Usage: Orbit "* ]]

# The example boots beside an installed bot, and fires.
installed=("$prefix"/share/outlast/bots/*-meteor)
"$build/outlast-battle" --game classic --rounds 1 --brain meteor --json result.json \
    mine/build/bots/Orbit "${installed[0]}"
python3 -c '
import json
bots = {bot["name"]: bot for bot in json.load(open("result.json"))["bots"]}
assert len(bots) == 3 and bots["Orbit"]["hit_rate"] is not None, bots'

# Its brain plays in the simulator, where an A/B test tells that holding fire is worse.
verdict=$(mine/build/orbit-sim --game 1v1 --brains orbit,meteor --rounds 2 --seed 1 \
    --ab orbit.power=0)
[[ $verdict == *"A: orbit"*"B is worse"* ]]

# A static build's directory needs neither library from the system.
cmake -S mine -B mine/build -DOUTLAST_STATIC=ON >/dev/null
cmake --build mine/build >/dev/null
cp -r mine/build/bots/Orbit handed
handed/Orbit --version
[[ $(ldd handed/Orbit | grep -v /handed/) != *@(websockets|cjson)* ]]

# Editing bot.json renames the directory, however the file is saved, and spares other bots.
mkdir mine/build/bots/Foreign
printf '\xef\xbb\xbf{\r\n"name":"Żółw \\"2\\"","version":"1","authors":["A;B"]}\r\n' >mine/bot.json
cmake --build mine/build >/dev/null
[[ $(echo mine/build/bots/*) == "mine/build/bots/Foreign mine/build/bots/Żółw _2_" ]]
python3 -c '
import json
bot = json.load(open("mine/build/bots/Żółw _2_/Żółw _2_.json", encoding="utf-8"))
assert bot["name"] == "Żółw \"2\"" and bot["authors"] == ["A;B"], bot'

# A name's limit is in characters.
build_with() {
    echo "{\"version\": \"1\", \"authors\": [\"A\"], $1}" >mine/bot.json
    cmake --build mine/build 2>&1
}
longest=$(printf 'ż%.0s' {1..30})
build_with "\"name\": \"$longest\", \"countryCodes\": null" >/dev/null
[[ $(build_with "\"name\": \"${longest}x\"" || true) == *'"name"'*limit* ]]
