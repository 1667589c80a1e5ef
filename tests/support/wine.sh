#!/bin/sh
# Stands in for the program, so that a spec runs graze.exe under wine.
exec wine "$GRAZE_BUILD/runtimes/windows/graze.exe" "$@"
