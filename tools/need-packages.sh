#!/bin/sh
# usage: need-packages.sh DEBIAN_PACKAGE...
# Installs those that are missing. On a system without apt, names them and fails.
set -eu

table=$(dirname "$0")/packages.txt

column() {
    awk -v name="$1" -v at="$2" '$1 == name { print $at }' "$table"
}

has() {
    command -v "$1" >/dev/null
}

shows_sign() {
    names=$(echo "${1#*:}" | tr , ' ')
    for name in $names; do
        case $1 in
        bin:*) has "$name" && return ;;
        pkg:*) "${PKG_CONFIG:-pkg-config}" --exists "$(with_version "$name")" 2>/dev/null && return ;;
        lua:*) "$lua" -e "assert(_VERSION == 'Lua 5.4') require '$name'" 2>/dev/null && return ;;
        esac
    done
    return 1
}

with_version() {
    case $1 in
    lua*) echo "$1 >= 5.4 $1 < 5.5" ;;
    *) echo "$1" ;;
    esac
}

# A copy that the user built will do. Without apt, a package with no sign cannot be told, so passes.
is_present() {
    echo "$installed" | grep -qxF "installed $1" && return
    sign=$(column "$1" 2)
    [ -z "$sign" ] || { shows_sign "$sign"; return; }
    ! has apt-get
}

# Prints the names from one column of the table, or Debian's own where that has none.
names_in() {
    for package in $missing; do
        name=$(column "$package" "$1")
        [ "$name" != - ] || name="$package(luarocks)"
        printf ' %s' "$name"
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

lua=$(command -v lua5.4 || command -v lua54 || echo lua)
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
missing=
for package in $(printf '%s\n' "$@" | sort -u); do
    is_present "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if ! has apt-get; then
    echo "graze needs packages that are missing. Install them, then run this again."
    echo "  Debian:$missing"
    echo "  Fedora:$(names_in 3)"
    echo "  Arch:$(names_in 4)"
    exit 1
fi >&2

if [ "$(id -u)" != 0 ] && ! has sudo; then
    echo "graze needs packages that are missing, and there is no sudo. As root, run:"
    echo "  apt-get update && apt-get install$missing"
    exit 1
fi >&2

echo "Installing with apt-get$([ "$(id -u)" = 0 ] || echo ', through sudo'):$missing"
# One unreachable source fails the update, though the packages may well come from another.
as_root apt-get -qq update || true
# shellcheck disable=SC2086 # one word a package
as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -y -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 --no-install-recommends \
    install $missing
