// What scripts/web/pack.mjs supplies.

declare const GAME_BYTES: number;
declare const PAGE_FILES: string[];

declare module "game-module" {
  export default function create(options: object): Promise<import("./bridge").Module>;
}

interface Navigator {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}
