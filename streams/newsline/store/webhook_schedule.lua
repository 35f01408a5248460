-- Decides which server delivers to which webhook, and when. Only Redis's clock is used.
-- KEYS: webhooks, states, due, leases, rebuilding and, for `save` and `remove`, the webhook's view.
-- ARGV: a step's name, then its arguments. Every step is safe to repeat.
-- A webhook's score in `due` is its earliest next try or, while it is leased, the end of the lease.

local webhooks, states, due, leases, rebuilding, view = unpack(KEYS)
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local steps = {}

-- Adding an existing webhook only makes it due.
function steps.add(id, entry, place)
  if redis.call('HSETNX', webhooks, id, entry) == 1 then
    redis.call('HSET', states, id, cjson.encode({place = place}))
  end
  if redis.call('HEXISTS', leases, id) == 0 then redis.call('ZADD', due, now, id) end
end

function steps.remove(id)
  for _, hash in ipairs({webhooks, states, leases}) do redis.call('HDEL', hash, id) end
  redis.call('ZREM', due, id)
  redis.call('UNLINK', view)
end

-- Renews the token's leases, leases the webhooks that are due and have work, and returns the ids of
-- both. It writes only when it must, because each write costs an fsync. `last` is the
-- journal's end.
function steps.hold(token, length, last)
  local held = {}
  if redis.call('EXISTS', rebuilding) == 1 then return held end
  local scores = redis.call('ZRANGE', due, 0, -1, 'WITHSCORES')
  for i = 1, #scores, 2 do
    local id, left = scores[i], scores[i + 1] - now
    local holder = redis.call('HGET', leases, id)
    if holder == token then
      if left < 0.8 * length then redis.call('ZADD', due, now + length, id) end
      held[#held + 1] = id
    elseif left <= 0 then
      local state = cjson.decode(redis.call('HGET', states, id))
      if holder or state.reset or state.place ~= last then
        redis.call('ZADD', due, now + length, id)
        redis.call('HSET', leases, id, token)
        held[#held + 1] = id
      end
    end
  end
  return held
end

-- The rest of ARGV is (field, value) pairs to write to the view. An empty value deletes the field.
function steps.save(id, token, state, forget)
  if redis.call('HGET', leases, id) ~= token then return 0 end
  redis.call('HSET', states, id, state)
  if forget == '1' then redis.call('UNLINK', view) end
  for i = 6, #ARGV, 2 do
    if ARGV[i + 1] == '' then
      redis.call('HDEL', view, ARGV[i])
    else
      redis.call('HSET', view, ARGV[i], ARGV[i + 1])
    end
  end
  return 1
end

-- `state` is optional.
function steps.release(id, token, wait, state)
  if redis.call('HGET', leases, id) ~= token then return end
  if state then redis.call('HSET', states, id, state) end
  redis.call('ZADD', due, now + wait, id)
  redis.call('HDEL', leases, id)
end

return steps[ARGV[1]](ARGV[2], ARGV[3], ARGV[4], ARGV[5])
