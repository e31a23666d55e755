// A player's level, the points that they lose, and their commonest mistakes.

import type { Progress } from "v1/coach";
import { coach } from "../api/clients";
import { href } from "../router";
import { Graph } from "../ui/graph";
import { Page } from "../ui/page";
import { counted } from "../words/phrases";
import { useAnswer, Working } from "./answer";

export function ProgressPage() {
  const found = useAnswer((signal) => coach.measureProgress({}, { signal }));
  return (
    <Page title="Progress">
      {found.value ? <Measured progress={found.value} /> : <Working {...found} />}
    </Page>
  );
}

function Measured({ progress }: { progress: Progress }) {
  const { matches, habits, level, bots, levelText, hands, lostAHand } = progress;
  if (!level) {
    return (
      <section class="panel stack">
        <p>{levelText}</p>
        <a class="button primary" href={href("")}>
          Play a match
        </a>
      </section>
    );
  }
  return (
    <>
      <section class="panel stack">
        <h2>Level {level}</h2>
        <div class="levels" aria-hidden="true">
          <b style={{ width: `${level}%` }} />
          {bots.map((bot) => (
            <small style={{ right: `${100 - bot.level}%` }}>{bot.name}</small>
          ))}
        </div>
        <p>{levelText}</p>
      </section>
      <div class="two-columns">
        <section class="panel stack">
          <h2>Points lost a hand</h2>
          <p>
            In your last {counted(hands, "hand")}, mistakes lost {lostAHand.toFixed(1)} points a
            hand.
          </p>
          {matches.length > 1 && (
            <Graph
              subject="Points lost a hand"
              points={matches.map(({ time, lostAHand }) => ({ time, value: lostAHand }))}
              scale={[0, 2 * Math.ceil(Math.max(1, ...matches.map((each) => each.lostAHand)) / 2)]}
            />
          )}
        </section>
        <section class="panel">
          <h2>Your commonest mistakes</h2>
          {!habits.length && <p class="empty">The coach found none.</p>}
          <ul class="rows">
            {habits.slice(0, 4).map(({ title, count, lost, lessonId }) => (
              <li class="row">
                <span class="grow">
                  <b>{title}</b>
                  <small>
                    {count === 1 ? "Once" : `${count} times`}, for {lost.toFixed(1)} points
                  </small>
                </span>
                {lessonId && <a href={href("exercise", lessonId)}>Lesson</a>}
              </li>
            ))}
          </ul>
          {habits.length > 0 && (
            <a class="button primary" href={href("practice")}>
              Practise them
            </a>
          )}
        </section>
      </div>
    </>
  );
}
