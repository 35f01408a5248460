-- Decides which poller polls which feed, and when. Only Redis's clock is used.
-- KEYS: feeds, states, due, leases, rebuilding. ARGV: a step's name, then its arguments.
-- A feed's score in `due` is the time of its next poll or, while it is leased, the lease's end.

local feeds, states, due, leases = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local steps = {}

-- Returns 1 for a new feed. An existing feed gets the given fields only if `replace` is 1.
function steps.add(id, entry, replace)
  local new = redis.call('HSETNX', feeds, id, entry)
  if new == 1 or replace == '1' then
    local merged = cjson.decode(redis.call('HGET', feeds, id))
    for name, value in pairs(cjson.decode(entry)) do merged[name] = value end
    redis.call('HSET', feeds, id, cjson.encode(merged))
    if redis.call('HEXISTS', leases, id) == 0 then redis.call('ZADD', due, now, id) end
  end
  return new
end

function steps.hasten(id, wait)
  if redis.call('HEXISTS', leases, id) == 0 then
    redis.call('ZADD', due, 'XX', 'LT', now + wait, id)
  end
end

function steps.claim(token, count, length)
  local claimed = {}
  if redis.call('EXISTS', KEYS[5]) == 1 then return claimed end
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', now, 'LIMIT', 0, count)) do
    redis.call('ZADD', due, now + length, id)
    redis.call('HSET', leases, id, token)
    claimed[#claimed + 1] = {redis.call('HGET', feeds, id), redis.call('HGET', states, id)}
  end
  return claimed
end

function steps.renew(id, token, length)
  if redis.call('HGET', leases, id) ~= token then return 0 end
  redis.call('ZADD', due, now + length, id)
  return 1
end

-- `state` is optional.
function steps.release(id, token, wait, state)
  if redis.call('HGET', leases, id) ~= token then return 0 end
  if state then redis.call('HSET', states, id, state) end
  redis.call('ZADD', due, now + wait, id)
  return redis.call('HDEL', leases, id)
end

return steps[ARGV[1]](unpack(ARGV, 2))
