import { NameForm } from "../account/name_form";
import { Fan } from "../lobby/page";
import { Page } from "../ui/page";

/** It stands in for a page until its visitor has a name. */
export function MembersOnlyPage() {
  return (
    <Page title="For members" heading={false}>
      <section class="hero">
        <Fan />
        <div class="stack">
          <h1>This page is for members</h1>
          <NameForm ways={[["join", "Join the club"]]} onRegistered={async () => {}} />
        </div>
      </section>
    </Page>
  );
}
