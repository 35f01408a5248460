-- Starts a generation, unless the namespace has changed since it was read.
-- KEYS: meta, upgrade, outdated.
-- ARGV: the generation and the fingerprint that were read, a count, that many fields and values for
-- meta, then those for upgrade.

local stored = redis.call('HMGET', KEYS[1], 'generation', 'fingerprint')
if (stored[1] or '0') ~= ARGV[1] or (stored[2] or '') ~= ARGV[2] then return end

local last_of_meta = 3 + tonumber(ARGV[3])
redis.call('UNLINK', KEYS[2], KEYS[3])
for i = 4, #ARGV, 2 do
  redis.call('HSET', i < last_of_meta and KEYS[1] or KEYS[2], ARGV[i], ARGV[i + 1])
end
