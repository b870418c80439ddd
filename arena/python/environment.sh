# shellcheck shell=bash
# The pinned Python environment that arena/train, arena/tune and the tests share.
# shellcheck source=arena/prepare.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../prepare.sh"

# Makes build-python/, unless it already holds what requirements.txt asks for.
install_python_environment() {
    local environment=$root/build-python pins=$root/arena/python/requirements.txt
    mkdir -p "$environment" || fail "cannot make $environment"
    (
        exec 9<"$environment"
        command -v flock >/dev/null && flock 9
        if ! "$environment/bin/python" -c 'import pip' 2>/dev/null; then
            install_packages python3 python3-venv
            python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
                fail "python3 must be 3.11 or later"
            quietly python3 -m venv --clear "$environment" || exit
        fi
        cmp -s "$pins" "$environment/requirements.txt" && exit
        echo "Installing Python packages in $environment" >&2
        quietly "$environment/bin/python" -m pip install --only-binary :all: -r "$pins" &&
            cp "$pins" "$environment/requirements.txt"
    ) || fail "could not install the Python environment"
}

# run_command NAME ARGUMENT...: all of arena/train or arena/tune. With OUTLAST_BUILD naming a build
# folder, it builds nothing.
run_command() {
    local name=$1 help
    shift
    # Help and mistakes need no installation.
    command -v python3 >/dev/null || install_packages python3
    help=$(python3 "$root/arena/python/options.py" "$name" "$@") || exit
    if [[ $help ]]; then
        echo "$help"
        exit
    fi
    install_python_environment
    if [[ -z ${OUTLAST_BUILD:-} ]]; then
        install_packages "${build_packages[@]}"
        build build all
    fi
    exec "$root/build-python/bin/python" "$root/arena/python/$name.py" "$@"
}
