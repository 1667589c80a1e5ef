#!/bin/sh
# Installs those of the given Debian packages that are missing.
set -eu

installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
missing=
for package; do
    echo "$installed" | grep -qxF "installed $package" || missing="$missing $package"
done
[ -z "$missing" ] || echo "Missing packages:$missing"
