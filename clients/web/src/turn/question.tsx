// What is asked before a move is sent: the melds of a knock, or whether to pass up gin.

import type { View } from "v1/view";
import { Confirm, Dialog } from "../ui/dialog";
import type { Names } from "../words/phrases";
import { Melding } from "./melding";
import type { Sender } from "./sender";
import type { Turn } from "./turn";

export function Question(props: { sender: Sender; view: View; names: Names; turn: Turn }) {
  const { sender, view, names, turn } = props;
  const { question } = turn;
  if (!question) return null;
  if (question.kind === "melds") {
    return (
      <Dialog title="Knock?" onClose={turn.dismiss}>
        <Melding {...{ sender, view, names }} choice={question.choice} />
      </Dialog>
    );
  }
  return (
    <Confirm
      title="Pass up gin?"
      yes="Pass it up"
      onClose={turn.dismiss}
      onYes={() => turn.proceed(question.choice)}
    >
      You can go gin now, and win this hand with a bonus.
    </Confirm>
  );
}
