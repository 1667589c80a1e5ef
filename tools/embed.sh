#!/bin/sh
# usage: embed.sh FILE...
# Prints the C that defines embedded_files, for src/host/assets/embedded.h. The bytes are one string
# literal: every compiler takes that, and far faster than an array of numbers.
set -eu

zero=$(mktemp)
trap 'rm -f "$zero"' EXIT
printf '\0' >"$zero"
files=$(printf '%s\n' "$@" | LC_ALL=C sort)

echo '#include "host/assets/embedded.h"'
echo 'static const unsigned char bytes[] = ""'
for file in $files; do printf '%s\n' "$file" "$zero"; done | xargs cat |
    od -An -v -tx1 | tr -s ' ' | LC_ALL=C sed 's/ $//; s/ /\\x/g; s/.*/"&"/'
echo ';'

# shellcheck disable=SC2086 # make has already split these names at spaces
wc -c $files /dev/null | awk '
    BEGIN { print "const EmbeddedFile embedded_files[] = {" }
    $2 == "total" || $2 == "/dev/null" { next }
    {
        printf "    {\"%s\", bytes + %d, %d},\n", $2, offset, $1
        offset += $1 + 1
        count++
    }
    END { printf "    {NULL, NULL, 0},\n};\nconst size_t embedded_file_count = %d;\n", count }'
