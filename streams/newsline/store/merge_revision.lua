-- Raises an article's registers, and extends the set of entities that it ever touched.
-- KEYS: articles, counts. ARGV: article id, revision, retraction, the annotation's rank, entity ids.
-- Returns the article's record. Repeating it changes nothing.

local id, revision, retraction, rank = unpack(ARGV, 1, 4)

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
if revision == article[1] and above(rank, article[4]) then article[4] = rank end

-- Mentions of a stale or withdrawn annotation are never sent, so they touch no entity.
if revision == article[1] and rank == article[4] and visible(article) == 1 then
  local entities, known = article[3], {}
  for _, entity in ipairs(entities) do known[entity] = true end
  for i = 5, #ARGV do
    if not known[ARGV[i]] then entities[#entities + 1] = ARGV[i] end
  end
end

local packed = cmsgpack.pack(article)
if packed ~= stored then
  redis.call('HSET', KEYS[1], id, packed)
  redis.call('HINCRBY', KEYS[2], 'articles', visible(article) - was_visible)
end
return article
