import { effect, signal } from "@preact/signals";
import { Stored } from "./storage";

export type Sorting = "melds" | "suit" | "rank";

export const theme = new Stored<"system" | "light" | "dark">("theme", "system");
export const fourColours = new Stored("four-colours", false);
export const soundOn = new Stored("sound", true);
export const isMuted = new Stored("muted", false);
export const tutorOn = new Stored("tutor", false);
export const sorting = new Stored<Sorting>("sorting", "melds");
/** How long each of the opponent's moves stays on the table before the next. */
export const paceMs = new Stored("pace", 700);

const dark = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(dark.matches);
dark.addEventListener("change", () => {
  systemIsDark.value = dark.matches;
});

effect(() => {
  const root = document.documentElement;
  const isDark = theme.value === "system" ? systemIsDark.value : theme.value === "dark";
  root.dataset.theme = isDark ? "dark" : "light";
  root.classList.toggle("four-colours", fourColours.value);
});
