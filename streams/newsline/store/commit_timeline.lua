-- Writes a change to one entity, unless its head has changed since it was read.
-- KEYS: state, events, updates, brief, order.
-- ARGV: the SHA-1 of the value that had the head, its new value, and a mode:
--   short   the new value is all of a short timeline or, if it is empty, the entity is deleted
--   paged   triples of (index into KEYS, field, value) follow, and replace a short timeline
-- An empty value deletes the field; for `updates` the field is the cursor, and for the last two an
-- entry.
-- Returns 1 if the change is stored (by this call or an identical earlier one), 0 on a conflict.

local state = KEYS[1]
local is_short = redis.call('TYPE', state).ok == 'string'
local stored = is_short and redis.call('GET', state) or redis.call('HGET', state, 'head') or ''
if stored == ARGV[2] then return 1 end
if redis.sha1hex(stored) ~= ARGV[1] then return 0 end

-- A full Redis refuses only a script's first write, and never a deletion, so those come later.
if ARGV[3] == 'short' then
  if ARGV[2] == '' then redis.call('DEL', state) else redis.call('SET', state, ARGV[2]) end
  if not is_short then redis.call('DEL', unpack(KEYS, 2)) end
  return 1
end

for i = 4, #ARGV, 3 do
  local key, field, value = KEYS[tonumber(ARGV[i])], ARGV[i + 1], ARGV[i + 2]
  if key == state and is_short then
    redis.call('DEL', state)
    is_short = false
  end
  if key == KEYS[3] then
    redis.call('XADD', key, field, 'update', value)
  elseif key == KEYS[4] or key == KEYS[5] then
    if value == '' then redis.call('ZREM', key, field) else redis.call('ZADD', key, 0, field) end
  elseif value == '' then
    redis.call('HDEL', key, field)
  else
    redis.call('HSET', key, field, value)
  end
end
return 1
