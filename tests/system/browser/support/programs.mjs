// The real programs, started for a test and ended with it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import net from "node:net";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
export const build = process.env.ORBCADE_BUILD ?? path.join(root, "build");
export const pageFolder = path.join(build, "share/orbcade/web");
export const program = (name) => path.join(build, "bin", name);

/** The value in "... NAME=VALUE ...". */
export const fieldOf = (line, name) => line.match(new RegExp(`(?:^| )${name}=(\\S*)`))[1];

/** Lines as they come, to wait on. */
export class Log extends EventEmitter {
  lines = [];
  #next = 0;

  add(line) {
    this.lines.push(line);
    this.emit("line");
  }

  async until(what, find, seconds = 90) {
    const signal = AbortSignal.timeout(seconds * 1000);
    for (let found; ;) {
      if ((found = find())) return found;
      await once(this, "line", { signal }).catch(() => {
        const shown = this.lines.filter((line) => !/ (stats|second) /.test(line)).slice(-25);
        assert.fail(
          `no "${what}" came after:\n${shown.map((line) => line.slice(0, 300)).join("\n")}`,
        );
      });
    }
  }

  /** The next line with `text`, after the one that the last wait returned. */
  waitFor(text, seconds) {
    return this.#waitForLine(text, (line) => line.includes(text), seconds);
  }

  /** Until the match has reached that second. A slow frame can skip its line. */
  waitForSecond(goal) {
    return this.#waitForLine(`second ${goal}`, (line) => line.match(/ second (\d+) /)?.[1] >= goal);
  }

  #waitForLine(what, fits, seconds) {
    const find = () => {
      const at = this.lines.findIndex((line, index) => index >= this.#next && fits(line));
      return at >= 0 && this.lines[(this.#next = at + 1) - 1];
    };
    return this.until(what, find, seconds);
  }

  forget() {
    this.lines = this.lines.filter((line) => line.includes(" widgets")).slice(-1);
    this.#next = 0;
  }

  latest(text) {
    return this.lines.findLast((line) => line.includes(text));
  }

  /** A traced game's widget, as [x, y, width, height] in pixels. */
  async widget(label) {
    const find = () =>
      this.latest(" widgets")
        ?.split("\t")
        .find((part) => part.startsWith(`${label}@`));
    return (await this.until(label, find))
      .slice(label.length + 1)
      .split(",")
      .map(Number);
  }
}

const endings = new WeakMap();

/** The last one registered runs first. */
export function atEnd(t, ending) {
  if (!endings.has(t)) {
    endings.set(t, []);
    t.after(async () => {
      for (const each of endings.get(t).reverse()) await each();
    });
  }
  endings.get(t).push(ending);
}

export function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "orbcade-"));
  atEnd(t, () => fs.rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

export function start(t, command, words, variables = {}) {
  // In a group of its own, so that a browser's helpers end with it.
  const child = spawn(command, words, { env: { ...process.env, ...variables }, detached: true });
  const log = new Log();
  for (const input of [child.stdout, child.stderr])
    readline.createInterface({ input }).on("line", (line) => log.add(line));
  const ended = once(child, "exit");
  const kill = async (signal = "SIGKILL") => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
    await ended;
  };
  atEnd(t, kill);
  return { log, kill, ended, id: child.pid };
}

export async function startServer(t, ...flags) {
  const data = path.join(scratch(t), "data");
  const server = {
    data,
    port: 0,
    async start() {
      const words = [
        "--listen",
        `127.0.0.1:${server.port}`,
        "--http",
        "127.0.0.1:0",
        "--data",
        data,
        "--announce",
        "false",
      ];
      Object.assign(server, start(t, program("orbcade-server"), [...words, ...flags]));
      server.invite = fieldOf(await server.log.waitFor("ready "), "invite");
      server.port = Number(new URL(server.invite).port);
      server.key = server.invite.split("#")[1];
      // Browsers trust loopback as they do HTTPS, so the tests use a name that is mapped to it.
      server.page = `http://arcade.test:${server.port}/`;
    },
    /** Its replay of a match, as text, once that has been verified natively. */
    verified(match, hash) {
      const name = fs
        .readdirSync(data, { recursive: true })
        .find((file) => file.endsWith(`${match}.orbreplay`));
      const cli = (...words) =>
        execFileSync(program("orbcade-cli"), ["replay", ...words, path.join(data, name)], {
          encoding: "utf8",
        });
      assert.equal(JSON.parse(cli("verify", "--json")).hash, hash);
      return cli("dump");
    },
  };
  await server.start();
  return server;
}

