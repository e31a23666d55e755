import { useEffect, useRef } from "preact/hooks";
import type { Update } from "v1/view";
import { soundOn } from "../preferences";

let audio: AudioContext | undefined;

// A browser allows sound only after a touch or a key.
for (const name of ["click", "keydown"]) {
  addEventListener(name, () => {
    if (!soundOn.value) return;
    audio ??= new AudioContext();
    void audio.resume().catch(() => {});
  });
}

const TUNES = { card: [190], turn: [660, 880], won: [523, 659, 784, 1047] };

function sound(name: keyof typeof TUNES): void {
  if (!soundOn.value || audio?.state !== "running") return;
  const length = name === "card" ? 0.06 : 0.3;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

// A chime on every turn against a bot would nag, so it is for those who have been kept waiting.
const WAITED_MS = 3000;

export function useSounds(update: Update, isMyTurn: boolean, hasWon: boolean): void {
  const lastTurn = useRef(0);
  useEffect(() => sound("card"), [update]);
  useEffect(() => {
    if (isMyTurn && (document.hidden || Date.now() - lastTurn.current > WAITED_MS)) sound("turn");
    lastTurn.current = Date.now();
  }, [isMyTurn]);
  useEffect(() => {
    if (hasWon) sound("won");
  }, [hasWon]);
}
