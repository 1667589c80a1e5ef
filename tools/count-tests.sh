#!/bin/sh
# usage: count-tests.sh RESULTS...
# Adds up what run-test.sh left in these folders. Fails unless tests ran and none failed.
find "$@" -name '*.count' -exec cat {} + | awk '
    { passed += $1; failed += $2; skipped += $3 }
    END {
        printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
        exit failed || !(passed + skipped)
    }'
