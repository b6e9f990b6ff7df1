// Plays the game's mixer, from the first press on: a browser allows no sound before.
import type { Game } from "./bridge";

const frames = 1024;

export function playSound(game: Game, wanted: () => boolean): void {
  let context: AudioContext | undefined;
  const start = () => {
    if (!context) {
      context = new AudioContext({ sampleRate: 44100 });
      // An AudioWorklet would need HTTPS.
      const node = context.createScriptProcessor(frames, 0, 2);
      node.onaudioprocess = ({ outputBuffer }) => {
        const samples = !wanted() || game.isSilent() ? undefined : game.sound(frames);
        for (const side of [0, 1]) {
          const out = outputBuffer.getChannelData(side);
          for (let frame = 0; frame < frames; frame++)
            out[frame] = samples?.[2 * frame + side] ?? 0;
        }
      };
      node.connect(context.destination);
    }
    // A phone suspends it when it is locked.
    if (context.state !== "running") void context.resume();
  };
  addEventListener("pointerup", start);
  addEventListener("keydown", start);
}
