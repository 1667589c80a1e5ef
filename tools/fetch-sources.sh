#!/bin/sh
# usage: fetch-sources.sh FOLDER SOURCE_PACKAGE...
# Unpacks Debian's source packages, with its patches, as FOLDER/NAME.
# Changes no file of the system, and needs no root.
set -eu

mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
exec 9>"$folder/lock"
flock 9

# usage: private_apt LIST ARGUMENT...
private_apt() {
    list=$1
    shift
    apt-get -qq -o Dir::Etc::sourcelist="$folder/apt/$list" \
        -o Dir::Etc::sourceparts="$folder/apt/none" -o Dir::State::lists="$folder/apt/lists" \
        -o Dir::Cache="$folder/apt/cache" -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Retries=3 "$@"
}

# The system's own archives, asked for sources where it asks them for binaries.
list_archives() {
    mkdir -p "$folder/apt/none" "$folder/apt/lists/partial" "$folder/apt/cache"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | sed -n 's/^\(Debian\|Ubuntu\) //p' | sort -u >"$folder/apt/sources.list"
    if [ ! -s "$folder/apt/sources.list" ]; then
        echo "The libraries come from Debian's source packages: run 'apt-get update' first." >&2
        exit 1
    fi
    # One unreachable archive fails the update, though the packages may well come from another.
    private_apt sources.list update || true
}

# A mirror may list a file that it does not hold, so each archive is tried, security's first.
download() {
    : >../fetch.log
    { grep -e -security ../apt/sources.list || true; grep -v -e -security ../apt/sources.list; } |
        while read -r archive; do
            rm -f ./*
            echo "$archive" >../apt/one.list
            private_apt one.list source --download-only --only-source "$1" >>../fetch.log 2>&1 &&
                echo fetched && break
        done | grep -q fetched && return
    cat ../fetch.log >&2
    echo "Cannot fetch the source package $1." >&2
    return 1
}

listed=
for name; do
    [ ! -d "$folder/$name" ] || continue
    [ -n "$listed" ] || list_archives
    listed=yes
    echo "  FETCH $name"
    rm -rf "$folder/$name.download"
    mkdir "$folder/$name.download"
    cd "$folder/$name.download"
    download "$name"
    dpkg-source -q --no-check --no-copy -x ./*.dsc unpacked
    mv unpacked "../$name"
    cd ..
    rm -r "$name.download"
done
