// One streaming call, over a WebSocket as docs/api.md describes it.

import { Code, ConnectError } from "@connectrpc/connect";
import { codeFromString } from "@connectrpc/connect/protocol-connect";
import { device } from "./retry";

// Every stream has a heartbeat at least every 15 seconds.
const SILENCE_MS = 20_000;

interface Status {
  error?: { code: string; message: string };
  metadata?: Record<string, string>;
}

export async function* socketMessages(
  url: string,
  headers: Headers,
  request: Uint8Array<ArrayBuffer>,
  stop?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const socket = new WebSocket(url.replace(/^http/, "ws"));
  const frames: (ArrayBuffer | string | null)[] = [];
  let notify = () => {};
  let silence = 0;
  const receive = (frame: ArrayBuffer | string | null) => {
    clearTimeout(silence);
    silence = setTimeout(lose, SILENCE_MS);
    frames.push(frame);
    notify();
  };
  const lose = () => receive(null);
  silence = setTimeout(lose, SILENCE_MS);
  socket.binaryType = "arraybuffer";
  socket.onmessage = (event) => receive(event.data);
  socket.onclose = lose;
  socket.onopen = () => {
    socket.send(JSON.stringify(Object.fromEntries(headers)));
    socket.send(request);
  };
  stop?.addEventListener("abort", lose);
  device.addEventListener("wake", lose);
  try {
    for (;;) {
      if (!frames.length) await new Promise<void>((resolve) => (notify = resolve));
      const frame = frames.shift();
      stop?.throwIfAborted();
      if (!frame) throw new ConnectError("The connection was lost.", Code.Unavailable);
      if (typeof frame !== "string") {
        yield new Uint8Array(frame);
        continue;
      }
      const { error, metadata }: Status = JSON.parse(frame);
      if (error) throw new ConnectError(error.message, codeFromString(error.code), metadata);
      return;
    }
  } finally {
    stop?.removeEventListener("abort", lose);
    device.removeEventListener("wake", lose);
    socket.onmessage = socket.onclose = null;
    clearTimeout(silence);
    socket.close();
  }
}
