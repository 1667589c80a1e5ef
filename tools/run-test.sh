#!/bin/sh
# usage: run-test.sh RESULTS NAME COMMAND...
# Runs one test file and leaves its counts in the folder RESULTS, for count-tests.sh. Shows its
# output only if it fails or VERBOSE is set.
set -eu

name=$2
result=$1/$(echo "$name" | tr / -)
shift 2

start=$(date +%s)
status=0
"$@" >"$result.log" 2>&1 </dev/null || status=$?

# The closing lines of cmocka, busted, node and `graze test`. A crash, or a file with no test, is a failure.
awk -v status=$status '
    /^\[  PASSED  \] [0-9]+ test/ { passed += $4 }
    /^\[  FAILED  \] .*[0-9]+ test\(s\), listed/ { failed += $(NF - 3) }
    /^\[  SKIPPED \] .*[0-9]+ test\(s\), listed/ { skipped += $(NF - 3) }
    /^[0-9]+ success(es)? \/ / { passed += $1; failed += $4 + $7; skipped += $10 }
    /^[0-9]+ passed, [0-9]+ failed$/ { passed += $1; failed += $3 }
    /^# pass [0-9]+$/ { passed += $3 }
    /^# (fail|cancelled) [0-9]+$/ { failed += $3 }
    END {
        if (!failed && (status || !(passed + skipped) && ENVIRON["NAME"] == "")) failed = 1
        print passed + 0, failed + 0, skipped + 0
    }' "$result.log" >"$result.count"

read -r passed failed _ <"$result.count"
verdict=ok
[ "$failed" = 0 ] || verdict=FAIL
if [ $verdict = FAIL ] || [ -n "${VERBOSE:-}" ]; then
    cat "$result.log"
fi
printf '  %-5s %s (%d in %d s)\n' $verdict "$name" $((passed + failed)) $(($(date +%s) - start))
[ $verdict = ok ]
