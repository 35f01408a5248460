"""Takes a namespace's Redis keys back to an earlier moment, as restoring a snapshot does."""

DUMP_ALL = """
local found = {}
for _, key in ipairs(redis.call('KEYS', ARGV[1])) do
  found[#found + 1] = {key, math.max(redis.call('PTTL', key), 0), redis.call('DUMP', key)}
end
return found
"""
DELETE_ALL = "for _, key in ipairs(redis.call('KEYS', ARGV[1])) do redis.call('DEL', key) end"


def take_snapshot(store):
    return store.call("EVAL", DUMP_ALL, 0, _pattern(store))


def restore_snapshot(store, snapshot=()):
    restoring = (("RESTORE", *saved) for saved in snapshot)
    store.transact([("EVAL", DELETE_ALL, 0, _pattern(store)), *restoring])


def _pattern(store):
    return f"{{{store.keys.namespace}[:}}]*"
