// Saving matches' records as files.

import { timestampDate } from "@bufbuild/protobuf/wkt";
import { strToU8, zipSync } from "fflate";
import { matchmaker } from "./clients";

export function saveFile(name: string, content: BlobPart, type = "application/toml"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
}

async function recordOf(matchId: string, signal: AbortSignal): Promise<string> {
  return (await matchmaker.getRecord({ matchId }, { signal, timeoutMs: 60_000 })).record;
}

export async function downloadRecord(matchId: string, signal: AbortSignal): Promise<void> {
  saveFile(`${matchId}.gin.toml`, await recordOf(matchId, signal));
}

/** Every match of this player's that has a finished game. `tell` gets the count as it grows. */
export async function downloadAll(tell: (count: number) => void, signal: AbortSignal) {
  const files: Record<string, Uint8Array> = {};
  let [pageToken, count] = ["", 0];
  do {
    const page = await matchmaker.listMatches({ pageToken, pageSize: 100 }, { signal });
    for (const { id, sheet, createTime } of page.matches) {
      if (!sheet?.games.length || !createTime) continue;
      const day = timestampDate(createTime).toISOString().slice(0, 10);
      files[`${day}-${id}.gin.toml`] = strToU8(await recordOf(id, signal));
      tell(++count);
    }
    pageToken = page.nextPageToken;
  } while (pageToken);
  tell(count);
  if (count) saveFile("ginrummy-records.zip", zipSync(files) as BlobPart, "application/zip");
}
