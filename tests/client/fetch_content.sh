#!/usr/bin/env bash
# A project outside the checkout fetches Outlast from a git URL, and keeps its own build type.
set -euo pipefail
source=$(readlink -f -- "$(dirname -- "$0")/../..")
command -v git >/dev/null || { echo "skipped: there is no git" && exit 77; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
trap 'echo "failed on line $LINENO" >&2' ERR

# The sources as they are now, committed or not.
mkdir upstream
cp -r "$source"/{CMakeLists.txt,arena,bot,protocol,strategy} upstream
git -C upstream init --quiet
git -C upstream add .
git -C upstream -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false \
    commit --quiet --message Sources

cp -r "$source/bot/example" mine
echo '#include <outlast/catalogue.h>' >>mine/bot.c
fetch="include(FetchContent)
FetchContent_Declare(Outlast GIT_REPOSITORY file://$scratch/upstream GIT_TAG HEAD)
FetchContent_MakeAvailable(Outlast)"
lists=$(<mine/CMakeLists.txt)
echo "${lists/find_package(Outlast 1 REQUIRED)/$fetch}" >mine/CMakeLists.txt

cmake -S mine -B build >/dev/null
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt
cmake -S mine -B build -DCMAKE_BUILD_TYPE=Debug >/dev/null # the quickest to compile
cmake --build build --parallel 2 >/dev/null
[[ $(ls build/bots) == Orbit && $(build/bots/Orbit/Orbit --help) == *orbit.radius* ]]
[[ $(build/orbit-sim --game 1v1 --brains orbit,meteor --battles 1 --rounds 1) == *orbit* ]]

# Outlast's programs and packages do not become the parent's.
cmake --install build --prefix prefix >/dev/null
[[ ! -e prefix && ! -e build/CPackConfig.cmake && $(find build -name outlast-battle) == "" ]]
