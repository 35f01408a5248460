-- Records the items that one feed has listed, and the articles that any feed has sent.
-- KEYS: feeds, states, due, leases, sent articles, this feed's items, their ages.
-- ARGV: a step's name, the feed's id, the lease's token, then the step's arguments.
-- Returns 1 if done, 0 if a record has changed since it was read, -1 if the lease is lost.

local feeds, states, due, leases, sent, items, ages = unpack(KEYS)
local step, id, token = ARGV[1], ARGV[2], ARGV[3]
local steps = {}

local function forget(articles)
  for _, article in ipairs(articles) do
    local record = redis.call('HGET', sent, article)
    if record and cjson.decode(record).feed == id then redis.call('HDEL', sent, article) end
    redis.call('HDEL', items, article)
    redis.call('ZREM', ages, article)
  end
end

-- Arguments: how many items to remember that have left the feed, then the feed's current items.
function steps.sight()
  local newest = redis.call('ZRANGE', ages, -1, -1, 'WITHSCORES')[2] or 0
  for i = 5, #ARGV do redis.call('ZADD', ages, newest + 1, ARGV[i]) end
  local surplus = redis.call('ZCARD', ages) - (#ARGV - 4) - ARGV[4]
  if surplus > 0 then forget(redis.call('ZRANGE', ages, 0, surplus - 1)) end
  return 1
end

-- Arguments: the feed's state, then triples of (article, record as read, new record).
function steps.announce()
  for i = 5, #ARGV, 3 do
    if (redis.call('HGET', sent, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
  end
  redis.call('HSET', states, id, ARGV[4])
  for i = 5, #ARGV, 3 do
    redis.call('HSET', sent, ARGV[i], ARGV[i + 2])
    redis.call('HSET', items, ARGV[i], '')
  end
  return 1
end

-- Arguments: the feed's state, then groups of (article, digest, announced record, confirmed
-- record).
function steps.confirm()
  redis.call('HSET', states, id, ARGV[4])
  for i = 5, #ARGV, 4 do
    redis.call('HSET', items, ARGV[i], ARGV[i + 1])
    if redis.call('HGET', sent, ARGV[i]) == ARGV[i + 2] then
      redis.call('HSET', sent, ARGV[i], ARGV[i + 3])
    end
  end
  return 1
end

if step == 'remove' then
  forget(redis.call('ZRANGE', ages, 0, -1))
  for _, hash in ipairs({feeds, states, leases}) do redis.call('HDEL', hash, id) end
  return redis.call('ZREM', due, id)
end
if redis.call('HGET', leases, id) ~= token then return -1 end
return steps[step]()
