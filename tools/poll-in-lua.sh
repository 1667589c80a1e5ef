#!/bin/sh
# usage: poll-in-lua.sh LUA_SOURCE COPY
# Copies Lua's source, with a poll wherever a script can spend time: see src/platform/web_poll.h.
set -eu

copy=$2
rm -rf "$copy.new"
cp -R "$1" "$copy.new"
cp "$(dirname "$0")/../src/platform/web_poll.h" "$copy.new"

# usage: edit FILE SED_COMMAND. Another version of Lua must not lose a poll in silence.
edit() {
    file=$copy.new/$1
    sed -e "$2" "$file" >"$file.edited"
    if cmp -s "$file" "$file.edited"; then
        echo "poll-in-lua.sh: nothing in $1 matches: $2" >&2
        exit 1
    fi
    mv "$file.edited" "$file"
}

edit lprefix.h '/^#define lprefix_h/a #include "web_poll.h"'

# Jumps and calls. One call into C may take milliseconds, so a few dozen are enough for a look.
edit lvm.c '/^#define dojump(/s/updatetrap(ci)/OS_POLL(1); &/'
edit lvm.c '/vmcase(OP_FORLOOP)/a OS_POLL(1);'
edit lvm.c '/vmcase(OP_TFORLOOP)/,/l_tforloop:/s/l_tforloop:/& OS_POLL(1);/'
edit lvm.c 's/^ startfunc:/& OS_POLL(4);/'
edit ldo.c 's/n = (\*f)(L);/& OS_POLL(128);/'

# Loops in the libraries, and in the compiler.
edit lapi.c '/^LUA_API [a-z]* lua_geti (/a OS_POLL(4);'
edit lstrlib.c 's/^ *init:/& OS_POLL(1);/'
edit lstrlib.c '/^static int singlematch (/,/{$/s/{$/& OS_POLL(1);/'
edit lstrlib.c 's/while (n-- > 1\|while (++s < ms->src_end/& \&\& (OS_POLL(1), 1)/'
edit llex.c '/^void luaX_next (/a OS_POLL(16);'

# Single steps that take as long as their strings or tables are.
edit lstrlib.c 's/if (memcmp(init,/OS_POLL_BYTES(l2); &/'
edit lstring.c '/^int luaS_eqlngstr (/a OS_POLL_BYTES(a->u.lnglen);'
edit lvm.c '/^static int l_strcmp (/a OS_POLL_BYTES(tsslen(ls));'
edit lmem.c '/^void \*luaM_malloc_ (/a OS_POLL_BYTES(size);'

rm -rf "$copy"
mv "$copy.new" "$copy"
