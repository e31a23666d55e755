// All that the coach offers.

import { me } from "../account/account";
import { coach } from "../api/clients";
import { href } from "../router";
import { useLoad } from "../ui/hooks";
import { Icon, type IconName } from "../ui/icon";
import { Loaded, Page } from "../ui/page";
import { lessonsDone } from "./exercise";

function Link(props: { to: string; icon: IconName; title: string; about: string }) {
  return (
    <a class="row" href={props.to}>
      <span class="avatar plain">
        <Icon name={props.icon} />
      </span>
      <span class="grow">
        <b>{props.title}</b>
        <small>{props.about}</small>
      </span>
      <Icon name="next" />
    </a>
  );
}

export function LearnPage() {
  const listed = useLoad((signal) => coach.listLessons({}, { signal }), []);
  return (
    <Page title="Learn">
      <Loaded from={listed}>
        {({ lessons, puzzles }) => (
          <div class="two-columns">
            <section class="panel">
              <h2>Lessons</h2>
              <div class="rows">
                {lessons.map(({ exerciseId, title, about }) => {
                  const isDone = lessonsDone.value.includes(exerciseId);
                  return (
                    <Link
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
                <Link
                  to={href("exercise", "puzzle-today")}
                  icon="bulb"
                  title="Today's puzzle"
                  about={`The same for everyone, and one of ${puzzles}.`}
                />
                <Link
                  to={href(me.value ? "practice" : "")}
                  icon="history"
                  title="Practice"
                  about={me.value ? "Try your own mistakes again." : "Play a match first."}
                />
                <Link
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
