std = "lua54"
max_line_length = 100
self = false

files["tests"] = { std = "+busted" }

-- Annotations declare functions with no bodies, and keep each sentence on one line.
local annotations = { unused = false, max_comment_line_length = false }
files["scripts/types"] = annotations
files["scripts/native"] = annotations
