#!lua
-- Keeps KEYS[1] alive for ARGV[1] ms. Gives the time now, and since when it has been alive.
local time = redis.call('TIME')
local now = time[1] .. string.format('%03d', time[2] / 1000)
local since = redis.call('GET', KEYS[1]) or now
if tonumber(since) > tonumber(now) then
  since = now
end
redis.call('SET', KEYS[1], since, 'PX', ARGV[1])
return {now, since}
