import type { View } from "v1/view";
import { playSentence } from "../words/narration";
import type { Names } from "../words/phrases";

/** This hand's plays, newest first. */
export function Moves({ view, names }: { view: View; names: Names }) {
  return (
    <div class="moves">
      {view.history.length > 0 && <h2>This hand</h2>}
      <ol reversed>
        {[...view.history].reverse().map((play) => (
          <li>{playSentence(play, names)}</li>
        ))}
      </ol>
    </div>
  );
}
