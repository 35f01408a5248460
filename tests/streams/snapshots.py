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
    dumps = store.on_primaries(lambda call: call("EVAL", DUMP_ALL, 0, _pattern(store)))
    return [saved for own in dumps for saved in own]


def restore_snapshot(store, snapshot=()):
    deleting = "EVAL", DELETE_ALL, 0, _pattern(store)
    restoring = [("RESTORE", key.decode(), *saved) for key, *saved in snapshot]
    if store.is_cluster:  # no transaction spans its nodes
        store.on_primaries(lambda call: call(*deleting))
        store.transact(restoring)
    else:
        store.transact([deleting, *restoring])


def _pattern(store):
    return f"{{{store.keys.namespace}[:}}]*"
