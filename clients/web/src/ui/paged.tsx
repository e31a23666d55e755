import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button, Failure } from "./controls";
import { useAction, useLoad } from "./hooks";
import { Empty, Loaded } from "./page";

/** A list that the server gives a page at a time. */
export function Paged<T>(props: {
  load: (pageToken: string, signal: AbortSignal) => Promise<[items: T[], nextPageToken: string]>;
  empty: ComponentChildren;
  children: (items: T[]) => ComponentChildren;
}) {
  const [items, next, more] = [useSignal<T[]>([]), useSignal(""), useAction()];
  const loadNext = async (stop: AbortSignal) => {
    const [page, token] = await props.load(next.value, stop);
    [items.value, next.value] = [[...items.value, ...page], token];
    return true;
  };
  return (
    <Loaded from={useLoad(loadNext, [])}>
      {() => (
        <>
          {items.value.length || next.value ? (
            props.children(items.value)
          ) : (
            <Empty>{props.empty}</Empty>
          )}
          {next.value && <Button onClick={() => more.run(loadNext)}>Show more</Button>}
          <Failure>{more.failure}</Failure>
        </>
      )}
    </Loaded>
  );
}
