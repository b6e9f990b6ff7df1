// Pictures and clips of the canvas, as downloads.
import type { Page } from "./bridge";
import { download } from "./exchange";
import { soundTracks } from "./sound";

export function recordCanvas(
  canvas: HTMLCanvasElement,
): Pick<Page, "savePicture" | "startClip" | "endClip"> {
  let recorder: MediaRecorder | undefined;
  return {
    // Once the frame has been drawn, and before the browser clears it.
    savePicture: (name) =>
      queueMicrotask(() => canvas.toBlob((picture) => picture && download(`${name}.png`, picture))),
    startClip() {
      if (typeof MediaRecorder === "undefined") return false;
      const tracks = [...canvas.captureStream().getTracks(), ...soundTracks()];
      recorder = new MediaRecorder(new MediaStream(tracks), { videoBitsPerSecond: 5_000_000 });
      recorder.start();
      return true;
    },
    endClip(name) {
      if (!recorder) return;
      if (name !== "") {
        recorder.ondataavailable = ({ data }) =>
          download(`${name}.${data.type.includes("mp4") ? "mp4" : "webm"}`, data);
      }
      recorder.stop();
      recorder.stream.getVideoTracks().forEach((track) => track.stop());
      recorder = undefined;
    },
  };
}
