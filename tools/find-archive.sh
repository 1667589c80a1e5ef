#!/bin/sh
# usage: find-archive.sh PKG_CONFIG PACKAGE
# Prints the path of a package's static library, if it has one in its own library folder.
set -eu

name=$($1 --libs-only-l "$2" | sed 's/^-l\([^ ]*\).*/\1/')
archive=$($1 --variable=libdir "$2")/lib$name.a
[ ! -f "$archive" ] || echo "$archive"
