"""The state in Redis: its keys, its Lua scripts, and the functions that read and write it."""
