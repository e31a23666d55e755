import { type HeadToHead, PlayerKind, type Profile, type RatingPoint } from "v1/club";
import { isMe, me } from "../account/account";
import { matchmaker } from "../api/clients";
import { offer } from "../lobby/offers";
import { BONUS_NAMES } from "../score/sheet";
import { TournamentList } from "../tournament/lists";
import { Button, Failure } from "../ui/controls";
import { Graph } from "../ui/graph";
import { useAction, useLoad } from "../ui/hooks";
import { Empty, LoadingOrFailure, Page } from "../ui/page";
import { Paged } from "../ui/paged";
import { Avatar, PlayerLink, ratingOf } from "../ui/player";
import { label } from "../words/phrases";
import { Matches } from "./history";
import "./profile.css";

const LEAST_RANGE = 50;

function Figures({ profile }: { profile: Profile }) {
  const { hands } = profile;
  const rate = (count: number) => (hands ? `${((100 * count) / hands).toFixed(0)}%` : "–");
  const mean = (points: bigint) => (hands ? (Number(points) / hands).toFixed(1) : "–");
  const isProvisional = profile.ratedMatches && profile.player?.rating?.provisional;
  const figures = [
    [
      isProvisional ? "Provisional" : "Rating",
      profile.ratedMatches ? ratingOf(profile.player) : "Unrated",
    ],
    ["Matches won", profile.wins],
    ["Matches lost", profile.losses],
    ["Hands played", hands],
    ["Hands won", rate(profile.handsWon)],
    ["Gin rate", rate(profile.gins)],
    ["Undercut rate", rate(profile.undercuts)],
    ["Points a hand", mean(profile.pointsFor)],
    ["Points against", mean(profile.pointsAgainst)],
    ...profile.bonuses
      .filter((each) => each.points)
      .map((each) => [BONUS_NAMES[each.kind], each.points]),
  ];
  return (
    <dl class="figures">
      {figures.map(([title, figure]) => (
        <div class="panel">
          <dt>{title}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function RatingGraph({ points }: { points: RatingPoint[] }) {
  const values = points.map((each) => each.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const spare = Math.max(0, LEAST_RANGE - (most - least)) / 2;
  return <Graph subject="The rating" points={points} scale={[least - spare, most + spare]} />;
}

function Opponents({ name }: { name: string }) {
  return (
    <Paged<HeadToHead>
      load={async (pageToken, signal) => {
        const page = await matchmaker.getProfile({ name, pageToken }, { signal });
        return [page.headToHead, page.nextPageToken];
      }}
      empty="Each opponent shows here after a finished match."
    >
      {(records) => (
        <ul class="rows">
          {records.map(({ opponent, wins, losses }) => (
            <li class="row">
              <Avatar player={opponent} />
              <b class="grow">
                <PlayerLink player={opponent} />
              </b>
              {wins} won, {losses} lost
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

export function ProfilePage({ name }: { name: string }) {
  const { value, failure } = useLoad(
    (signal) => matchmaker.getProfile({ name, pageSize: 1 }, { signal }),
    [],
  );
  const action = useAction();
  const player = value?.profile?.player;
  if (!value?.profile || !player) {
    return (
      <Page title="Profile">
        <LoadingOrFailure failure={failure} />
      </Page>
    );
  }
  return (
    <Page title={label(player)} heading={false}>
      <div class="row">
        <Avatar player={player} />
        <h1 class="grow">{label(player)}</h1>
        {me.value && !isMe(player) && (
          <Button
            kind="primary"
            onClick={() =>
              action.run((stop) => offer({ case: "challenge", value: player.name }, stop))
            }
          >
            Challenge
          </Button>
        )}
      </div>
      <Failure>{action.failure}</Failure>
      {player.kind === PlayerKind.HOUSE_BOT ? (
        <Empty>A house bot keeps no history or totals.</Empty>
      ) : (
        <Details profile={value.profile} ratings={value.ratings} name={player.name} />
      )}
    </Page>
  );
}

function Details(props: { profile: Profile; ratings: RatingPoint[]; name: string }) {
  const { profile, ratings, name } = props;
  return (
    <>
      {profile.form.length > 0 && (
        <section class="panel stack">
          <h2>Recent form</h2>
          <ol class="form" aria-label="The latest matches, oldest first">
            {profile.form.map((won) => (
              <li class={won ? "won" : ""} aria-label={won ? "Won" : "Lost"}>
                {won ? "W" : "L"}
              </li>
            ))}
          </ol>
          {ratings.length > 1 && <RatingGraph points={ratings} />}
        </section>
      )}
      <Figures profile={profile} />
      <div class="two-columns">
        <section class="panel stack">
          <h2>Matches</h2>
          <Matches name={name} />
        </section>
        <div class="stack">
          <section class="panel stack">
            <h2>Tournaments</h2>
            <TournamentList name={name} empty="Each tournament shows here, with the place." />
          </section>
          <section class="panel stack">
            <h2>Head to head</h2>
            <Opponents name={name} />
          </section>
        </div>
      </div>
    </>
  );
}
