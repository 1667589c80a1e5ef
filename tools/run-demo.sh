#!/bin/sh
# usage: run-demo.sh BUILD SCENE [OPTION...]
# Runs a scene in a window. With no display, plays it with scripted input and saves a picture.
set -eu

build=$1
scene=$2
shift 2

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${SDL_VIDEODRIVER:-}" ]; then
    exec "$build/graze" "$scene" "$@"
fi

picture=$build/$(basename "$scene" .lua).png
printf '1 down d\n1 down s\n' >"$build/demo-input.txt"
"$build/graze" "$scene" --headless --frames 70 --input "$build/demo-input.txt" \
    --screenshot "$picture" "$@"
echo "There is no display, so \"$scene\" ran headless for 70 frames with D and S held."
echo "Its last frame is in $picture"
