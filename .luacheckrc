std = "lua54"
max_line_length = 100
self = false

-- Tests hold whole lines of scenes in strings, which the formatter cannot break.
files["tests"] = { std = "+busted", max_line_length = 132 }

-- Annotations declare functions with no bodies, and keep each sentence on one line.
local annotations = { unused = false, max_comment_line_length = false }
files["scripts/types"] = annotations
files["scripts/native"] = annotations
