-- Takes entities off one of the brief's days, and forgets the day if none is left.
-- KEYS: the days, that day's entities. ARGV: the day's member in the first key, then the entities.

for i = 2, #ARGV do
  redis.call('SREM', KEYS[2], ARGV[i])
  redis.call('ZREM', KEYS[1], ARGV[1] .. ARGV[i])
end
if redis.call('EXISTS', KEYS[2]) == 0 then redis.call('ZREM', KEYS[1], ARGV[1]) end
