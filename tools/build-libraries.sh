#!/bin/sh
# usage: build-libraries.sh SOURCES PREFIX SYSTEM=linux|windows|web CC=... AR=... [NAME=VALUE...]
# Fetches the libraries of a runtime into SOURCES, and builds them for one toolchain:
#   PREFIX/include, PREFIX/liblua.a, PREFIX/libraries.a (all the others), PREFIX/licences.txt
# mk/libraries/rules.mk lists what else may be set.
set -eu

tools=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1" "$2"
sources=$(cd "$1" && pwd)
prefix=$(cd "$2" && pwd)
shift 2

"$tools/fetch-sources.sh" "$sources" lua5.4 libsdl2 libsdl2-mixer libsdl2-image libwebp zlib \
    libpng1.6 freetype expat jansson libzstd

# What the caller's make was told is about graze, and not about these.
unset MAKEFLAGS MFLAGS MAKELEVEL CFLAGS CPPFLAGS LDFLAGS
exec make -s -C "$prefix" -f "$tools/../mk/libraries/rules.mk" -j"${JOBS:-$(nproc)}" \
    SOURCES="$sources" "$@"
