import type { ComponentType } from "preact";
import { LoadingOrFailure, Page } from "../ui/page";
import { type Shown, useTournament } from "./live";

/** Shows one view of a tournament once it has loaded, and keeps it up to date. */
export function LoadedTournament(props: { id: string; view: ComponentType<{ shown: Shown }> }) {
  const { value: shown, failure } = useTournament(props.id);
  if (shown && !failure) return <props.view shown={shown} />;
  return (
    <Page title="Tournament">
      <LoadingOrFailure failure={failure} />
    </Page>
  );
}
