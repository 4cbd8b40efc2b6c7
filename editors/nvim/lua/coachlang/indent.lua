--- Indentation while typing, close to the formatter's.
local M = {}

--- Bounds the search for the open bracket, in lines.
local REACH = 200

---@param number integer
---@return string
local function code_of(number)
  local blanked = vim.fn.getline(number):gsub('"[^"]*"?', function(text)
    return ("_"):rep(#text)
  end)
  return (blanked:gsub("#.*", ""))
end

---@param line integer
---@return integer
function M.of_line(line)
  local depth = 0
  for number = line - 1, math.max(1, line - REACH), -1 do
    local code = code_of(number)
    for column = #code, 1, -1 do
      local char = code:sub(column, column)
      depth = depth + (char == ")" and 1 or char == "(" and -1 or 0)
      if depth < 0 then
        local head, rest = code:match("^%(([%l_]*)(.*)", column)
        if head == "" then
          return column
        end
        local aligns = (head == "and" or head == "or" or head == "reg") and rest:find("%S")
        return aligns and column + #head + 1 or vim.fn.indent(number) + vim.fn.shiftwidth()
      end
    end
    if code:find("^%(") then
      break
    end
  end
  return 0
end

return M
