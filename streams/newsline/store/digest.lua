-- Saves a digest's progress, or ends its lease. Both are safe to repeat.
-- KEYS: states, the digest's marks, its lease. ARGV: 'save', id, state, marks; or 'release', token.

if ARGV[1] == 'release' then
  if redis.call('GET', KEYS[3]) == ARGV[2] then redis.call('DEL', KEYS[3]) end
elseif redis.call('HEXISTS', KEYS[1], ARGV[2]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
  if ARGV[4] ~= '' then redis.call('SET', KEYS[2], ARGV[4]) end
end
