#!/bin/sh
# usage: list-host-modules.sh HOST_SOURCE...
# Prints the C that defines host_modules, for src/host/assets/embedded.h.
set -eu

echo '#include "host/assets/embedded.h"'
sed -n 's/^int luaopen_host_\([a-z0-9_]*\)(lua_State \*L)[^;]*$/\1/p' "$@" | awk '
    {
        printf "int luaopen_host_%s(lua_State *L);\n", $1
        rows = rows sprintf("    {\"host.%s\", luaopen_host_%s},\n", $1, $1)
    }
    END { printf "const luaL_Reg host_modules[] = {\n%s    {NULL, NULL},\n};\n", rows }'
