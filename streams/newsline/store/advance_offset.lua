-- Records that Redis has absorbed a range of a partition's offsets. It does nothing if an earlier
-- offset is missing, or if the mark written before the work began is gone or replaced: Redis may
-- then have lost some of the work.
-- KEYS: meta. ARGV: the partition's field, the mark, the range's start, its end.

local stored = redis.call('HMGET', KEYS[1], ARGV[1], ARGV[1] .. ':mark')
if stored[2] == ARGV[2] and tonumber(stored[1] or 0) >= tonumber(ARGV[3]) then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[4])
end
