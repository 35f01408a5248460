-- Deletes an article's registers, unless they have changed since they were read.
-- KEYS: articles, counts.
-- ARGV: article id, its record as read, 1 if it was visible or else 0.

if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call('HDEL', KEYS[1], ARGV[1])
  if ARGV[3] == '1' then redis.call('HINCRBY', KEYS[2], 'articles', -1) end
end
