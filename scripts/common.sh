# shellcheck shell=bash
# Shared by the scripts here, which source it from the repository's root.

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "Without sudo, this must be run as root: $*" >&2
        return 1
    fi
}

# Installs those of the named Debian or Ubuntu packages that are missing.
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here; assuming that the equivalents of these are installed: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    as_root apt-get update -q || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -q -y --no-install-recommends "${missing[@]}"
}

# Each of these installs its arguments too.
install_for_running() {
    install_missing gcc libc6-dev make cmake ocl-icd-opencl-dev pocl-opencl-icd libpng-dev "$@"
}

install_for_testing() {
    install_for_running g++ clang libcmocka-dev netpbm oclgrind python3 "$@"
}

# The build folder; set CLFRONT_BUILD to use another.
export CLFRONT_BUILD=${CLFRONT_BUILD:-$PWD/build}

# Arguments go to `cmake --build`.
build() {
    cmake -S . -B "$CLFRONT_BUILD"
    cmake --build "$CLFRONT_BUILD" --parallel "$(nproc)" "$@"
}
