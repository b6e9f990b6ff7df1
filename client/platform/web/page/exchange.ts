// Files and text, into and out of the page.
import type { Files } from "./bridge";

// As much as the largest replay.
const maxFileBytes = 32 << 20;

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(content),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadFile(files: Files, path: string): void {
  download(path.slice(path.lastIndexOf("/") + 1), new Blob([files.readFile(path)]));
}

/** Takes files that are dropped on the page. Returns the function that opens a picker. */
export function receiveFiles(files: Files, open: (path: string) => void): () => void {
  const take = async (file: File | undefined) => {
    if (!file) return;
    const path = `/opened/${file.name.replaceAll("/", "_")}`;
    files.mkdirTree("/opened");
    // A byte over the limit has the game say what the limit is.
    files.writeFile(path, new Uint8Array(await file.slice(0, maxFileBytes + 1).arrayBuffer()));
    open(path);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files[0]);
  });
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = () => void take(picker.files?.[0]).then(() => (picker.value = ""));
  return () => picker.click();
}

/** The clipboard's own API is for HTTPS alone. */
export function copy(text: string): void {
  const holder = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "unseen",
  });
  document.body.append(holder);
  holder.select();
  document.execCommand("copy");
  holder.remove();
}
