import { Card } from "v1/cards";
import { catalogue } from "../api/catalogue";
import { Cards } from "../cards/face";
import { chosenRules, chosenTerms, withPreset } from "../lobby/terms";
import { go, href } from "../router";
import { Button } from "../ui/controls";
import { Chips, Page } from "../ui/page";
import { presetNamed, presetTitle, rulesPhrase } from "../words/terms";
import { Explanation } from "./explanation";

const EXAMPLES: [string, string, Card[]][] = [
  ["A set", "meld", [Card.CARD_9C, Card.CARD_9D, Card.CARD_9S]],
  ["A run", "meld", [Card.CARD_4H, Card.CARD_5H, Card.CARD_6H]],
  ["Deadwood: 13", "", [Card.CARD_AS, Card.CARD_2D, Card.CARD_KC]],
];

/** With no preset named, it explains the rules that this player has chosen. */
export function RulesPage({ name }: { name: string }) {
  const named = presetNamed(name);
  const preset = named ?? presetNamed(chosenTerms.value.preset);
  const rules = named?.rules ?? chosenRules();
  const play = () => {
    if (named) chosenTerms.value = withPreset(name);
    go(href(""));
  };
  return (
    <Page title="How to play">
      <section class="panel stack">
        <p>
          Draw a card, and discard one. Make sets and runs, and knock when little is left over. At
          the table, melded cards are gold, and the last card drawn or discarded is blue.
        </p>
        <div class="examples">
          {EXAMPLES.map(([title, kind, cards]) => (
            <figure>
              <Cards cards={cards} kind={kind} />
              <figcaption>{title}</figcaption>
            </figure>
          ))}
        </div>
      </section>
      <Chips
        label="Presets"
        links={(catalogue.value?.presets ?? []).map((each) => [
          href("rules", each.name),
          presetTitle(each.name),
          each === preset,
        ])}
      />
      <section class="panel stack">
        <p>
          <strong>{rulesPhrase(preset?.name ?? "", rules)}.</strong> {preset?.about}
        </p>
        <Explanation rules={rules} />
        <Button kind="primary" onClick={play}>
          Play by these rules
        </Button>
      </section>
    </Page>
  );
}
