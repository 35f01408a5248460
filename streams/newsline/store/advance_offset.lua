-- Notes that a range of a partition is absorbed, if all before it is, and the mark that was left
-- before the work began is still there.
-- KEYS: meta. ARGV: the partition's field, the mark, the range's start, its end.

local stored = redis.call('HMGET', KEYS[1], ARGV[1], ARGV[1] .. ':mark')
if stored[2] == ARGV[2] and tonumber(stored[1] or 0) >= tonumber(ARGV[3]) then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[4])
end
