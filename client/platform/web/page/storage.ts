// Keeps the profile's folder, which is in memory, in the browser's IndexedDB.
import type { Files } from "./bridge";

export const profile = "/profile";

interface Stored {
  path: string;
  bytes: Uint8Array;
  written: number;
}

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("storage was refused"));
  });
}

export class Storage {
  /** Set once the browser has refused. */
  failure: string | undefined;
  private database: IDBDatabase | undefined;
  /** Each file's time and size, as last stored. */
  private stamps = new Map<string, string>();
  /** These are tried again with the next change, which may have made room. */
  private readonly unsaved: string[] = [];

  constructor(private readonly files: Files) {}

  async load(): Promise<void> {
    this.files.mkdirTree(profile);
    try {
      const opening = indexedDB.open("orbcade", 1);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("files", { keyPath: "path" });
      const database = await answer(opening);
      const all = database.transaction("files").objectStore("files").getAll();
      for (const { path, bytes, written } of await answer(all as IDBRequest<Stored[]>)) {
        this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.files.writeFile(path, bytes);
        this.files.utime(path, written, written);
      }
      // Only now, or a failure to read would have a new key written over the old.
      this.database = database;
      this.stamps = this.look(profile, new Map());
    } catch (fault) {
      this.failure = String(fault);
    }
  }

  /** Stores whatever has changed, all at once. */
  save(): void {
    const before = this.stamps;
    const now = this.look(profile, new Map());
    const changed = [...now.keys()].filter((path) => before.get(path) !== now.get(path));
    const gone = [...before.keys()].filter((path) => !now.has(path));
    if (!this.database || changed.length + gone.length === 0) return;
    const paths = new Set([...changed, ...gone, ...this.unsaved.splice(0)]);
    const fail = (fault: unknown) => {
      this.failure ??= String(fault);
      this.unsaved.push(...paths);
    };
    this.stamps = now;
    try {
      const transaction = this.database.transaction("files", "readwrite");
      transaction.onabort = () => fail(transaction.error);
      const store = transaction.objectStore("files");
      for (const path of paths) {
        if (now.has(path)) {
          store.put({
            path,
            bytes: this.files.readFile(path),
            written: this.files.stat(path).mtime.getTime(),
          });
        } else {
          store.delete(path);
        }
      }
      transaction.commit();
    } catch (fault) {
      fail(fault);
    }
  }

  private look(folder: string, stamps: Map<string, string>): Map<string, string> {
    for (const name of this.files
      .readdir(folder)
      .filter((entry) => entry !== "." && entry !== "..")) {
      const path = `${folder}/${name}`;
      const { mode, size, mtime } = this.files.stat(path);
      if (this.files.isDir(mode)) this.look(path, stamps);
      else stamps.set(path, `${mtime.getTime()} ${size}`);
    }
    return stamps;
  }
}
