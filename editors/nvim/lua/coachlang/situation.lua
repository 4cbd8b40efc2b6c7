--- The flags of `coachlang eval`, as the protocol's situation. The server checks the words in it.
local M = {}

---@class coachlang.Situation
---@field ball? number[]
---@field mode? string
---@field owner? string
---@field time? integer
---@field score? integer[]
---@field players? string[]

--- Each flag's example, and for numbers the pattern that finds them.
---@type table<string, { example: string, numbers?: string }>
local FLAGS = {
  ball = { example = "-20,10", numbers = "^([-+.%deE]+),([-+.%deE]+)$" },
  mode = { example = "play_on" },
  owner = { example = "our:7" },
  player = { example = "opp:9=-40,5" },
  score = { example = "2:1", numbers = "^(%d+):(%d+)$" },
  time = { example = "300", numbers = "^(%d+)$" },
}

---@param word string
---@return string[]
function M.complete(word)
  local flags = {}
  for name in vim.spairs(FLAGS) do
    if vim.startswith("--" .. name, word) then
      table.insert(flags, "--" .. name)
    end
  end
  return flags
end

---@param text string
---@param pattern string
---@return number[]|number|nil
local function numbers_in(text, pattern)
  local numbers = {}
  for index, part in ipairs({ text:match(pattern) }) do
    numbers[index] = tonumber(part)
    if not numbers[index] or math.abs(numbers[index]) == math.huge then
      return nil
    end
  end
  return #numbers > 1 and numbers or numbers[1]
end

---@param words string[]
---@return coachlang.Situation? situation
---@return string? mistake
function M.parse(words)
  local situation, rest = {}, vim.iter(words)
  for word in rest do
    local name, joined = word:match("^%-%-(%a+)=?(.*)$")
    local flag = FLAGS[name]
    if not flag then
      return nil, ("`%s` is none of %s"):format(word, table.concat(M.complete(""), ", "))
    end
    local text = joined ~= "" and joined or rest:next()
    local value = text and flag.numbers and numbers_in(text, flag.numbers)
      or not flag.numbers and text
    if not value then
      return nil, ("write it as in `--%s %s`"):format(name, flag.example)
    elseif name == "player" then
      situation.players = vim.list_extend(situation.players or {}, { value })
    else
      situation[name] = value
    end
  end
  return situation
end

return M
