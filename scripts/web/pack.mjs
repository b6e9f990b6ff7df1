// pack.mjs MODULE.mjs FOLDER: bundles the page around the compiled game. Each file is named by its
// content and compressed, and the index, which names the rest, is written last.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";

const [module = "", out = ""] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const page = path.join(root, "client/platform/web/page");

// The Debian packages whose code or data is inside the module.
const carried = [
  "fonts-inter",
  "fonts-lobstertwo",
  "libfmt-dev",
  "libfreetype6",
  "libharfbuzz0b",
  "libprotobuf-dev",
  "libqrcodegencpp-dev",
  "libspdlog-dev",
  "libsqlite3-dev",
  "libssl-dev",
  "libtomlplusplus-dev",
  "libutf8proc-dev",
  "libutfcpp-dev",
  "libzstd-dev",
  "nlohmann-json3-dev",
  "zlib1g-dev",
];

/** @type {Record<string, string>} From the name in the source to the published one. */
const names = {};
const written = new Set([".status"]);

/** @param {string} name @param {Buffer} bytes */
function write(name, bytes) {
  fs.writeFileSync(path.join(out, `${name}.part`), bytes);
  fs.renameSync(path.join(out, `${name}.part`), path.join(out, name));
  written.add(name);
}

/** @param {string} name @param {Buffer} bytes */
function publish(name, bytes) {
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  const published = name.replace(".", `-${hash}.`);
  names[name] = published;
  write(published, bytes);
  if (!name.endsWith(".png")) {
    // The best quality takes twenty times as long, for a tenth less.
    const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 9 };
    write(`${published}.gz`, zlib.gzipSync(bytes, { level: 9 }));
    write(`${published}.br`, zlib.brotliCompressSync(bytes, { params }));
  }
}

/** Puts the published name in place of each {{NAME}}. @param {Buffer} text */
function linked(text) {
  return Buffer.from(
    text.toString().replace(/\{\{([\w.]+)\}\}/g, (_, /** @type {string} */ name) => {
      const published = names[name];
      if (published === undefined) throw new Error(`the page names ${name} before it is packed`);
      return published;
    }),
  );
}

/** @param {string} entry @param {Record<string, unknown>} constants */
function bundle(entry, constants = {}) {
  const defined = Object.entries(constants).map(
    ([name, value]) => `--define:${name}=${JSON.stringify(value)}`,
  );
  const options = [
    "--bundle",
    "--minify",
    "--format=esm",
    "--target=es2021",
    `--alias:game-module=${module}`,
  ];
  return linked(execFileSync("esbuild", [path.join(page, entry), ...options, ...defined]));
}

/** @param {string} name */
const fixed = (name) => fs.readFileSync(path.join(page, "static", name));

fs.mkdirSync(out, { recursive: true });
const wasm = fs.readFileSync(module.replace(/mjs$/, "wasm"));
publish("game.wasm", wasm);
publish("icon.svg", fs.readFileSync(path.join(root, "packaging/desktop/orbcade.svg")));
publish("icon.png", fixed("icon.png"));
publish("style.css", fixed("style.css"));
publish("app.webmanifest", linked(fixed("app.webmanifest")));
publish("worker.js", bundle("worker.ts"));
publish("page.js", bundle("page.ts", { GAME_BYTES: wasm.length }));
write("offline.js", bundle("offline.ts", { PAGE_FILES: Object.values(names) }));
publish("preview.png", fs.readFileSync(path.join(root, "docs/images/home.png")));
const licences = carried.map(
  (name) => `== ${name}\n\n${fs.readFileSync(`/usr/share/doc/${name}/copyright`, "utf8")}`,
);
write(
  "licences.txt",
  Buffer.from([fs.readFileSync(path.join(root, "LICENSE"), "utf8"), ...licences].join("\n")),
);
write("index.html", linked(fixed("index.html")));
for (const name of fs.readdirSync(out).filter((old) => !written.has(old))) {
  fs.rmSync(path.join(out, name));
}
