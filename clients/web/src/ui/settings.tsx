import { fourColours, isMuted, paceMs, soundOn, theme, tutorOn } from "../preferences";
import type { Stored } from "../storage";
import { Select, Switch } from "./controls";

function bound<T>(stored: Stored<T>) {
  return { value: stored.value, onChange: (value: T) => (stored.value = value) };
}

export function PhrasesSwitch() {
  return <Switch label="Mute opponents' phrases" {...bound(isMuted)} />;
}

export function TutorSwitch() {
  const about = "Against a house bot, it stops a bad move before it is sent.";
  return <Switch label="Tutor" about={about} {...bound(tutorOn)} />;
}

export function Settings() {
  return (
    <div>
      <Select
        label="Theme"
        {...bound(theme)}
        choices={[
          ["system", "As this device"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
      />
      <Select
        label="Opponent's moves"
        {...bound(paceMs)}
        choices={[
          [1200, "Slow"],
          [700, "Steady"],
          [300, "Brisk"],
          [0, "At once"],
        ]}
      />
      <Switch label="A colour for each suit" {...bound(fourColours)} />
      <Switch label="Sound" {...bound(soundOn)} />
      <PhrasesSwitch />
      <TutorSwitch />
    </div>
  );
}
