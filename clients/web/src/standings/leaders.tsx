import { PlayerKind, type Profile } from "v1/club";
import { matchmaker } from "../api/clients";
import { ClubPage } from "../club/club_page";
import { href } from "../router";
import { site } from "../site";
import { Paged } from "../ui/paged";
import { PlayerRow, ratingOf } from "../ui/player";
import { label } from "../words/phrases";

export function LeadersPage({ bots }: { bots: boolean }) {
  const kind = bots ? PlayerKind.BOT : PlayerKind.PERSON;
  return (
    <ClubPage title={bots ? "Leaderboard of bots" : "Leaderboard"}>
      <section class="panel stack">
        <Paged<Profile>
          load={async (pageToken, signal) => {
            const page = await matchmaker.listLeaders({ pageToken, kind }, { signal });
            return [page.leaders, page.nextPageToken];
          }}
          empty={
            bots ? (
              "No bot has a rating yet. Members' own bots get one in rated matches; house bots never do."
            ) : site.isSolo ? (
              "Ratings come from matches between people, and this is your private server."
            ) : (
              <>
                Nobody has a rating yet. In <a href={href("")}>the lobby</a>, change the rules to
                Rated, and play a person.
              </>
            )
          }
        >
          {(leaders) => (
            <>
              <ol class="rows">
                {leaders.map(({ player, wins, losses }, index) => (
                  <PlayerRow
                    to={href("player", player?.name)}
                    player={player}
                    title={`${index + 1}. ${label(player)}`}
                    about={`${wins} won, ${losses} lost`}
                  >
                    <span class="outcome">
                      <b>{ratingOf(player)}</b>
                      <small>± {player?.rating?.deviation.toFixed(0)}</small>
                    </span>
                  </PlayerRow>
                ))}
              </ol>
              <small>
                Only rated matches count. The order is by rating less twice its deviation (±), so
                one lucky match does not top the board. A ? marks a provisional rating.
              </small>
            </>
          )}
        </Paged>
      </section>
    </ClubPage>
  );
}
