// Offering a match with real cards for the club's history, and answering such an offer.

import { signal, useSignal } from "@preact/signals";
import type { Match } from "v1/club";
import { type Report, ReportStatus } from "v1/pad";
import { isMe, me } from "../account/account";
import { matchmaker, pads } from "../api/clients";
import { pause } from "../api/retry";
import { href, returningTo } from "../router";
import { ScoreSheet } from "../score/sheet";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useAction, useLoad, useTask } from "../ui/hooks";
import { label, Names } from "../words/phrases";
import { tablePhrase } from "./table_match";

const REFRESH_MS = 10_000;
const LONGEST_BYTES = 60_000;

/** Counts this page's own reports and answers, so that the list follows at once. */
const changes = signal(0);

async function send(record: Uint8Array, players: string[], stop: AbortSignal): Promise<string> {
  const { report } = await pads.createReport({ record, players }, { signal: stop });
  changes.value++;
  return report?.status === ReportStatus.CONFIRMED
    ? "This match is in the history already."
    : "Sent. It counts once the opponent or an organiser confirms it.";
}

function Players({ names }: { names?: string[] }) {
  return (
    <div class="fields">
      <Field
        label="First member"
        name="first"
        required={Boolean(names)}
        defaultValue={names?.[0]}
        autocomplete="off"
      />
      <Field
        label="Second member"
        name="second"
        required={Boolean(names)}
        defaultValue={names?.[1]}
        autocomplete="off"
      />
    </div>
  );
}

export function ReportForm({ record, players }: { record: string; players: string[] }) {
  const [action, told] = [useAction(), useSignal("")];
  const submit = async (field: (name: string) => string, stop: AbortSignal) => {
    told.value = await send(
      new TextEncoder().encode(record),
      [field("first"), field("second")],
      stop,
    );
  };
  if (!me.value) {
    return (
      <p>
        <a href={returningTo(href("pad"), href("sign-in"))}>Sign in</a> to put it into both players'
        history.
      </p>
    );
  }
  if (told.value) return <p role="status">{told.value}</p>;
  return (
    <Form action={action} onSubmit={submit}>
      <p class="soft">To put it into both players' history, give their names in this club.</p>
      <Players names={players} />
      <Button kind="primary" type="submit">
        Send it to the club
      </Button>
    </Form>
  );
}

export function ImportForm() {
  const [file, told] = [useSignal<File>(), useSignal("")];
  const submit = async (field: (name: string) => string, stop: AbortSignal) => {
    told.value = "";
    // One byte too many is enough for the server to say that it is too long.
    const record = new Uint8Array(
      (await file.value?.slice(0, LONGEST_BYTES + 1).arrayBuffer()) ?? [],
    );
    told.value = await send(record, [field("first"), field("second")].filter(Boolean), stop);
  };
  return (
    <section class="panel">
      <h2>Or import a record</h2>
      <Form action={useAction()} onSubmit={submit}>
        <Field
          label="A finished match's .gin.toml file"
          type="file"
          onChange={(event) => (file.value = event.currentTarget.files?.[0])}
        />
        <small>If it calls the players by other names than this club does, give both here.</small>
        <Players />
        <Button type="submit">Import it</Button>
        <p role="status">{told.value}</p>
      </Form>
    </section>
  );
}

function resultOf({ players, sheet }: Match): string {
  return players.map((player, index) => `${label(player)} ${sheet?.totals[index]}`).join(", ");
}

export function Reports() {
  const [reports, chosen] = [useSignal<Report[]>([]), useSignal<Report>()];
  useTask(
    async (stop) => {
      for (; !stop.aborted; await pause(REFRESH_MS)) {
        if (!document.hidden)
          reports.value = (await pads.listReports({}, { signal: stop })).reports;
      }
    },
    [changes.value],
  );
  if (!reports.value.length) return null;
  return (
    <section class="panel">
      <h2>Matches to confirm</h2>
      <div class="rows">
        {reports.value.map((report) => (
          <button
            type="button"
            key={report.match?.id}
            class="row"
            onClick={() => (chosen.value = report)}
          >
            <span class="grow">
              <b>{report.match && resultOf(report.match)}</b>
              <small>{report.match && tablePhrase(report.match)}</small>
            </span>
            <span class={isMe(report.reporter) ? "tag" : "tag strong"}>
              {isMe(report.reporter) ? "Waiting" : "Check"}
            </span>
          </button>
        ))}
      </div>
      {chosen.value && <Answer report={chosen.value} onClose={() => (chosen.value = undefined)} />}
    </section>
  );
}

function Answer({ report, onClose }: { report: Report; onClose: () => void }) {
  const [match, action, isMine] = [report.match as Match, useAction(), isMe(report.reporter)];
  const isOrganiser = useLoad((signal) => matchmaker.getAccount({}, { signal }), []).value
    ?.organiser;
  const answer = (confirm: boolean) => () =>
    action.run(async (stop) => {
      await pads.answerReport({ matchId: match.id, confirm }, { signal: stop });
      changes.value++;
      onClose();
    });
  return (
    <Dialog title={resultOf(match)} onClose={onClose}>
      <small>
        {tablePhrase(match)} · Reported by {label(report.reporter)}
      </small>
      <ScoreSheet names={new Names(match)} />
      <Failure>{action.failure}</Failure>
      <div class="buttons">
        <Button onClick={answer(false)}>{isMine ? "Withdraw it" : "Turn it down"}</Button>
        {(!isMine || isOrganiser) && (
          <Button kind="primary" onClick={answer(true)}>
            Confirm
          </Button>
        )}
      </div>
    </Dialog>
  );
}
