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

# Nothing that is installed runs a file of the checkout or the build. Only debugging data names them.
source=$(readlink -f -- "$here/../..")
for tool in outlast{,-battle,-sim,-server,-report}; do
    grep -qi "^\.TH \"\?${tool//-/.*}" "$prefix/share/man/man1/$tool.1"
    strip --strip-debug -o stripped "$prefix/bin/$tool"
    [[ $(strings stripped | grep -F -e "$source/" -e "$build/" | grep -v '\.[ch]$') == "" ]]
done
[[ $(grep -rlF -e "$source/" -e "$build/" "$prefix"/lib*/{cmake,pkgconfig} "$prefix/share/man") == "" ]]
[[ ! -f $build/outlast-classic.jar || -f $prefix/share/outlast/outlast-classic.jar ]]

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

[[ $(readelf --debug-dump=info mine/build/orbit | grep -m1 DW_AT_producer) == *" -g "*-O2* ]]

# So does the example of release 1.0.0, unchanged.
cmake -S "$here/data/example-1.0.0" -B old -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="${2:-}" >/dev/null
cmake --build old >/dev/null
[[ $(old/bots/Orbit/Orbit --help) == "Usage: Orbit "* ]]

# The example boots beside an installed bot, and fires.
installed=("$prefix"/share/outlast/bots/*-meteor)
"$prefix/bin/outlast-battle" --game classic --rounds 1 --brain meteor --json result.json --record games \
    mine/build/bots/Orbit "${installed[0]}"
python3 -c '
import json
bots = {bot["name"]: bot for bot in json.load(open("result.json"))["bots"]}
assert len(bots) == 3 and bots["Orbit"]["hit_rate"] is not None, bots'

"$prefix/bin/outlast-report" games/*.battle.gz -o page.html >/dev/null
grep -q Orbit page.html
[[ $("$prefix/bin/outlast-sim" --brains gruwel,meteor --battles 1 --rounds 1) == *meteor* ]]

# pkg-config finds the library too. It quotes the space in the prefix for the shell.
flags=$(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --cflags --libs outlast)
eval "cc ${2:-} mine/bot.c mine/orbit.c $flags -o by-hand"
[[ $(./by-hand --help) == *orbit.radius* ]]

# Its brain plays in the simulator, where an A/B test tells that holding fire is worse.
verdict=$(mine/build/orbit-sim --game 1v1 --brains orbit,meteor --rounds 2 --seed 1 \
    --ab orbit.power=0)
[[ $verdict == *"A: orbit"*"B is worse"* ]]

# The hand-in has the bot and its twins alone, keeps its run bits, and needs no library but C's.
[[ $(cmake --build mine/build --target orbit_hand_in 2>&1 || true) == *OUTLAST_STATIC=ON* ]]
system=$(uname -s)-$(uname -m)
mkdir -p other/Theirs/{Windows,"$system"}
echo theirs | tee other/Theirs/Windows/bot.exe >"other/Theirs/$system/bot"
(cd other && cmake -E tar cf ../other.zip --format=zip Theirs)
sed -i 's/CONFIG bot.json/& BRAINS orbit other TWINS/' mine/CMakeLists.txt
cmake -S mine -B mine/build -DOUTLAST_STATIC=ON -DOUTLAST_JOIN="$scratch/other.zip" >/dev/null
(umask 077 && cmake --build mine/build --target orbit_hand_in >/dev/null 2>&1)
python3 - "$system" <<'END'
import sys, zipfile
modes = {item.filename: item.external_attr >> 16 & 0o777 for item in zipfile.ZipFile("mine/build/Orbit.zip").infolist()}
assert {name.split("/")[0] for name in modes} == {"Orbit", "Orbit-twins"}, modes
assert all(mode & 0o004 for mode in modes.values()), modes
assert modes["Orbit/Orbit"] == modes[f"Orbit/{sys.argv[1]}/bot"] == 0o755, modes
assert {"Orbit/Orbit.cmd", "Orbit/Windows/bot.exe"} < set(modes), modes
END
python3 -m zipfile --extract mine/build/Orbit.zip "handed in" # which drops the run bits
chmod +x "handed in/Orbit/Orbit"
[[ $("handed in/Orbit/Orbit" --print-config) == *'"Orbit"'* ]]
[[ $(ldd "handed in/Orbit/$system/bot" | grep -v "/handed in/") != *@(websockets|cjson|ssl|crypto)* ]]
mv "handed in/Orbit/$system" "handed in/Orbit/Other-system"
[[ $("handed in/Orbit/Orbit" 2>&1 || true) == *"no program for $system" ]]

sed -i 's/ BRAINS orbit other TWINS//' mine/CMakeLists.txt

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
