-- Nothing can be linked or run for macOS here, since SDL's back end needs Apple's headers.
local host = require "tests.support.host"

describe("for macOS", function()
  it("the platform's files compile, and leave nothing of os.h undefined", function()
    local script = [[
      set -e
      for file in "$0"/src/platform/macos.c "$0"/src/platform/desktop.c "$0"/src/platform/posix*.c; do
        "$ZIG" cc -target aarch64-macos -std=c11 -D_GNU_SOURCE -Wall -Wextra -Werror -I"$0/src" \
          -c "$file" -o "$(basename "$file" .c).o"
      done
      { echo '#include "platform/os.h"'; echo 'void (*const all[])(void) = {'
        grep -o 'os_[a-z_]*(' "$0/src/platform/os.h" | sed 's/\(.*\)(/(void (*)(void))\1,/'
        echo '}; int main(int count, char **words) { (void)words; all[count](); }'; } >all.c
      "$ZIG" cc -target aarch64-macos -I"$0/src" all.c ./*.o -o linked
      head -c 4 linked]]
    local env = {
      ZIG_GLOBAL_CACHE_DIR = host.build .. "/zig-cache",
      ZIG_LOCAL_CACHE_DIR = host.build .. "/zig-cache",
    }
    local result = host.execute({ "sh", "-c", script, host.root }, { env = env, timeout = 600 })
    assert.equal(0, result.status, result.stderr)
    assert.equal("\xCF\xFA\xED\xFE", result.stdout) -- how a 64-bit Mach-O file starts
  end)
end)
