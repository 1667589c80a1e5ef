#!/bin/sh
# Prints the C file that defines what src/host/assets/embedded.h declares.
# usage: embed.sh FILE... -- HOST_SOURCE...
# The assembler reads the bytes itself, which is far faster than compiling arrays.
set -eu

files=
while [ "$1" != -- ]; do
    files="$files $1"
    shift
done
shift

echo '#include "host/assets/embedded.h"'

# shellcheck disable=SC2086 # make has already split these names at spaces
wc -c $files /dev/null | LC_ALL=C sort -b -k 2 | awk '
    $2 == "total" || $2 == "/dev/null" { next }
    {
        name = "embedded_bytes_" ++count
        printf "__asm__(\".pushsection .rodata\\n.balign 16\\n%s: .incbin \\\"%s\\\"\\n", name, $2
        printf ".byte 0\\n.popsection\");\n"
        printf "extern const unsigned char %s[] __attribute__((visibility(\"hidden\")));\n", name
        rows = rows sprintf("    {\"%s\", %s, %s},\n", $2, name, $1)
    }
    END {
        printf "const EmbeddedFile embedded_files[] = {\n%s    {NULL, NULL, 0},\n};\n", rows
        printf "const size_t embedded_file_count = %d;\n", count
    }'

sed -n 's/^int luaopen_host_\([a-z0-9_]*\)(lua_State \*L)[^;]*$/\1/p' "$@" | awk '
    {
        printf "int luaopen_host_%s(lua_State *L);\n", $1
        rows = rows sprintf("    {\"host.%s\", luaopen_host_%s},\n", $1, $1)
    }
    END { printf "const luaL_Reg host_modules[] = {\n%s    {NULL, NULL},\n};\n", rows }'
