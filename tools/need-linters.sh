#!/bin/sh
# usage: need-linters.sh FOLDER
# Installs under FOLDER the two linters that Debian lacks, unless they are on the PATH already.
set -eu

folder=$1
mkdir -p "$folder"

if ! command -v lua-language-server >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "The type check needs lua-language-server. Install it, or micromamba to fetch it." >&2
        exit 1
    fi
    echo "Installing lua-language-server in $folder"
    micromamba create --quiet -y -p "$folder/conda" -c conda-forge lua-language-server=3.17.1
fi

# conda-forge's stylua, like cargo's by default, reads only Lua 5.1.
if ! stylua --help 2>/dev/null | grep -q Lua54; then
    "$(dirname "$0")/need-packages.sh" npm
    echo "Installing stylua in $folder"
    npm install --silent --no-save --prefix "$folder" @johnnymorganz/stylua-bin@2.5.2
fi
