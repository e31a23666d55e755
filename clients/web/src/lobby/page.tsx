import { useSignal } from "@preact/signals";
import { Card } from "v1/cards";
import { me } from "../account/account";
import { NameForm } from "../account/name_form";
import { catalogue } from "../api/catalogue";
import { accounts } from "../api/clients";
import { Face } from "../cards/face";
import { isNewcomer, NeverPlayed } from "../coach/never_played";
import { Reports } from "../pad/reports";
import { go, href, replace, wayBack } from "../router";
import { site } from "../site";
import { LobbyTournaments } from "../tournament/lists";
import { Button, Failure, Field, Form } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useAction, useLoad } from "../ui/hooks";
import { LinkRow } from "../ui/link_row";
import { Page } from "../ui/page";
import { capitalised, label } from "../words/phrases";
import { offer } from "./offers";
import { Club, YourMatches } from "./rows";
import { chosenTerms, chosenTermsPhrase } from "./terms";
import { TermsDialog } from "./terms_dialog";
import "./lobby.css";

const FAN = [Card.CARD_TH, Card.CARD_JH, Card.CARD_QH, Card.CARD_KH, Card.CARD_AS];
const BOTS: Record<string, [Card, string]> = {
  easy: [Card.CARD_JD, "For your first matches"],
  medium: [Card.CARD_QS, "A steady club player"],
  hard: [Card.CARD_KH, "Counts every card"],
};

const TO_PLAY: [string, string][] = [
  ["bot", "Play a bot"],
  ["friend", "Invite a friend"],
];
const TO_JOIN: [string, string][] = [
  ["join", "Join the club"],
  ["bot", "Play a bot"],
];

export function Fan() {
  return (
    <div class="fan" aria-hidden="true">
      {FAN.map((card) => (
        <span class="card">
          <Face card={card} large />
        </span>
      ))}
    </div>
  );
}

export function LobbyPage({ invitation }: { invitation?: string }) {
  // The first match is asked for while this is still shown, so the lobby does not flash by.
  const isStarting = useSignal(false);
  const start = async (way: string, stop: AbortSignal) => {
    isStarting.value = true;
    const bot = catalogue.value?.houseBots[0]?.name ?? "";
    try {
      if (way === "join") replace(wayBack() ?? href(""));
      if (way === "bot") await offer({ case: "challenge", value: bot }, stop);
      if (way === "friend") await offer({ case: "invite", value: {} }, stop);
    } finally {
      isStarting.value = false;
    }
  };
  return (
    <Page title="Play gin rummy" heading={false}>
      {me.value && !isStarting.value ? (
        <Lobby />
      ) : (
        <section class="hero">
          <Fan />
          <div class="stack">
            <h1>Gin rummy, dealt fairly</h1>
            <p>Play a friend or a bot, by any table's rules. No adverts, and nothing to install.</p>
            <NameForm
              invitation={invitation}
              onRegistered={start}
              ways={invitation || wayBack() ? TO_JOIN : TO_PLAY}
            />
            <NeverPlayed />
          </div>
        </section>
      )}
      {(me.value || !catalogue.value?.membersOnly) && <LobbyTournaments />}
      {!site.isSolo && (me.value || !catalogue.value?.membersOnly) && <Club />}
    </Page>
  );
}

function Lobby() {
  const [opened, action] = [useSignal<"terms" | "code">(), useAction()];
  const close = () => (opened.value = undefined);
  const start = (opponent: Parameters<typeof offer>[0]) => () =>
    action.run((stop) => offer(opponent, stop));
  return (
    <>
      <h1 class="unseen">Lobby</h1>
      {isNewcomer() && <NeverPlayed />}
      <YourMatches />
      {!site.isSolo && <Reports />}
      <section class="panel terms" aria-label="Rules and clock">
        <p class="grow">
          <small>New matches are played by</small>
          <a href={href("rules")}>{chosenTermsPhrase(chosenTerms.value)}</a>
        </p>
        <Button aria-label="Change the rules and clock" onClick={() => (opened.value = "terms")}>
          Change
        </Button>
      </section>
      <Failure>{action.failure}</Failure>
      <div class="two-columns">
        <section class="panel house">
          <h2>Play a bot</h2>
          <div class="bots">
            {catalogue.value?.houseBots.map(({ name }) => {
              const [card, about] = BOTS[name] ?? [Card.CARD_JOKER, ""];
              return (
                <button type="button" onClick={start({ case: "challenge", value: name })}>
                  <span class="card">
                    <Face card={card} large />
                  </span>
                  <b>{capitalised(name)}</b>
                  <small>{about}</small>
                </button>
              );
            })}
          </div>
        </section>
        <section class="panel">
          <h2>Play a person</h2>
          {site.isSolo ? (
            <p>
              This is your private server. To deal friends in, start a server, and send them the
              address that it prints:{" "}
              <code>
                ginrummy serve <span>--web</span> 0.0.0.0 <span>--plaintext</span>
              </code>
            </p>
          ) : (
            <div class="rows">
              <LinkRow
                icon="link"
                title="Invite a friend"
                about="Send a link, or show a QR code"
                onClick={start({ case: "invite", value: {} })}
              />
              <LinkRow
                icon="search"
                title="Find an opponent"
                about="Anyone who wants the same rules"
                onClick={start({ case: "queue", value: {} })}
              />
              <LinkRow
                icon="person"
                title="Challenge a member"
                about="See who is online"
                onClick={() => go(href("members"))}
              />
              <LinkRow
                icon="next"
                title="Join with a code"
                about="Take up a friend's invite"
                onClick={() => (opened.value = "code")}
              />
            </div>
          )}
        </section>
      </div>
      {!site.isSolo && <PasswordReminder />}
      {opened.value === "terms" && <TermsDialog chosen={chosenTerms} onClose={close} />}
      {opened.value === "code" && <CodeDialog onClose={close} />}
    </>
  );
}

function CodeDialog({ onClose }: { onClose: () => void }) {
  const join = async (field: (name: string) => string) =>
    go(href("join", field("code").trim().split("/").at(-1)));
  return (
    <Dialog title="Join with a code" onClose={onClose}>
      <Form action={useAction()} onSubmit={join}>
        <Field
          label="The invite's code, or its link"
          name="code"
          autocomplete="off"
          pattern=".*\w\s*"
        />
        <Button kind="primary" type="submit">
          See the invite
        </Button>
      </Form>
    </Dialog>
  );
}

function PasswordReminder() {
  const ways = useLoad((signal) => accounts.listDevices({}, { signal }), []).value;
  if (!ways || ways.hasPassword || ways.devices.length > 1) return null;
  return (
    <small class="centred">
      Only this browser knows that you are {label(me.value)}, and browsers forget.{" "}
      <a href={href("account")}>Set a password</a> to keep your name.
    </small>
  );
}
