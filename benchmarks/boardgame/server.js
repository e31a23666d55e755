// A draw-and-discard game with hidden hands, with undo off and no gin rules.
// node server.js PORT [FOLDER]: with a folder it uses boardgame.io's file store, and otherwise memory.
const { FlatFile, Server } = require("boardgame.io/server");
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");

const game = {
  name: "cards",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  setup: ({ random }) => {
    const pack = random.Shuffle([...Array(52).keys()]);
    const players = { 0: pack.splice(0, 10), 1: pack.splice(0, 10) };
    return { players, pile: pack.splice(0, 1), secret: { stock: pack } };
  },
  moves: {
    draw: {
      client: false,
      move: ({ G, playerID }) => {
        if (G.players[playerID].length !== 10) return INVALID_MOVE;
        if (G.secret.stock.length <= 2) G.secret.stock.push(...G.pile.splice(1));
        G.players[playerID].push(G.secret.stock.shift());
      },
    },
    discard: ({ G, playerID, events }, place) => {
      if (G.players[playerID].length !== 11) return INVALID_MOVE;
      G.pile.push(...G.players[playerID].splice(place, 1));
      events.endTurn();
    },
  },
};

const db = process.argv[3] && new FlatFile({ dir: process.argv[3] });
const server = Server({ games: [game], origins: [], db });
// Koa passes this on to listen(), which keeps the server on loopback.
server.run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } }).then(() => {
  // The file store reads every file each two minutes, and fails on one that is half written.
  db?.games.stopExpiredKeysInterval();
  console.log("is ready");
});
