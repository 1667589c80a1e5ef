#!/bin/sh
# usage: check-includes.sh FILE...
# Includes point one way: host -> bind -> world -> geom. Only bind and host see Lua, and only host
# sees anything else beyond standard C.
exec awk '
    BEGIN {
        rank["geom"] = 1; rank["world"] = 2; rank["bind"] = 3; rank["host"] = 4
        standard = "^(assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string" \
            "|[a-z]+intrin|arm_neon)[.]h$"
    }
    function refuse(why) {
        printf "%s:%d: %s\n", FILENAME, FNR, why
        failed = 1
    }
    FILENAME ~ /^src\// && /^[ \t]*#[ \t]*include/ {
        split(FILENAME, own, "/")
        split($0, quoted, /["<>]/)
        header = quoted[2]
        split(header, target, "/")
        if (!(own[2] in rank))
            refuse("src/" own[2] " is not one of the layers")
        else if (header ~ /[.][.]/ || (/"/ && !(target[1] in rank)))
            refuse("write \"" header "\" as a path from src/")
        else if (target[1] in rank) {
            if (rank[target[1]] > rank[own[2]])
                refuse(own[2] " may not include " header)
        } else if (rank[own[2]] < (header ~ standard ? 1 : header ~ /^(lua|lauxlib|lualib)[.]h$/ ? 3 : 4))
            refuse(own[2] " may not include " header)
    }
    END { exit failed }
' "$@" </dev/null
