# shellcheck shell=bash
# How .ci/run gets the programs that it needs. What is there already is kept.

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/kokowidgets-ci"
mkdir -p "$TOOLS"

need_uv() {
    uv --version && return
    python3 -m venv "$TOOLS/uv"
    "$TOOLS/uv/bin/pip" install -q uv
    PATH="$TOOLS/uv/bin:$PATH"
}

# need_debian COMMAND PACKAGE...
need_debian() {
    command -v "$1" && return
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -q
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qy --no-install-recommends "${@:2}"
}

need_chromium() {
    need_debian chromium chromium fonts-dejavu-core
}

# need_conda FOLDER ARGUMENT...: conda-forge's packages, in $TOOLS/FOLDER.
need_conda() {
    local folder="$TOOLS/$1"
    [ "$(cat "$folder/.asked-for" 2>/dev/null)" = "$*" ] && return
    rm -rf "$folder"
    micromamba create -qy -p "$folder" -c conda-forge "${@:2}"
    echo "$*" >"$folder/.asked-for"
}
