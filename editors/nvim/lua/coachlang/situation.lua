--- The flags of `coachlang eval`, as the protocol's parameters. The server checks the words in them.
local M = {}

---@class coachlang.Situation
---@field ball? number[]
---@field mode? string
---@field owner? string
---@field time? integer
---@field score? integer[]
---@field players? string[]

---@class coachlang.Scene
---@field situation? coachlang.Situation
---@field match? { uri: string, cycle: integer, team?: string, side?: string }

--- Each flag's example, and for numbers the pattern that finds them.
---@type table<string, { example: string, numbers?: string, of_match?: boolean }>
local FLAGS = {
  ball = { example = "-20,10", numbers = "^([-+.%deE]+),([-+.%deE]+)$" },
  cycle = { example = "300", numbers = "^(%d+)$", of_match = true },
  match = { example = "game.rcg", of_match = true },
  mode = { example = "play_on" },
  owner = { example = "our:7" },
  player = { example = "opp:9=-40,5" },
  score = { example = "2:1", numbers = "^(%d+):(%d+)$" },
  side = { example = "left", of_match = true },
  team = { example = "Red", of_match = true },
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
---@return coachlang.Scene? scene
---@return string? mistake
function M.parse(words)
  local situation, match, rest = {}, {}, vim.iter(words)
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
    elseif flag.of_match then
      match[name] = value
    elseif name == "player" then
      situation.players = vim.list_extend(situation.players or {}, { value })
    else
      situation[name] = value
    end
  end
  if next(match) and not (match.match and match.cycle) then
    return nil, "a recording needs both `--match` and `--cycle`"
  elseif match.match then
    match.uri, match.match = vim.uri_from_fname(vim.fn.fnamemodify(match.match, ":p")), nil
  end
  -- An empty table would be sent as a list.
  return { situation = next(situation) and situation, match = next(match) and match }
end

return M
