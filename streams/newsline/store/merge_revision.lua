-- Raises an article's registers, extends the set of entities that it ever touched, and notes whether
-- its annotation is outdated.
-- KEYS: articles, counts, meta, upgrade, outdated.
-- ARGV: the watchlist's version, the generation, article id, revision, retraction, the annotation's
-- rank, 1 if another annotator made it or else 0, then entity ids.
-- Returns the article's record, or nil if the watchlist or the generation is no longer that one.
-- Repeating it changes nothing.

local meta = redis.call('HMGET', KEYS[3], 'watchlist_version', 'generation')
if (meta[1] or '0') ~= ARGV[1] or meta[2] ~= ARGV[2] then return nil end
local id, revision, retraction, rank, is_outdated = unpack(ARGV, 3, 7)

-- Lua's own comparison of strings follows the server's locale.
local function above(a, b)
  for i = 1, #a do
    if a:byte(i) ~= b:byte(i) then return a:byte(i) > (b:byte(i) or -1) end
  end
  return false
end

local function visible(article)
  return above(article[1]:sub(9, 8 + #article[2]), article[2]) and 1 or 0
end

local stored = redis.call('HGET', KEYS[1], id)
local article = stored and cmsgpack.unpack(stored) or {('\0'):rep(24), ('\0'):rep(8), {}}
article[4] = article[4] or ('\0'):rep(#rank)
local was_visible = visible(article)

if above(revision, article[1]) then article[1] = revision end
if above(retraction, article[2]) then article[2] = retraction end
local has_won = revision == article[1] and above(rank, article[4])
if has_won then article[4] = rank end

-- Mentions of a stale or withdrawn annotation are never sent, so they touch no entity.
if revision == article[1] and rank == article[4] and visible(article) == 1 then
  local entities, known = article[3], {}
  for _, entity in ipairs(entities) do known[entity] = true end
  for i = 8, #ARGV do
    if not known[ARGV[i]] then entities[#entities + 1] = ARGV[i] end
  end
end

local packed = cmsgpack.pack(article)
if packed ~= stored then
  redis.call('HSET', KEYS[1], id, packed)
  redis.call('HINCRBY', KEYS[2], 'articles', visible(article) - was_visible)
  if visible(article) == 0 or (has_won and is_outdated == '0') then
    redis.call('ZREM', KEYS[5], id)
  elseif has_won then
    redis.call('ZADD', KEYS[5], redis.call('HGET', KEYS[4], 'round') or 0, id)
  end
end
return article
