import { timestampMs } from "@bufbuild/protobuf/wkt";
import { type Tournament, TournamentStatus } from "v1/tournament";
import { useNow } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { clockFace } from "../words/phrases";
import { statusPhrase } from "../words/tournaments";

const COUNTDOWN_MS = 3_600_000;

export function Status({ tournament }: { tournament: Tournament }) {
  const { status, startTime, nextRoundTime, note, winners } = tournament;
  const due = status === TournamentStatus.OPEN ? startTime : nextRoundTime;
  return (
    <div>
      <p class="standing" role="status">
        {winners.length > 0 && <Icon name="cup" />}
        {statusPhrase(tournament)}
      </p>
      {due && <Countdown to={timestampMs(due)} isBreak={Boolean(nextRoundTime)} />}
      {note && <p>{note}</p>}
    </div>
  );
}

function Countdown({ to, isBreak }: { to: number; isBreak: boolean }) {
  const left = to - useNow(500).value;
  const what = isBreak ? "The next round" : "It";
  if (!isBreak && left > COUNTDOWN_MS) return null;
  return (
    <p role="timer">{`${what} starts ${left > 0 ? `in ${clockFace(left)}` : "in a moment"}.`}</p>
  );
}
