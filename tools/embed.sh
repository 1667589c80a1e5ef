#!/bin/sh
# usage: embed.sh [NAME=]FILE...
# Prints the C that defines embedded_files, for src/host/assets/embedded.h. The bytes are one string
# literal: every compiler takes that, and far faster than an array of numbers.
set -eu

zero=$(mktemp)
trap 'rm -f "$zero"' EXIT
printf '\0' >"$zero"
entries=$(printf '%s\n' "$@" | LC_ALL=C sort)
files=$(echo "$entries" | sed 's/.*=//')

echo '#include "host/assets/embedded.h"'
echo 'static const unsigned char bytes[] = ""'
for file in $files; do printf '%s\n' "$file" "$zero"; done | xargs cat |
    od -An -v -tx1 | tr -s ' ' | LC_ALL=C sed 's/ $//; s/ /\\x/g; s/.*/"&"/'
echo ';'

# shellcheck disable=SC2086 # make has already split these names at spaces
wc -c $files /dev/null | NAMES=$(echo "$entries" | sed 's/=.*//') awk '
    BEGIN {
        split(ENVIRON["NAMES"], names, "\n")
        print "const EmbeddedFile embedded_files[] = {"
    }
    $2 == "total" || $2 == "/dev/null" { next }
    {
        printf "    {\"%s\", bytes + %d, %d},\n", names[++count], offset, $1
        offset += $1 + 1
    }
    END { printf "    {NULL, NULL, 0},\n};\nconst size_t embedded_file_count = %d;\n", count }'
