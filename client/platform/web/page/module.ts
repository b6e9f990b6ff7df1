// Fetching the compiled game, and making a running copy of it.
import create from "game-module";
import type { Module } from "./bridge";
import { drawText } from "./fonts";

export async function fetchGame(progress: (share: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch("{{game.wasm}}");
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.statusText}`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, next) {
      progress((bytes += piece.length) / GAME_BYTES);
      next.enqueue(piece);
    },
  });
  // A static host may not know the type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}

export function instantiate(compiled: WebAssembly.Module): Promise<Module> {
  return new Promise((resolve, reject) => {
    create({
      drawText,
      printErr: (line: string) => console.log(line),
      instantiateWasm(
        imports: WebAssembly.Imports,
        done: (instance: WebAssembly.Instance) => void,
      ) {
        WebAssembly.instantiate(compiled, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}
