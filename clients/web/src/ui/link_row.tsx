import { Icon, type IconName } from "./icon";

/** A row that leads somewhere: a link if it has an address, and a button if it has an action. */
export function LinkRow(
  props: { icon: IconName; title: string; about: string } & (
    | { to: string }
    | { onClick: () => void }
  ),
) {
  const inside = (
    <>
      <span class="avatar plain">
        <Icon name={props.icon} />
      </span>
      <span class="grow">
        <b>{props.title}</b>
        <small>{props.about}</small>
      </span>
      <Icon name="next" />
    </>
  );
  return "to" in props ? (
    <a class="row" href={props.to}>
      {inside}
    </a>
  ) : (
    <button type="button" class="row" onClick={props.onClick}>
      {inside}
    </button>
  );
}
