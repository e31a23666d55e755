// A tournament as it stands, kept up to date. It draws nothing.

import { useSignal } from "@preact/signals";
import {
  type Entrant,
  type GetTournamentResponse,
  type Round,
  type Tournament,
  TournamentStatus,
} from "v1/tournament";
import { isMe, me } from "../account/account";
import { tournaments } from "../api/clients";
import { retrying } from "../api/retry";
import { type Loading, useTask } from "../ui/hooks";
import { label } from "../words/phrases";

export class Shown {
  readonly tournament: Tournament;
  readonly standings: Entrant[];
  /** Each has its byes last. */
  readonly rounds: Round[];
  /** The viewer's own line. */
  readonly own: Entrant | undefined;
  private readonly bySeed: Map<number, Entrant>;

  constructor(
    whole: GetTournamentResponse,
    readonly refresh: (stop: AbortSignal) => Promise<void>,
  ) {
    this.tournament = whole.tournament as Tournament;
    [this.standings, this.rounds] = [whole.standings, whole.rounds];
    for (const { pairings } of this.rounds)
      pairings.sort((a, b) => Number(!a.table) - Number(!b.table));
    this.own = whole.standings.find((each) => !each.guest && isMe(each.player));
    this.bySeed = new Map(whole.standings.map((each) => [each.seed, each]));
  }

  entrant(seed: number | undefined): Entrant | undefined {
    return this.bySeed.get(seed ?? 0);
  }

  name(seed: number | undefined): string {
    return label(this.entrant(seed)?.player);
  }

  /** What every call about it begins with. */
  get request(): { tournamentId: string } {
    return { tournamentId: this.tournament.id };
  }

  get isOrganiser(): boolean {
    return isMe(this.tournament.organiser);
  }

  get isOpen(): boolean {
    return this.tournament.status === TournamentStatus.OPEN;
  }

  get isOver(): boolean {
    return !this.isOpen && this.tournament.status !== TournamentStatus.RUNNING;
  }

  /** Makes a change, and shows it without waiting for the stream. */
  async after<T>(change: Promise<T>, stop: AbortSignal): Promise<T> {
    const answer = await change;
    await this.refresh(stop);
    return answer;
  }
}

export function useTournament(tournamentId: string): Loading<Shown> {
  const shown = useSignal<Shown>();
  const version = () => shown.value?.tournament.version;
  const refresh = async (signal: AbortSignal) => {
    const before = shown.value;
    const whole = await tournaments.getTournament({ tournamentId }, { signal });
    const isOvertaken =
      shown.value !== before && (version() ?? 0) > (whole.tournament?.version ?? 0);
    if (!isOvertaken) shown.value = new Shown(whole, refresh);
  };
  const failure = useTask(
    async (signal) => {
      await refresh(signal);
      await retrying(async (mended) => {
        for await (const news of tournaments.watchTournament({ tournamentId }, { signal })) {
          mended();
          if (news.tournament?.version !== version()) await refresh(signal);
        }
      }, signal);
    },
    [me.value?.name],
  );
  return { value: shown.value, failure };
}
