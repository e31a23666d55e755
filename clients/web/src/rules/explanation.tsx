import type { Rules } from "v1/rules";
import { matchmaker } from "../api/clients";
import { useLoad } from "../ui/hooks";
import { Loaded } from "../ui/page";

export function Explanation({ rules }: { rules: Rules | undefined }) {
  const explained = useLoad(
    (signal) => matchmaker.explainRules({ rules }, { signal }),
    [JSON.stringify(rules)],
  );
  return (
    <Loaded from={explained}>
      {({ paragraphs }) => (
        <div class="prose">
          {paragraphs.map(({ subject, text }) => (
            <>
              <h2>{subject}</h2>
              <p>{text}</p>
            </>
          ))}
        </div>
      )}
    </Loaded>
  );
}
