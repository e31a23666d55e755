// Phrases, gifts of time and pauses, as they are shown and asked for.

import type { View } from "v1/view";
import { other } from "../seats";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { PhrasesSwitch } from "../ui/settings";
import type { Names } from "../words/phrases";
import { type Company, PHRASES } from "./company";
import "./talk.css";

interface Props {
  company: Company;
  names: Names;
}

export function TalkDialog({
  company,
  names,
  view,
  onClose,
}: Props & { view: View; onClose: () => void }) {
  const then = (act: () => void) => () => {
    act();
    onClose();
  };
  const isRunning = Boolean(names.match.terms?.clock?.moveSeconds && view.turn);
  return (
    <Dialog title={`To ${names.of(other(names.you))}`} onClose={onClose}>
      <div class="buttons grid">
        {[...PHRASES].map(([phrase, words]) => (
          <Button onClick={then(() => company.say(phrase))}>{words}</Button>
        ))}
      </div>
      {isRunning && (
        <div class="buttons">
          <Button kind="primary" onClick={then(company.giveTime)}>
            Give a minute
          </Button>
          {!company.paused && (
            <Button kind="primary" onClick={then(() => company.setPause(true))}>
              Ask to pause
            </Button>
          )}
        </div>
      )}
      <PhrasesSwitch />
    </Dialog>
  );
}

export function TableNews({ company, names }: Props) {
  const { news, askedBy, paused, setPause } = company;
  const isMine = askedBy === names.you;
  return (
    <div class="table-news" role="status">
      {askedBy > 0 && !paused && names.you > 0 && (
        <p class="notice">
          <span>{names.does(askedBy, "ask")} for a pause.</span>
          {!isMine && (
            <Button kind="gold" onClick={() => setPause(true)}>
              Agree
            </Button>
          )}
          <Button onClick={() => setPause(false)}>{isMine ? "Withdraw" : "No"}</Button>
        </p>
      )}
      {news && <p class="notice said">{news}</p>}
    </div>
  );
}

export function Pause({ company: { askedBy }, names }: Props) {
  return (
    <div class="stack centred">
      <h2>Paused</h2>
      <p role="status">
        {askedBy ? `${names.does(askedBy, "want")} to play on.` : "The clocks are stopped."}
      </p>
      <p class="soft">
        The match goes on when both players are ready, or by itself after a week. It can be left
        meanwhile.
      </p>
    </div>
  );
}

export function PauseActions({ company: { askedBy, setPause }, names }: Props) {
  if (!names.you) return null;
  return askedBy === names.you ? (
    <Button onClick={() => setPause(true)}>Not yet after all</Button>
  ) : (
    <Button kind="gold" onClick={() => setPause(false)}>
      {askedBy ? "Play on" : "Ready to play on"}
    </Button>
  );
}
