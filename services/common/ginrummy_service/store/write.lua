#!lua
-- The store's one write. A script that fails is not rolled back, so every check comes first.
-- KEYS: a stream for each append, an index for each remove, put and need for room, and the counter
-- if counted.
-- ARGV: the numbers of appends, removes, puts and needs; then for each append its version, the
-- digest before it, and its value; a member for each remove and put; a limit for each need; then
-- each channel to wake, with the number of its subscribers that already know.
local appends, removes, puts = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local listed = appends + removes + puts
local named = listed + tonumber(ARGV[4])
local skip = 4 + 2 * appends -- From an index's place in KEYS to its argument's.

local tips, stubs = {}, {}
for i = 1, appends do
  local tip = tips[KEYS[i]]
  if not tip then
    local last = redis.pcall('XREVRANGE', KEYS[i], '+', '-', 'COUNT', '1')
    if last.err then -- It is archived: see replace.lua.
      local id, value = string.match(redis.call('GET', KEYS[i]), '^(%d+%-0)(.*)')
      stubs[KEYS[i]], tip = { id, value }, id .. string.sub(value, 1, 8)
    else
      tip = last[1] and last[1][1] .. string.sub(last[1][2][2], 1, 8) or '0-0'
    end
  end
  local version = ARGV[3 * i + 2]
  if tip ~= (version - 1) .. '-0' .. ARGV[3 * i + 3] then
    return 0
  end
  tips[KEYS[i]] = version .. '-0' .. string.sub(ARGV[3 * i + 4], 1, 8)
end
for i = appends + 1, listed do
  if KEYS[i] ~= KEYS[i - 1] then
    redis.call('ZCARD', KEYS[i]) -- Fails now, not halfway, if the key holds something else.
  end
end
for i = listed + 1, named do
  if redis.call('ZCARD', KEYS[i]) >= tonumber(ARGV[skip + i]) then
    return 0
  end
end

local mark = KEYS[named + 1] and redis.call('INCR', KEYS[named + 1])
for key, stub in pairs(stubs) do -- It is a stream again, which starts with its stub.
  redis.call('DEL', key)
  redis.call('XADD', key, stub[1], 'stub', stub[2])
end
for i = 1, appends do
  local id, value = ARGV[3 * i + 2] .. '-0', ARGV[3 * i + 4]
  if mark then
    redis.call('XADD', KEYS[i], id, 'v', value, 'm', mark)
  else
    redis.call('XADD', KEYS[i], id, 'v', value)
  end
end
for i = appends + 1, listed do
  if i <= appends + removes then
    redis.call('ZREM', KEYS[i], ARGV[skip + i])
  else
    redis.call('ZADD', KEYS[i], '0', ARGV[skip + i])
  end
end
-- The write has landed, so a notification that an ACL forbids must not make it look failed.
for i = skip + named + 1, #ARGV, 2 do
  if ARGV[i + 1] == '0' or redis.pcall('PUBSUB', 'NUMSUB', ARGV[i])[2] ~= 1 then
    redis.pcall('PUBLISH', ARGV[i], '')
  end
end
return 1
