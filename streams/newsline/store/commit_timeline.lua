-- Writes a change to one entity, unless another commit has changed its head since it was read.
-- KEYS: state, events, updates, brief, order.
-- ARGV: the head that was read, the new head, then triples of (index into KEYS, field, value).
-- An empty value deletes the field; for `updates` the field is the cursor, and for the last two an
-- entry.
-- Returns 1 if the change is stored (by this call or an identical earlier one), 0 on a conflict.

local head = redis.call('HGET', KEYS[1], 'head') or ''
if head == ARGV[2] then return 1 end
if head ~= ARGV[1] then return 0 end

for i = 3, #ARGV, 3 do
  local key, field, value = KEYS[tonumber(ARGV[i])], ARGV[i + 1], ARGV[i + 2]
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
redis.call('HSET', KEYS[1], 'head', ARGV[2])
return 1
