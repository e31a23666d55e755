const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M7 5v14",
  last: "M6 5l7 7-7 7M17 5v14",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  sheet: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  sort: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  cards: "M10 4l10 2-3 15-10-2zM7 6L3 7l3 12",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 3",
  book: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q1-6 8-6t8 6",
  link: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3M16 13l3-3a3.5 3.5 0 0 0-5-5l-3 3",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M15 15l6 6",
  shield: "M12 3l8 3v6q0 6-8 9-8-3-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v6M12 7.5v.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  talk: "M4 5h16v11h-9l-5 4v-4H4z",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20q1-5 7-5t7 5M16 5.5a3.3 3.3 0 0 1 0 6M18.5 15q3 1 3.5 5",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4q0 5 3.5 5M17 6h3q0 5-3.5 5M12 14v6M8 20h8",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  bulb: "M9 17q0-2-1.5-3.5a6 6 0 1 1 9 0Q15 15 15 17zM10 21h4",
  tick: "M5 13l5 5 9-11",
  bot: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1M2 12v3M22 12v3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { name: IconName; label: string; onClick: () => void }) {
  return (
    <button
      type="button"
      class="round"
      aria-label={props.label}
      title={props.label}
      onClick={(event) => {
        // After a click, Space and Enter should play as before, and not press this again.
        if (event.detail) event.currentTarget.blur();
        props.onClick();
      }}
    >
      <Icon name={props.name} />
    </button>
  );
}
