local host = require "tests.support.host"
local lfs = require "lfs"

local pages = { "README.md" }
for name in lfs.dir("docs") do
  pages[#pages + 1] = name:find("%.md$") and "docs/" .. name or nil
end
table.sort(pages)

local function line_at(text, position)
  return select(2, text:sub(1, position):gsub("\n", "")) + 1
end

local function sample_folder()
  local folder = host.folder()
  assert.equal(
    0,
    host.execute({ "cp", "-R", host.root .. "/tests/fixtures/samples/.", folder }).status
  )
  return folder
end

-- A sample whose first line is a comment that names a file is saved under that name, in a folder
-- that the whole page shares. So a page can build up a game of several files, with mods and tests.
local function run_sample(sample, page_folder)
  local name = sample:match("^%-%- ([%w_/.-]+%.lua)")
  local folder = name and page_folder or sample_folder()
  name = name or "main.lua"
  host.write(folder .. "/" .. name, sample)
  if name:find("_test%.lua$") then
    return host.run({ "test", name, "--update" }, { cwd = folder })
  end
  local is_part = (name:find("^mods/") or name:find("mod%.lua$"))
    and host.exists(folder .. "/main.lua")
  return host.run({ is_part and "main.lua" or name, "--headless", "--frames", 3 }, { cwd = folder })
end

local function anchors_of(page)
  local anchors = {}
  for heading in ("\n" .. host.read(page)):gmatch("\n#+ ([^\n]+)") do
    anchors[heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

for _, page in ipairs(pages) do
  describe(page, function()
    local text = assert(host.read(page))
    local page_folder = sample_folder()

    for position, sample in text:gmatch("()```lua\n(.-)```") do
      it("has a sample that runs at line " .. line_at(text, position), function()
        local result = run_sample(sample, page_folder)
        assert.equal(0, result.status, result.stdout .. result.stderr)
      end)
    end

    it("links only to what exists", function()
      for link in text:gsub("```.-```", ""):gsub("`[^`\n]*`", ""):gmatch("%]%(([^):]+)%)") do
        local file, anchor = link:match("^([^#]*)#?(.*)")
        local target = file == "" and page or (page:match(".*/") or "") .. file
        assert.is_true(host.exists(target), link)
        assert.is_true(anchor == "" or anchors_of(target)[anchor], link)
      end
    end)
  end)
end

describe("the API reference", function()
  it("is what `make docs` would write", function()
    local lines = {}
    local function write(...)
      lines[#lines + 1] = table.concat({ ... })
    end
    local environment = setmetatable({ io = { write = write } }, { __index = _G })
    assert(loadfile("tools/write-reference.lua", "t", environment))()
    assert(table.concat(lines) == host.read("docs/api.md"), "docs/api.md is stale: run make docs")
  end)
end)
