# shellcheck shell=bash
# What arena/battle, tests/run and .ci/run do first: install what is missing, and build.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

# shellcheck disable=SC2034 # for the scripts that read this file
build_packages=(gcc libc6-dev make cmake pkg-config libwebsockets-dev libcjson-dev zlib1g-dev
    libarchive-dev)

fail() {
    echo "error: $*" >&2
    exit 1
}

is_installed() {
    # Newer releases provide pkg-config under another name.
    [[ $1 == pkg-config ]] && command -v pkg-config >/dev/null && return
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# install_packages PACKAGE...: installs those that are missing, and says which. Without apt it
# leaves the build to name what it lacks.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable source fails the update, though the others may have all that we need.
    "${apt[@]}" update >&2 || true
    quietly "${apt[@]}" -o DPkg::Lock::Timeout=600 install -y --no-install-recommends \
        "${missing[@]}" || fail "could not install ${missing[*]}"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# build DIRECTORY "TARGET..." [CMAKE_OPTION...]: one build at a time in each directory.
build() {
    local directory=$root/$1 goals
    read -ra goals <<<"$2"
    shift 2
    mkdir -p "$directory" || fail "cannot make $directory"
    (
        exec 9<"$directory"
        command -v flock >/dev/null && flock 9
        # A checkout that was moved or copied has a cache that points to its old place.
        if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$directory/CMakeCache.txt"; then
            rm -rf "$directory/CMakeCache.txt" "$directory/CMakeFiles"
        fi
        echo "Building in $directory" >&2
        quietly cmake -S "$root" -B "$directory" "$@" &&
            quietly cmake --build "$directory" --parallel "$(getconf _NPROCESSORS_ONLN)" \
                --target "${goals[@]}"
    ) || fail "the build failed"
}
