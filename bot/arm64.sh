# shellcheck shell=bash
# Cross-builds for ARM64 Linux on Debian. The libraries are Debian's own for that processor,
# unpacked in build-arm64/sysroot: the system's list of architectures stays as it is.
# shellcheck source=arena/prepare.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../arena/prepare.sh"

sysroot=$root/build-arm64/sysroot

# unpack_arm64 PACKAGE...: with all that they depend on.
unpack_arm64() {
    [[ -f $sysroot/packages && $(<"$sysroot/packages") == "$*" ]] && return
    echo "Fetching $* for ARM64" >&2
    local state=$root/build-arm64/apt archive link
    rm -rf "$state" "$sysroot"
    mkdir -p "$state/lists/partial" "$state/archives/partial" "$sysroot"
    touch "$state/status"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)")
    quietly "${apt[@]}" update || true # one unreachable source fails it
    quietly "${apt[@]}" install -y --download-only --no-install-recommends "$@" ||
        fail "could not fetch $* for ARM64; this needs Debian's sources"
    for archive in "$state"/archives/*.deb; do dpkg-deb --extract "$archive" "$sysroot"; done
    while IFS= read -rd '' link; do
        ln -sfnr "$sysroot$(readlink "$link")" "$link"
    done < <(find "$sysroot" -type l -lname '/*' -print0)
    rm -rf "$state"
    echo "$*" >"$sysroot/packages"
}

# build_arm64 "TARGET..." [CMAKE_OPTION...]
build_arm64() {
    install_packages "${build_packages[@]}" gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    local package libraries=(libcmocka-dev)
    for package in "${build_packages[@]}"; do
        [[ $package != *-dev ]] || libraries+=("$package")
    done
    unpack_arm64 "${libraries[@]}"
    # CMake does not find the folder of libraries by itself in a sysroot whose path has a space.
    PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig:$sysroot/usr/share/pkgconfig \
        build build-arm64 "$@" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_SYSROOT="$sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DOUTLAST_STATIC=ON \
        -DCMAKE_LIBRARY_PATH=/usr/lib/aarch64-linux-gnu \
        -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$sysroot"
}
