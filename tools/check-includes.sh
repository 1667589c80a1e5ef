#!/bin/sh
# usage: check-includes.sh FILE...
# A folder of src/ includes only those before it in `layers`. Beyond standard C, bind sees Lua,
# host sees Lua and the libraries in `kept`, and only platform sees the headers of a system.
exec awk '
    BEGIN {
        count = split("base geom broadphase world mover step nav bind platform host", layers)
        for (i = 1; i <= count; i++) rank[layers[i]] = i
        standard = "^(assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string" \
            "|[a-z]+intrin|arm_neon|wasm_simd128)[.]h$"
        kept = "^(SDL[_a-z]*|unzip|zip|png|zlib|zstd[_a-z]*|expat|jansson|ft2build|freetype/.*)[.]h$"
    }
    function refuse(why) {
        printf "%s:%d: %s\n", FILENAME, FNR, why
        failed = 1
    }
    function may_see(layer, header) {
        if (header ~ standard) return 1
        if (header ~ /^(lua|lauxlib|lualib|luajit)[.]h$/) return layer == "bind" || layer == "host"
        return layer == (header ~ kept ? "host" : "platform")
    }
    FILENAME ~ /^src\// && /^[ \t]*#[ \t]*include[ \t]*["<]/ {
        split(FILENAME, own, "/")
        split($0, quoted, /["<>]/)
        header = quoted[2]
        split(header, target, "/")
        if (!(own[2] in rank))
            refuse("src/" own[2] " is not one of the layers")
        else if (header ~ /[.][.]/ || (/"/ && !(target[1] in rank)))
            refuse("write \"" header "\" as a path from src/")
        else if (target[1] in rank ? rank[target[1]] > rank[own[2]] : !may_see(own[2], header))
            refuse(own[2] " may not include " header)
    }
    END { exit failed }
' "$@" </dev/null
