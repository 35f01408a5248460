-- The writes of an upgrade. None happens once the generation or the round has moved on.
-- KEYS: upgrade, outdated. ARGV: the generation and the round that were read, a step, its arguments.
-- An outdated article's score is the round in which link noted it. The next round annotates it.

local upgrade, outdated = KEYS[1], KEYS[2]
local stored = redis.call('HMGET', upgrade, 'generation', 'round')
local round = tonumber(stored[2] or 0)
if stored[1] ~= ARGV[1] or round ~= tonumber(ARGV[2]) then return end
local steps = {}

function steps.set(...)
  redis.call('HSET', upgrade, ...)
end

function steps.start_round()
  local total = redis.call('ZCOUNT', outdated, round, round)
  redis.call('HSET', upgrade, 'round', round + 1, 'step', 'annotate', 'total', total)
  for _, field in ipairs(redis.call('HKEYS', upgrade)) do
    if field:match('^unread:') then redis.call('HDEL', upgrade, field) end
  end
end

function steps.annotated(...)
  for _, article in ipairs({...}) do
    if tonumber(redis.call('ZSCORE', outdated, article)) == round - 1 then
      redis.call('ZREM', outdated, article)
    end
  end
end

steps[ARGV[3]](unpack(ARGV, 4))
