// All that the coach offers.

import { me } from "../account/account";
import { coach } from "../api/clients";
import { href } from "../router";
import { useLoad } from "../ui/hooks";
import { LinkRow } from "../ui/link_row";
import { Loaded, Page } from "../ui/page";
import { lessonsDone } from "./exercise";

export function LearnPage() {
  const listed = useLoad((signal) => coach.listLessons({}, { signal }), []);
  return (
    <Page title="Learn">
      <Loaded from={listed}>
        {({ lessons, puzzleCount }) => (
          <div class="two-columns">
            <section class="panel">
              <h2>Lessons</h2>
              <div class="rows">
                {lessons.map(({ exerciseId, title, about }) => {
                  const isDone = lessonsDone.value.includes(exerciseId);
                  return (
                    <LinkRow
                      to={href("exercise", exerciseId)}
                      icon={isDone ? "tick" : "cards"}
                      title={title}
                      about={isDone ? `Done. ${about}` : about}
                    />
                  );
                })}
              </div>
            </section>
            <section class="panel">
              <h2>Improve</h2>
              <div class="rows">
                <LinkRow
                  to={href("exercise", "puzzle-today")}
                  icon="bulb"
                  title="Today's puzzle"
                  about={`The same for everyone, and one of ${puzzleCount}.`}
                />
                <LinkRow
                  to={href(me.value ? "practice" : "")}
                  icon="history"
                  title="Practice"
                  about={me.value ? "Try your own mistakes again." : "Play a match first."}
                />
                <LinkRow
                  to={href(me.value ? "progress" : "")}
                  icon="cup"
                  title="Progress"
                  about={me.value ? "Your level, and what to work on." : "Play a match first."}
                />
              </div>
            </section>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
