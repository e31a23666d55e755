import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";
import { IconButton } from "./icon";

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const element = dialog.current;
    const closeOnBackdrop = (event: MouseEvent) => event.target === element && props.onClose();
    element?.showModal();
    element?.addEventListener("mousedown", closeOnBackdrop);
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={props.onClose}>
      <div class="stack">
        <div class="dialog-top">
          <h2 id={id}>{props.title}</h2>
          <IconButton name="close" label="Close" onClick={props.onClose} />
        </div>
        {props.children}
      </div>
    </dialog>
  );
}

/** Asks before something that cannot be undone. Enter alone says no. */
export function Confirm(props: {
  title: string;
  yes: string;
  onYes: () => void;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const agree = () => {
    props.onClose();
    props.onYes();
  };
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <p>{props.children}</p>
      <div class="buttons">
        <Button focused onClick={props.onClose}>
          Go back
        </Button>
        <Button kind="danger" onClick={agree}>
          {props.yes}
        </Button>
      </div>
    </Dialog>
  );
}
