-- Records in the list of entities, and in the journal, that an entity's updates are published.
-- KEYS: entities, journal, counts. ARGV: entity id, its listing, then the published cursors.
-- A listing is the msgpack array [commit, cursor, events, articles, name, ...].
-- Repeating it, or running it late, changes nothing.

local function number_of(cursor)
  return tonumber(cursor:match('^%d+'))
end

local stored = redis.call('HGET', KEYS[1], ARGV[1])
local old = stored and cmsgpack.unpack(stored) or {0, '0-0', 0}
local new = cmsgpack.unpack(ARGV[2])
if new[1] <= old[1] then return 0 end

for i = 3, #ARGV do
  if number_of(ARGV[i]) > number_of(old[2]) then
    redis.call('XADD', KEYS[2], '*', 'entity', ARGV[1], 'cursor', ARGV[i])
  end
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('HINCRBY', KEYS[3], 'events', new[3] - old[3])
redis.call('HINCRBY', KEYS[3], 'entities', math.min(new[3], 1) - math.min(old[3], 1))
return 1
