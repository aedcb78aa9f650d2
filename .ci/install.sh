# shellcheck shell=bash

# need COMMAND PACKAGE...: installs Debian's packages unless the command is there already.
need() {
    command -v "$1" >/dev/null && return
    shift
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # Several scripts run at once, and apt takes only one.
    # shellcheck disable=SC2016
    flock "${TMPDIR:-/tmp}/duelist-apt.lock" "${as_root[@]}" sh -c \
        'apt-get update -qq && apt-get install -qq -y --no-install-recommends "$@" >/dev/null' sh "$@"
}
