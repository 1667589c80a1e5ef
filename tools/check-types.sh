#!/bin/bash
# usage: check-types.sh FOLDER SCRATCH
# Runs lua-language-server's checks on FOLDER, with the settings in its .luarc.json.
set -euo pipefail

mkdir -p "$2"
scratch=$(realpath "$2")

# The output is drawn for a terminal, with colours and a progress bar.
lua-language-server --check "$(realpath "$1")" --checklevel Warning \
    --logpath "$scratch/log" --metapath "$scratch/meta" |
    tr '\r' '\n' | sed -E 's/\x1b\[[0-9;]*m//g; /^(Initializing|[>=]+ |\s*$)/d'
