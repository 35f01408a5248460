-- Deletes an entity, unless a commit has changed its head since it was read.
-- KEYS: state, events, updates, brief, order. ARGV: the head that was read.

if redis.call('HGET', KEYS[1], 'head') == ARGV[1] then redis.call('DEL', unpack(KEYS)) end
