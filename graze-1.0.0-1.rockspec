rockspec_format = "3.0"
package = "graze"
version = "1.0.0-1"

-- Built from a checkout, or from the archive that `make dist` writes: luarocks --lua-version=5.4 make
source = { url = "file://build/graze-1.0.0.tar.gz" }

description = {
  summary = "Exact 2D collision: shapes, contacts, rays, sweeps and a world that moves bodies",
  detailed = "The collision module of the graze runtime, for Lua 5.4 or LuaJIT. It needs no SDL.",
  license = "MIT",
}

-- To LuaRocks, LuaJIT is 5.1. Lua 5.1 itself will not do.
dependencies = { "lua >= 5.1, < 5.5, ~= 5.2, ~= 5.3" }

build = {
  type = "make",
  build_target = "module",
  install_target = "install-module",
  variables = {
    BUILD = "build/rock",
    SCRIPTDIR = "$(LUADIR)",
    CFLAGS = "$(CFLAGS)",
    LUA_CFLAGS = "-I$(LUA_INCDIR)",
    MODULEDIR = "$(LIBDIR)",
  },
}
