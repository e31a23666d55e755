import { Page } from "../ui/page";

export function FairDealsPage() {
  return (
    <Page title="Fair deals">
      <section class="panel prose">
        <p>Nobody chooses your cards, and you need not take the server's word for it.</p>
        <ol>
          <li>
            Before a game, the server picks a secret and shows its fingerprint, the commitment.
          </li>
          <li>
            Only then does your browser add random numbers of its own. Your opponent's does too.
          </li>
          <li>Every shuffle follows from all of these, so no one of them can steer it.</li>
          <li>
            When the game ends, the server shows its secret. Your browser shuffles each pack again,
            and compares it with every card that was dealt, drawn and shown.
          </li>
        </ol>
        <p>If a single card differs, a red warning says so and stays on the match.</p>
        <h2>What it does not prove</h2>
        <p>
          The host can still look at the cards, or stop a game. This page also comes from the host.
          For a check that does not, and that goes over the scoring too, download the record from
          the replay and run <code>ginrummy verify</code> on it.
        </p>
      </section>
    </Page>
  );
}
