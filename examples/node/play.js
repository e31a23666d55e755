// Plays one match of gin rummy without knowing the rules: the server lists the legal moves.
import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { printSheet } from "./sheet.js";

process.on("uncaughtException", (error) => {
  console.error(error.details ?? error.message); // The server's sentences are fit to show.
  process.exit(1);
});

const { values: flags } = parseArgs({
  options: {
    server: { type: "string", default: "127.0.0.1:7470" },
    name: { type: "string", default: `node-${randomInt(1e6)}` },
    challenge: { type: "string", default: "easy" },
    queue: { type: "boolean" },
    preset: { type: "string" },
    "game-target": { type: "string" },
    "match-target": { type: "string" },
  },
});

const { MatchmakerService, EngineService } = grpc.loadPackageDefinition(
  loadSync(["ginrummy/v1/matchmaker.proto", "ginrummy/v1/engine.proto"], {
    includeDirs: [fileURLToPath(new URL("../../protos", import.meta.url))],
    keepCase: true, // Fields are named as in the protos.
    enums: String,
    arrays: true, // An empty list is [], not undefined.
  }),
).ginrummy.v1;

const connect = (Service, address) =>
  new Service(address, grpc.credentials.createInsecure(), {
    "grpc.keepalive_time_ms": 10_000, // These two turn a silent connection into an error.
    "grpc.keepalive_timeout_ms": 5_000,
    "grpc.max_reconnect_backoff_ms": 2_000, // The default can outlast a player's clock.
  });

const bearer = (token) =>
  grpc.Metadata.fromHttp2Headers(token ? { authorization: `Bearer ${token}` } : {});

const matchmaker = connect(MatchmakerService, flags.server);
let token = process.env.GINRUMMY_TOKEN;

/** Pauses after a failed call or a refused move, or throws it if trying again cannot help. */
async function recover(error, curable = []) {
  const reason = error.reason ?? error.metadata?.get("ginrummy-reason")[0];
  const fromNetwork = error.metadata && !reason && error.code !== grpc.status.UNIMPLEMENTED;
  if (!fromNetwork && error.code !== grpc.status.UNAVAILABLE && !curable.includes(reason)) {
    throw error;
  }
  console.error(`Trying again: ${error.details ?? error.message}`);
  await sleep(randomInt(500, 1500));
}

/** Calls the matchmaker until it answers. A request id makes a repeated request harmless. */
async function ask(method, request) {
  const call = promisify(matchmaker[method]).bind(matchmaker);
  for (;;) {
    const response = await call(request, bearer(token)).catch(recover);
    if (response) return response;
  }
}

async function findMatch(offer) {
  let { ticket } = await ask("CreateTicket", { ...offer, request_id: randomUUID() });
  while (ticket.status === "TICKET_STATUS_OPEN") {
    console.log("Waiting for an opponent.");
    const changes = matchmaker.WatchTicket({ ticket_id: ticket.id }, bearer(token));
    await changes.forEach((change) => (ticket = change.ticket)).catch(recover);
  }
  if (ticket.status === "TICKET_STATUS_EXPIRED") return findMatch(offer);
  if (!ticket.match_id) throw new Error("The offer was declined or withdrawn.");
  return ticket.match_id;
}

/** The whole strategy. After a draw, the first choice is a knock or else the best discard. */
const choose = (update) => update.choices[0].move;

/** Plays from wherever the game stands, so starting and resuming are the same thing. */
async function playGame({ game_id, seat_token, engine_addresses: engines }) {
  const address = engines.length ? engines[randomInt(engines.length)] : flags.server;
  const engine = connect(EngineService, address);
  const stream = engine.Play(bearer(seat_token));
  stream.write({ start: { game_id } });
  try {
    for await (const { update, refusal } of stream) {
      if (refusal) throw refusal;
      if (update?.choices.length && !update.superseded) {
        stream.write({ submit: { expected_version: update.version, move: choose(update) } });
      }
    }
  } finally {
    stream.cancel();
    engine.close();
  }
}

// What a fresh seat token and a fresh look at the game will cure.
const STALE = ["STALE_VERSION", "GAME_OVER", "TOKEN_EXPIRED", "BAD_SEAT_TOKEN", "NO_SUCH_GAME"];

async function playMatch(match_id) {
  for (;;) {
    const { match, assignment } = await ask("GetMatch", { match_id });
    if (!assignment.game_id) return match;
    console.log(`Playing game ${match.game_ids.length} of match ${match_id}.`);
    await playGame(assignment).catch((error) => recover(error, STALE));
  }
}

function points(flag) {
  if (/^\d{1,9}$/.test(flags[flag] ?? "0")) return flags[flag];
  throw new Error(`--${flag} takes a number of points.`);
}

const rules = { game_target: points("game-target"), match_target: points("match-target") };
const opponent = flags.queue ? { queue: {} } : { challenge: flags.challenge };
if (!token) {
  ({ token } = await ask("Register", { name: flags.name, bot: true, request_id: randomUUID() }));
  console.log(`Registered. To play as ${flags.name} again, set GINRUMMY_TOKEN=${token}`);
}
const matchId = await findMatch({ ...opponent, terms: { preset: flags.preset, rules } });
printSheet(await playMatch(matchId));
