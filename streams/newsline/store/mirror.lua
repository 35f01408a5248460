-- Saves what Kafka's copy of the configuration holds, unless the lease has ended.
-- KEYS: mirror, its lease. ARGV: the lease's token, then the state or, to end the lease, nothing.

if redis.call('GET', KEYS[2]) ~= ARGV[1] then return 0 end
if ARGV[2] then redis.call('SET', KEYS[1], ARGV[2]) else redis.call('DEL', KEYS[2]) end
return 1
