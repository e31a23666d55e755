// The typed services. A unary call is repeated until it is answered; a stream needs `retrying`.

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { createClient, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { signal } from "@preact/signals";
import { AccountService } from "v1/account";
import { CoachService } from "v1/coach";
import { EngineService } from "v1/engine";
import { MatchmakerService } from "v1/matchmaker";
import { OrganiserService } from "v1/organiser";
import { PadService } from "v1/pad";
import { TableService } from "v1/table";
import { TournamentService } from "v1/tournament";
import { Stored } from "../storage";
import { reasonOf, sentenceOf } from "./errors";
import { retrying } from "./retry";
import { socketMessages } from "./socket";

const API_LEVEL = "2";
const CALL_MS = 15_000;

export const token = new Stored("token", "");
export const soloKey = new Stored("solo-key", "");
/** A token that the server refuses stays stored, since a restore or the host may bring it back. */
export const rejected = signal<{ token: string; sentence: string }>();

export function usableToken(): string {
  return rejected.value?.token === token.value ? "" : token.value;
}

export function newRequestId(): string {
  return bytesToHex(randomBytes(16));
}

const baseUrl = new URL(".", location.href).href.slice(0, -1);
const connect = createConnectTransport({ baseUrl, useBinaryFormat: true });

function transport(tokenFor: (request: object) => string): Transport {
  function headersWith(given: HeadersInit | undefined, sent: string): Headers {
    const headers = new Headers(given);
    headers.set("ginrummy-api-level", API_LEVEL);
    if (soloKey.value) headers.set("ginrummy-key", soloKey.value);
    if (sent) headers.set("authorization", `Bearer ${sent}`);
    return headers;
  }

  function isRejection(error: unknown, sent: string): boolean {
    const reason = reasonOf(error);
    if (!sent || !["BAD_TOKEN", "BANNED"].includes(reason)) return false;
    const sentence = reason === "BANNED" ? sentenceOf(error) : "This browser has been signed out.";
    rejected.value = { token: sent, sentence };
    return true;
  }

  return {
    unary(method, stop, ms, given, input) {
      const call = (sent: string) =>
        retrying(
          () => connect.unary(method, stop, ms ?? CALL_MS, headersWith(given, sent), input),
          stop,
        );
      const sent = new Headers(given).has("authorization") ? "" : tokenFor(input);
      // A public call still works as a visitor.
      return call(sent).catch((error) =>
        isRejection(error, sent) ? call("") : Promise.reject(error),
      );
    },

    async stream(method, stop, _ms, given, inputs) {
      const url = `${baseUrl}/${method.parent.typeName}/${method.name}`;
      async function* messages() {
        const { value } = await inputs[Symbol.asyncIterator]().next();
        const sent = new Headers(given).has("authorization") ? "" : tokenFor(value);
        const request = toBinary(method.input, create(method.input, value));
        try {
          for await (const each of socketMessages(url, headersWith(given, sent), request, stop)) {
            yield fromBinary(method.output, each);
          }
        } catch (error) {
          isRejection(error, sent);
          throw error;
        }
      }
      const [header, trailer] = [new Headers(), new Headers()];
      return { stream: true, service: method.parent, method, header, trailer, message: messages() };
    },
  };
}

export const matchmaker = createClient(MatchmakerService, transport(usableToken));
export const accounts = createClient(AccountService, transport(usableToken));
export const organiser = createClient(OrganiserService, transport(usableToken));
export const coach = createClient(CoachService, transport(usableToken));
export const pads = createClient(PadService, transport(usableToken));
export const tournaments = createClient(TournamentService, transport(usableToken));

// The engine never takes the account's token. A call brings a seat's, or else sends one of these.
const watchTokens = new Map<string, string>();
const toEngine = transport(
  ({ gameId = "" }: { gameId?: string }) => watchTokens.get(gameId.replace(/-\d+$/, "")) ?? "",
);
export const engine = createClient(EngineService, toEngine);
export const tables = createClient(TableService, toEngine);

/** A match, and leave to read its games. */
export async function openMatch(matchId: string, signal?: AbortSignal) {
  const answer = await matchmaker.getMatch({ matchId }, { signal });
  watchTokens.set(answer.match?.id ?? "", answer.assignment?.watchToken ?? "");
  return answer;
}
