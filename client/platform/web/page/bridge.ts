// What the compiled game and the page offer each other. web_game.hpp has the other side.

export interface Field {
  id: string;
  label: string;
  hint: string;
  text: string;
  /** In the canvas's pixels. */
  area: [x: number, y: number, width: number, height: number];
}

export interface Status {
  screen: string;
  /** The link to the player's room, if they are in one. */
  place: string;
  focus: string;
  awaited: boolean;
  /** The screen should not dim. */
  awake: boolean;
  rumbles: [pad: number, strength: number, milliseconds: number][];
  fullscreen: boolean;
  language: string;
  field?: Field;
  /** The folder of a bug report that has just been made. */
  report?: string;
}

export interface Game {
  startGraphics(): boolean;
  loseGraphics(): void;
  resize(width: number, height: number, ratio: number): void;
  frame(visible: boolean): boolean;
  status(): Status;
  /** Left and right in turn. It is good until the next call into the game. */
  sound(frames: number): Float32Array;
  isSilent(): boolean;
  translate(english: string): string;
  pointer(kind: number, x: number, y: number, button: number, finger: number): void;
  wheel(x: number, y: number, notches: number): void;
  /** `character` is what the layout prints on the key, or 0. */
  key(
    name: string,
    character: number,
    down: boolean,
    repeat: boolean,
    control: boolean,
    shift: boolean,
  ): boolean;
  labelKey(name: string, character: number): void;
  type(text: string): void;
  padFound(id: number, vendor: number): void;
  padButton(id: number, button: number, down: boolean): void;
  padAxis(id: number, axis: number, lean: number): void;
  padGone(id: number): void;
  setFocused(focused: boolean): void;
  setFullscreen(fullscreen: boolean): void;
  follow(link: string): void;
  open(file: string): void;
  storageFailed(reason: string): void;
  save(): void;
  finishJob(worker: number, succeeded: boolean, output: Uint8Array): void;
}

export interface Page {
  /** With the folder, on a static host. */
  readonly origin: string;
  readonly link: string;
  readonly language: string;
  readonly profile: string;
  readonly hasServer: boolean;
  readonly online: boolean;
  readonly touch: boolean;
  readonly tracing: boolean;
  /** A part of the link's query; empty if it has none of that name. */
  asked(name: string): string;
  dial(): unknown;
  startJob(worker: number, work: number, input: Uint8Array): void;
  copy(text: string): void;
  pickFile(): void;
  download(file: string): void;
  /** Of the frame that is being drawn. Names have no extension. */
  savePicture(name: string): void;
  startClip(): boolean;
  /** With no name, the clip is dropped. */
  endClip(name: string): void;
}

export interface Answer {
  succeeded: boolean;
  output: Uint8Array;
}

/** Emscripten's file system, in memory. */
export interface Files {
  mkdirTree(folder: string): void;
  readdir(folder: string): string[];
  stat(path: string): { mode: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  readFile(file: string): Uint8Array<ArrayBuffer>;
  writeFile(file: string, bytes: Uint8Array): void;
  utime(file: string, read: number, written: number): void;
}

export interface Module {
  FS: Files;
  HEAP8: Int8Array;
  Game: new (page: Page) => Game;
  runJob(work: number, input: Uint8Array): Answer;
}
