-- Replaces the watchlist, unless its version has changed since it was read.
-- KEYS: meta. ARGV: the version that was read, the new version, the packed watchlist.
-- Returns 1 if it is stored (by this call or an identical earlier one), 0 on a conflict.

local stored = redis.call('HMGET', KEYS[1], 'watchlist_version', 'watchlist')
if stored[2] == ARGV[3] then return 1 end
if (stored[1] or '0') ~= ARGV[1] then return 0 end

redis.call('HSET', KEYS[1], 'watchlist_version', ARGV[2], 'watchlist', ARGV[3])
return 1
