#!/bin/sh
# usage: check-cycles.sh FILE...
# No file of src/ or of the runtime depends on itself, by includes or by `require`. A C file and its
# header count as one.
awk '
    function unit(path) {
        sub(/^(src|scripts)\//, "", path)
        sub(/[.][a-z]+$/, "", path)
        return path
    }
    FILENAME ~ /^src\// && /^[ \t]*#[ \t]*include "/ {
        split($0, quoted, "\"")
        print unit(FILENAME), unit(quoted[2])
    }
    FILENAME ~ /^scripts\/runtime\// {
        for (rest = $0; match(rest, /require[ (]*"runtime[.][a-z0-9_.]+"/); ) {
            split(substr(rest, RSTART, RLENGTH), quoted, "\"")
            rest = substr(rest, RSTART + RLENGTH)
            gsub(/[.]/, "/", quoted[2])
            print unit(FILENAME), quoted[2]
        }
    }
' "$@" </dev/null | LC_ALL=C tsort >/dev/null
