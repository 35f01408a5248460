-- Raises an article's two registers and extends the set of entities that it ever touched.
-- KEYS: articles, counts, meta.
-- ARGV: article id, revision, retraction, the watchlist's version, then entity ids.
-- Returns the revision, the retraction and the entity ids, or nil for another watchlist's version.
-- Repeating it changes nothing.

if (redis.call('HGET', KEYS[3], 'watchlist_version') or '0') ~= ARGV[4] then return nil end

-- Lua's own comparison of strings follows the server's locale.
local function above(a, b)
  for i = 1, #a do
    if a:byte(i) ~= b:byte(i) then return a:byte(i) > b:byte(i) end
  end
  return false
end

local function visible(article)
  return above(article[1]:sub(9, 16), article[2]) and 1 or 0
end

local stored = redis.call('HGET', KEYS[1], ARGV[1])
local article = stored and cmsgpack.unpack(stored) or {('\0'):rep(24), ('\0'):rep(8), {}}
local was_visible = visible(article)

if above(ARGV[2], article[1]) then article[1] = ARGV[2] end
if above(ARGV[3], article[2]) then article[2] = ARGV[3] end

-- Mentions of a stale or withdrawn revision are never sent, so they touch no entity.
if ARGV[2] == article[1] and visible(article) == 1 then
  local entities, known = article[3], {}
  for _, entity in ipairs(entities) do known[entity] = true end
  for i = 5, #ARGV do
    if not known[ARGV[i]] then entities[#entities + 1] = ARGV[i] end
  end
end

local packed = cmsgpack.pack(article)
if packed ~= stored then
  redis.call('HSET', KEYS[1], ARGV[1], packed)
  redis.call('HINCRBY', KEYS[2], 'articles', visible(article) - was_visible)
end
return article
