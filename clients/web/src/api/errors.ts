import { Code, ConnectError } from "@connectrpc/connect";

/** The server's stable reason; empty if the error did not come from it. */
export function reasonOf(error: unknown): string {
  return ConnectError.from(error).metadata.get("ginrummy-reason") ?? "";
}

export function sentenceOf(error: unknown): string {
  if (reasonOf(error)) return ConnectError.from(error).rawMessage;
  console.error(error);
  return "Something went wrong in this page. Load it again; nothing is lost.";
}

/** Whether the same call may succeed later. */
export function isPassing(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  const reason = reasonOf(error);
  // Without its archive the server is still there, and play goes on.
  if (reason === "REWOUND" || reason === "ARCHIVE_UNAVAILABLE") return false;
  return !reason || reason === "TOO_MANY_CALLS" || error.code === Code.Unavailable;
}
