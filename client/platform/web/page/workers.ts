// The page's side of its workers.
import type { Answer } from "./bridge";
import type { Order } from "./worker";

function startWorker(heard: (answer: Answer) => void): (order: Order) => void {
  const worker = new Worker("{{worker.js}}", { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Answer>) => heard(data);
  return (order) => worker.postMessage(order);
}

/** Returns the function that starts a job. Each worker starts with its first. */
export function jobWorkers(
  compiled: WebAssembly.Module,
  done: (worker: number, answer: Answer) => void,
) {
  const workers: ((order: Order) => void)[] = [];
  return (worker: number, work: number, input: Uint8Array): void => {
    let tell = workers[worker];
    if (!tell) {
      tell = workers[worker] = startWorker((answer) => done(worker, answer));
      tell({ compiled });
    }
    tell({ work, input });
  };
}

/** A hidden tab gets no frames, and its own timers are slowed to one a minute. A worker's are not. */
export function tickWhileHidden(tick: () => void): void {
  const tell = startWorker(tick);
  const follow = () => tell({ tickEvery: document.hidden ? 250 : 0 });
  document.addEventListener("visibilitychange", follow);
  follow();
}