export function startBot(t, server, ...words) {
  return start(t, program("orbcade-cli"), [
    "bot",
    "--server",
    server.invite,
    "--level",
    "1",
    "--json",
    "--profile",
    scratch(t),
    ...words,
  ]);
}

/** An X display. `xdotool` works its mouse and keys. */
export async function startDisplay(t, width, height) {
  const { log, kill } = start(t, "Xvfb", [
    "-displayfd",
    "1",
    "-nolisten",
    "tcp",
    "-noreset",
    "-screen",
    "0",
    `${width}x${height}x24`,
  ]);
  atEnd(t, () => kill("SIGTERM"));
  const variables = {
    DISPLAY: `:${await log.until("a display", () => log.lines.find((line) => /^\d+$/.test(line)))}`,
  };
  const run = (command, words) =>
    execFileSync(command, words.map(String), { env: { ...process.env, ...variables } });
  return {
    variables,
    xdotool: (...words) => run("xdotool", words),
    screenshot: (file) => run("import", ["-window", "root", file]),
  };
}

/** Clicks in the window of the game that writes `log`: at a point, or on a widget. */
export function mouseOf(log, xdotool) {
  const clickAt = (x, y) => xdotool("mousemove", Math.round(x), Math.round(y), "click", 1);
  const click = async (label) => {
    const [x, y, width, height] = await log.widget(label);
    clickAt(x + width / 2, y + height / 2);
  };
  return { click, clickAt };
}

export async function startDesktop(t, ...words) {
  const display = await startDisplay(t, 360, 640);
  const variables = {
    ...display.variables,
    ORBCADE_TRACE: "1",
    SDL_AUDIODRIVER: "dummy",
    ORBCADE_LAN_SEARCH: "127.0.0.1",
    ORBCADE_HOST_ADDRESS: "127.0.0.1",
    LC_ALL: "C.UTF-8",
  };
  const profile = scratch(t);
  // Two games draw on the processor here.
  fs.writeFileSync(path.join(profile, "settings.toml"), "[display]\nframe_cap = 30\n");
  const game = start(
    t,
    program("orbcade"),
    ["--profile", profile, "--window", "360x640", "--name", "Desk", ...words],
    variables,
  );
  return { ...game, ...display, ...mouseOf(game.log, display.xdotool) };
}

export async function freePort() {
  const holder = net.createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}

/** A server whose page is published over HTTPS, at `site`. */
export async function startBehindCaddy(t, ...flags) {
  const folder = scratch(t);
  const site = `arcade.test:${await freePort()}`;
  const proxied = ["--public-url", `https://${site}`, "--trusted-proxies", "127.0.0.1"];
  const server = await startServer(t, ...proxied, ...flags);
  const options =
    "local_certs\nskip_install_trust\nadmin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects";
  fs.writeFileSync(
    path.join(folder, "Caddyfile"),
    `{\n${options}\n}\nimport ${path.join(root, "deploy/Caddyfile")}\n`,
  );
  const caddy = start(t, "caddy", ["run", "--config", path.join(folder, "Caddyfile")], {
    HOME: folder,
    XDG_DATA_HOME: folder,
    XDG_CONFIG_HOME: folder,
    ORBCADE_DOMAIN: site,
    ORBCADE_UPSTREAM: `127.0.0.1:${server.port}`,
  });
  await caddy.log.waitFor("certificate obtained successfully");
  return { server, site, caddy };
}
