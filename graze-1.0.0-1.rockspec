rockspec_format = "3.0"
package = "graze"
version = "1.0.0-1"

-- Built from a checkout, or from the archive that `make dist` writes: luarocks --lua-version=5.4 make
source = { url = "file://build/graze-1.0.0.tar.gz" }

description = {
  summary = "Exact 2D collision: shapes, contacts, rays, sweeps and a world that moves bodies",
  detailed = "The collision module of the graze runtime, for any Lua 5.4. It needs no SDL.",
  license = "MIT",
}

dependencies = { "lua ~> 5.4" }

build = {
  type = "make",
  build_target = "module",
  install_target = "install-module",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LUA_CFLAGS = "-I$(LUA_INCDIR)",
    MODULEDIR = "$(LIBDIR)",
  },
}
