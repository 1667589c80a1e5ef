-- Busted's command line. The `busted` program itself may start another version of Lua.
require("busted.runner")({ standalone = false })
