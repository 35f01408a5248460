-- Notes which articles have an annotation by another annotator.
-- KEYS: meta, upgrade, outdated.
-- ARGV: the watchlist's version, the generation, then pairs of (article id, 1 if outdated or else 0).
-- Returns 0, and notes nothing, if the watchlist or the generation is no longer that one.

local meta = redis.call('HMGET', KEYS[1], 'watchlist_version', 'generation')
if (meta[1] or '0') ~= ARGV[1] or meta[2] ~= ARGV[2] then return 0 end

local round = redis.call('HGET', KEYS[2], 'round') or 0
for i = 3, #ARGV, 2 do
  if ARGV[i + 1] == '1' then
    redis.call('ZADD', KEYS[3], 'NX', round, ARGV[i])
  else
    redis.call('ZREM', KEYS[3], ARGV[i])
  end
end
return 1
