#!lua
-- The store's one write. A script that fails is not rolled back, so every check comes first.
-- KEYS: a stream for each append, an index for each remove and put, and the counter if counted.
-- ARGV: the numbers of appends, removes and puts; then for each append its version, the digest
-- before it, and its value; a member for each remove and put; then each channel to wake, with
-- the number of its subscribers that already know.
local appends, removes, puts = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local listed = appends + removes + puts

local tips = {}
for i = 1, appends do
  local tip = tips[KEYS[i]]
  if not tip then
    local last = redis.call('XREVRANGE', KEYS[i], '+', '-', 'COUNT', '1')[1]
    tip = last and last[1] .. string.sub(last[2][2], 1, 8) or '0-0'
  end
  local version = ARGV[3 * i + 1]
  if tip ~= (version - 1) .. '-0' .. ARGV[3 * i + 2] then
    return 0
  end
  tips[KEYS[i]] = version .. '-0' .. string.sub(ARGV[3 * i + 3], 1, 8)
end
for i = appends + 1, listed do
  if KEYS[i] ~= KEYS[i - 1] then
    redis.call('ZCARD', KEYS[i]) -- Fails now, not halfway, if the key holds something else.
  end
end

local mark = KEYS[listed + 1] and redis.call('INCR', KEYS[listed + 1])
for i = 1, appends do
  local id, value = ARGV[3 * i + 1] .. '-0', ARGV[3 * i + 3]
  if mark then
    redis.call('XADD', KEYS[i], id, 'v', value, 'm', mark)
  else
    redis.call('XADD', KEYS[i], id, 'v', value)
  end
end
local skip = 3 + 2 * appends
for i = appends + 1, listed do
  if i <= appends + removes then
    redis.call('ZREM', KEYS[i], ARGV[skip + i])
  else
    redis.call('ZADD', KEYS[i], '0', ARGV[skip + i])
  end
end
for i = skip + listed + 1, #ARGV, 2 do
  if ARGV[i + 1] == '0' or redis.call('PUBSUB', 'NUMSUB', ARGV[i])[2] > 1 then
    redis.call('PUBLISH', ARGV[i], '')
  end
end
return 1
