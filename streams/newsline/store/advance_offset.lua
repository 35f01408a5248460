-- Records that Redis has absorbed ranges of offsets. It skips a partition if an earlier offset is
-- missing, or if the mark written before the work began is gone or replaced: Redis may then have
-- lost some of the work.
-- KEYS: meta. ARGV: the mark, then triples of (a partition's field, the range's start, its end).

for i = 2, #ARGV, 3 do
  local stored = redis.call('HMGET', KEYS[1], ARGV[i], ARGV[i] .. ':mark')
  if stored[2] == ARGV[1] and tonumber(stored[1] or 0) >= tonumber(ARGV[i + 1]) then
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 2])
  end
end
