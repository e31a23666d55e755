// For each line of input, "NAME GAMES MOVES": seats the games, waits for a line, and plays them.
const { once } = require("node:events");
const readline = require("node:readline");
const { io } = require("socket.io-client");

async function seat(match, player) {
  const options = { transports: ["websocket"], forceNew: true };
  const socket = io(`http://127.0.0.1:${process.argv[2]}/cards`, options);
  socket.emit("sync", match, String(player), undefined, 2);
  await once(socket, "sync");
  return socket;
}

async function play(match, sockets, moves) {
  for (let version = 0; version < moves; version++) {
    const playerID = String((version >> 1) % 2);
    const payload = { type: version % 2 ? "discard" : "draw", args: [version % 11], playerID };
    const updates = sockets.map((socket) => once(socket, "update"));
    sockets[playerID].emit("update", { type: "MAKE_MOVE", payload }, version, match, playerID);
    for (const [, state] of await Promise.all(updates)) {
      if (state._stateID !== version + 1 || state.G.secret) throw new Error("A move went wrong.");
    }
  }
}

async function main() {
  const lines = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  for (let line; !(line = await lines.next()).done; ) {
    const [name, games, moves] = line.value.split(" ");
    const tables = [];
    for (let n = 0; n < games; n++) {
      tables.push([`${name}-${n}`, [await seat(`${name}-${n}`, 0), await seat(`${name}-${n}`, 1)]]);
    }
    console.log(`seated ${name}.`);
    await lines.next();
    await Promise.all(tables.map(([match, sockets]) => play(match, sockets, moves)));
    console.log(`played ${name}.`);
    await lines.next();
    for (const [, sockets] of tables) sockets.forEach((socket) => socket.close());
  }
}

main();
