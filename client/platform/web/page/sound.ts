// Plays the game's mixer, from the first press on: a browser allows no sound before.
import type { Game } from "./bridge";

const frames = 1024;
let output: ScriptProcessorNode | undefined;
let tap: MediaStreamAudioDestinationNode | undefined;

/** What is being played, to record it. */
export function soundTracks(): MediaStreamTrack[] {
  if (output && !tap) {
    tap = new MediaStreamAudioDestinationNode(output.context as AudioContext);
    output.connect(tap);
  }
  return tap?.stream.getTracks() ?? [];
}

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
      output = node;
    }
    // A phone suspends it when it is locked.
    if (context.state !== "running") void context.resume();
  };
  addEventListener("pointerup", start);
  addEventListener("keydown", start);
}
