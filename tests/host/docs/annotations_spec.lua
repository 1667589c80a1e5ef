local host = require "tests.support.host"
local classes, aliases = require("tools.annotations").read("scripts/types")

local function members_of(class, members)
  members = members or {}
  for _, parent in ipairs(class.parents) do
    members_of(classes[parent], members)
  end
  for _, member in ipairs(class.members) do
    members[member.name] = member
  end
  return members
end

-- Each object of the running program: { class = name, types = { member = its Lua type } }.
local function probe_objects()
  local result = host.run({ "test", host.root .. "/tests/fixtures/api_probe_test.lua" })
  assert.equal(0, result.status, result.stderr)
  local objects, types = {}, {}
  for class, name, type in result.stdout:gmatch("%f[^\n\0](graze[%w.]*)\t?(%S*)\t?(%S*)") do
    if name == "" then
      objects[#objects + 1], types = { class = class, types = types }, {}
    else
      types[name] = type
    end
  end
  return objects
end

local LUA_TYPES = { number = "number", integer = "number", string = "string", boolean = "boolean" }

describe("the annotations", function()
  local objects

  setup(function()
    objects = probe_objects()
  end)

  it("cover every function and field that the program has", function()
    local missing = {}
    for _, object in ipairs(objects) do
      local members = classes[object.class] and members_of(classes[object.class]) or {}
      for name in pairs(object.types) do
        missing[#missing + 1] = not members[name] and object.class .. "." .. name or nil
      end
    end
    assert.equal("", table.concat(missing, " "))
  end)

  it("describe nothing that the program lacks, or has as another type", function()
    local wrong = {}
    for _, object in ipairs(objects) do
      for name, member in pairs(members_of(classes[object.class])) do
        local actual = object.types[name]
        local expected = member.kind ~= "field" and "function" or LUA_TYPES[member.type]
        local is_absent = member.optional and (actual or "nil") == "nil"
        if not (is_absent or actual and actual == (expected or actual)) then
          wrong[#wrong + 1] = ("%s: %s.%s is %s"):format(member.place, object.class, name, actual)
        end
      end
    end
    assert.equal("", table.concat(wrong, "\n"))
  end)

  it("have no class with functions that goes unchecked", function()
    local checked = {}
    for _, object in ipairs(objects) do
      for _, member in pairs(members_of(classes[object.class])) do
        checked[member] = true
      end
    end
    for _, class in ipairs(classes) do
      for _, member in ipairs(class.members) do
        assert(
          member.kind == "field" or checked[member],
          member.place .. ": no such object is probed"
        )
      end
    end
  end)

  it("have a sentence on each function, field and alias", function()
    local bare = {}
    for _, class in ipairs(classes) do
      for _, member in ipairs(class.members) do
        bare[#bare + 1] = not member.text:find("%a.*[.]") and member.place or nil
      end
    end
    for _, alias in ipairs(aliases) do
      bare[#bare + 1] = alias.text == "" and alias.name or nil
    end
    assert.equal("", table.concat(bare, "\n"))
  end)
end)
