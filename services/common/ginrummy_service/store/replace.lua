#!lua
-- Puts a stub in place of a stream, as a string under the same key: even a short stream takes 4 kB.
-- KEYS: the stream. ARGV: the tip that it must have, and the stub, which starts with its own tip.
local last = redis.pcall('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')
if last.err or ARGV[1] ~= (last[1] and last[1][1] .. string.sub(last[1][2][2], 1, 8) or '0-0') then
  return 0
end
redis.call('SET', KEYS[1], ARGV[2])
return 1
