-- Draws the mods screen, and tells it what lies where.
local draw = require "runtime.api.draw"
local style = require "runtime.overlay.style"
local menu = require "runtime.mods.menu"
local mod_list = require "runtime.mods.mod_list"
local path = require "runtime.util.path"

local MARGIN, HEADER, FOOTER, MOD_HEIGHT, OPTION_HEIGHT, GAP = 24, 60, 40, 60, 32, 4
local CENTER = { align = "center", valign = "middle", size = 15 }

local first_row, scale = 1, 1

---@param x number
---@param y number
---@param w number
---@param h number
---@param press function
local function area(x, y, w, h, press)
  table.insert(
    menu.areas,
    { x = x * scale, y = y * scale, w = w * scale, h = h * scale, press = press }
  )
end

---@param label string
---@param x number
---@param y number
---@param w number
---@param press function
local function button(label, x, y, w, press)
  draw.rounded_rect(x, y + 2, w, OPTION_HEIGHT - 4, 6, "#414c66")
  draw.text(label, x + w / 2, y + OPTION_HEIGHT / 2, style.text, CENTER)
  area(x, y, w, OPTION_HEIGHT, press)
end

---@param x number
---@param y number
---@param color string? Nil if it is off.
local function switch(x, y, color)
  draw.rounded_rect(x, y - 10, 40, 20, 10, color or "#414c66")
  draw.circle(x + (color and 30 or 10), y, 7, color and "#12151c" or style.faint)
end

---@param mod graze.ModSource
---@return string
local function scope_of(mod)
  local names = {}
  for name in pairs(mod.status and mod.status.scenes or {}) do
    names[#names + 1] = name
  end
  return #names > 0 and "for " .. table.concat(names, ", ") or ""
end

---@param mod graze.ModSource
---@param y number
---@param width number
local function draw_mod(mod, y, width)
  local status, why = mod.status or {}, mod.failure or mod.problem
  local left, name = MARGIN + 68, style.clip(mod_list.name(mod), 40)
  switch(
    MARGIN + 14,
    y + MOD_HEIGHT / 2,
    not mod.unwanted and (why and style.bad or style.good) or nil
  )
  draw.text(name, left, y + 4, style.text, { size = 18 })
  local facts = ("%s  %s  %s"):format(
    status.version or "",
    status.author and "by " .. status.author or "",
    scope_of(mod)
  )
  local x = left + 12 + draw.text_size(name, { size = 18 })
  draw.text(style.clip(facts:gsub("%s%s+", "   "), 70), x, y + 9, style.faint, { size = 13 })
  local wrap = width - left - MARGIN - 8
  -- The folder would leave no room for the cause.
  local folder = (path.folder(mod.label) .. "/"):gsub("%p", "%%%0")
  local whole = why and "Off: " .. why:gsub("^" .. folder, "") or status.description or ""
  local text = style.clip(whole, math.floor(wrap / 3.6))
  text = #text < #whole and text .. "…" or text
  draw.text(text, left, y + 27, why and style.bad or style.faint, { size = 12, wrap = wrap })
end

---@param row graze.MenuRow
---@param y number
---@param width number
---@param act fun(direction: integer): function
---@param is_chosen boolean
local function draw_option(row, y, width, act, is_chosen)
  local right, middle = width - MARGIN - 8, y + OPTION_HEIGHT / 2
  local label = row.is_removal and "Remove this mod" or style.clip(row.option:gsub("_", " "), 40)
  draw.text(
    label,
    MARGIN + 68,
    middle,
    row.is_removal and style.bad or style.text,
    { size = 14, valign = "middle" }
  )
  if type(row.value) == "number" then
    button("-", right - 170, y, 40, act(-1))
    draw.text(style.show(row.value), right - 85, middle, style.text, CENTER)
    button("+", right - 40, y, 40, act(1))
  elseif type(row.value) == "boolean" then
    switch(right - 40, middle, row.value and style.good or nil)
  elseif row.value then
    draw.text(
      style.clip(row.value, -40) .. (is_chosen and "_" or ""),
      right,
      middle,
      is_chosen and style.warning or style.text,
      { align = "right", valign = "middle", size = 14 }
    )
  end
end

---@param row graze.MenuRow
---@return number
local function height_of(row)
  return (row.option or row.is_removal) and OPTION_HEIGHT or MOD_HEIGHT
end

---@param rows graze.MenuRow[]
---@param room number
---@return integer # The last row in view.
local function scroll(rows, room)
  first_row = math.min(first_row, menu.chosen)
  while true do
    local last, used = first_row, 0
    for i = first_row, #rows do
      used = used + height_of(rows[i]) + GAP
      last = used <= room and i or last
    end
    if last >= menu.chosen then
      return math.min(last, #rows)
    end
    first_row = first_row + 1
  end
end

---@param width number
---@param height number
local function draw_rows(width, height)
  local rows, y = menu.rows(), HEADER
  local last = scroll(rows, height - HEADER - FOOTER)
  for i = first_row, last do
    local row, h = rows[i], height_of(rows[i])
    local function act(direction)
      return function()
        menu.chosen = i
        menu.act(row, direction)
      end
    end
    draw.rounded_rect(
      MARGIN,
      y,
      width - 2 * MARGIN,
      h,
      8,
      i == menu.chosen and style.button or style.field
    )
    area(MARGIN, y, width - 2 * MARGIN, h, act(0))
    if h == MOD_HEIGHT then
      draw_mod(row.mod, y, width)
    else
      draw_option(row, y, width, act, i == menu.chosen)
    end
    y = y + h + GAP
  end
  if #rows == 0 then
    draw.text("This game has no mods yet.", width / 2, height / 2, style.faint, CENTER)
  end
  local function page_button(label, x, row)
    if rows[row] then
      button(label, x, height - FOOTER + 2, 70, function()
        menu.chosen, first_row = row, row > last and row or 1
      end)
    end
  end
  page_button("Earlier", width - MARGIN - 148, first_row - 1)
  page_button("More", width - MARGIN - 70, last + 1)
end

---@param width number
---@param height number
local function draw_question(width, height)
  local question, x, y = assert(menu.question), width / 2, height / 2
  menu.areas = {}
  draw.rect(0, 0, width, height, "#000000a0")
  draw.rounded_rect(x - 270, y - 80, 540, 160, 12, style.button)
  draw.text(
    question.text,
    x,
    y - 30,
    style.text,
    { align = "center", valign = "middle", size = 16, wrap = 500 }
  )
  button(question.verb .. " (Enter)", x - 160, y + 28, 150, function()
    menu.answer(true)
  end)
  button("Cancel (Esc)", x + 10, y + 28, 150, function()
    menu.answer(false)
  end)
end

---@param width number
---@param height number
---@param pixels number Scene pixels to one of these units.
return function(width, height, pixels)
  menu.areas, scale = {}, pixels
  draw.rect(0, 0, width, height, "#12151c")
  draw.text("Mods", MARGIN, 14, style.text, { size = 26 })
  button("Back (Esc)", width - MARGIN - 110, 14, 110, menu.close)
  local help = "Arrows choose, Enter switches. Drop a mod's zip here to install it."
  draw.text(help, MARGIN, height - FOOTER + 10, style.faint, { size = 13 })
  draw_rows(width, height)
  if menu.question then
    draw_question(width, height)
  end
end
