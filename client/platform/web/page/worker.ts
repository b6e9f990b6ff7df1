// A worker: it runs jobs in its own copy of the game, or else keeps time for a hidden tab.
import type { Module } from "./bridge";
import { instantiate } from "./module";

export type Order =
  { compiled: WebAssembly.Module } | { work: number; input: Uint8Array } | { tickEvery: number };

let module: Promise<Module> | undefined;
let ticking: ReturnType<typeof setInterval> | undefined;

async function run(work: number, input: Uint8Array): Promise<void> {
  try {
    postMessage((await module)?.runJob(work, input));
  } catch (fault) {
    postMessage({ succeeded: false, output: new TextEncoder().encode(String(fault)) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  if ("compiled" in data) {
    module = instantiate(data.compiled);
  } else if ("work" in data) {
    void run(data.work, data.input);
  } else {
    clearInterval(ticking);
    if (data.tickEvery > 0) ticking = setInterval(() => postMessage(null), data.tickEvery);
  }
});
