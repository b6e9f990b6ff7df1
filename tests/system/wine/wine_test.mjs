// The Windows packages, under Wine. Run ./run package windows first. With ORBCADE_WINE=all, every
// game is played against the Linux game and a browser, and not just one of those matches.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { moves } from "../browser/support/moves.mjs";
import {
  build,
  fieldOf,
  freePort,
  program,
  root,
  scratch,
  startBot,
  startDesktop,
} from "../browser/support/programs.mjs";
import { phone, startChromium, Tab } from "../browser/support/tab.mjs";
import { onDriveZ, packageEnding, startWine } from "./wine.mjs";

const name = "Ёж 山田 שלום";
const screenshot = (wine, name) =>
  wine.display.screenshot(path.join(build, `screenshots/windows-${name}.png`));
const filesIn = (folder) =>
  fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file));
const registered = (wine, key) => wine.run("reg", "query", `HKCU\\Software\\Classes\\${key}`, "/s");

async function playThroughAKilledServer(t, wine, game, rival) {
  const port = await freePort();
  const data = path.join(scratch(t), "данные データ🎱");
  const flags = ["--data", onDriveZ(data), "--clock-speed", game === "pool" ? "12" : "3"];
  const server = await wine.startServer(t, port, ...flags);
  const windows = await wine.startGame(t, [server.invite, "--play", game, "--name", name]);
  const other =
    rival === "a browser"
      ? await Tab.open(
          await startChromium(t, phone),
          `${server.page}?play=${game}&name=Phone#key=${server.key}`,
        )
      : await startDesktop(t, server.invite, "--play", game);
  const match = fieldOf(await windows.log.waitFor("match start"), "id");
  await windows.log.waitFor("match running");
  const isOver = () =>
    windows.log.latest("match end") || other.log.latest("match end") || t.signal.aborted;
  const pace = {
    frames() {
      const seen = windows.log.lines.length;
      windows.xdotool("key", "F12");
      return windows.log.until("a frame", () =>
        windows.log.lines.slice(seen).some((line) => line.includes("frame shown")),
      );
    },
  };
  let turn = 0;
  const play = async () => {
    await moves[game].desk(windows, ++turn, pace);
    await (other instanceof Tab
      ? moves[game].phone(other, turn)
      : moves[game].desk(other, turn + 5, pace));
    await pace.frames();
  };
  await play();
  screenshot(wine, game);
  await server.kill();
  await windows.log.waitFor("server reconnecting");
  await wine.startServer(t, port, ...flags);
  await windows.log.waitFor("server online");
  while (!isOver()) await play();

  const end = await windows.log.until("the end", () => windows.log.latest("match end"));
  assert.equal(fieldOf(end, "reason"), "played");
  assert.equal(fieldOf(await other.log.waitFor("match end"), "hash"), fieldOf(end, "hash"));
  await windows.log.until("its replay", () => windows.log.latest("replay saved"));
  const replay = filesIn(data).find((file) => file.endsWith(`${match}.orbreplay`));
  const linux = (...words) =>
    execFileSync(program("orbcade-cli"), ["replay", ...words, replay], { encoding: "utf8" });
  assert.equal(JSON.parse(linux("verify", "--json")).hash, fieldOf(end, "hash"));
  const text = linux("dump");
  assert.equal(wine.cli("replay", "dump", onDriveZ(replay)), text);
  assert.ok(text.includes(name));
  for (const seat of [0, 1])
    assert.ok(
      text.includes(`"seat":${seat},"input":{"do":"${moves[game].input}"`),
      `seat ${seat} made no move`,
    );
}

async function lookAfterAServer(t, wine) {
  const port = await freePort();
  const server = await wine.startServer(t, port, "--threads", "2", "--clock-speed", "20");
  const data = path.join(wine.appData, "orbcade-server");
  const bot = startBot(t, server, "--game", "ripple", "--against-bot", "1");
  assert.equal((await bot.ended)[0], 0);
  for (const [words, message] of [
    [["--listen", "127.0.0.1:0"], "another server is already using"],
    [["--listen", `127.0.0.1:${port}`, "--data", onDriveZ(scratch(t))], "cannot listen on"],
    [["--database", "postgres://127.0.0.1/orbcade"], "PostgreSQL needs a Linux server"],
  ])
    await wine
      .launch(t, "orbcade-server", ["--http", "127.0.0.1:0", ...words])
      .log.waitFor(message);
  assert.equal(fs.statSync(path.join(data, "server.pem")).mode & 0o007, 0);
  assert.match(wine.cli("admin", "status", "--json"), /"connections"/);

  // A caller without the secret is not heard.
  const secret = fs.readFileSync(path.join(data, "admin/socket"), "utf8");
  fs.writeFileSync(path.join(data, "admin/socket"), secret.replace(/ \w+/, ` ${"0".repeat(32)}`));
  assert.throws(() => wine.cli("admin", "status"), /did not answer/);
  fs.writeFileSync(path.join(data, "admin/socket"), secret);

  const backup = onDriveZ(path.join(scratch(t), "копия.backup"));
  wine.cli("admin", "backup", backup);
  await server.kill("SIGINT");
  await server.log.waitFor("stopping");
  wine.cli("admin", "restore", backup);
  assert.ok(fs.readdirSync(data).some((file) => file.startsWith("orbcade.db.before-")));
  assert.equal((await wine.startServer(t, port)).invite, server.invite);
  const doctor = wine.launch(t, "orbcade-cli", ["admin", "doctor"]);
  await doctor.log.waitFor("1 players, 1 matches");
  await doctor.log.waitFor("public address");
  // In Wine, a new file does not take its readers from its folder.
  assert.deepEqual(
    doctor.log.lines.filter((line) => /^problem +(?! |permissions)/.test(line)),
    [],
  );
}

async function hostThroughADrag(t, wine) {
  const heard = path.join(scratch(t), "heard");
  const game = await wine.startGame(t, [], {
    SDL_AUDIODRIVER: "disk",
    SDL_DISKAUDIOFILE: onDriveZ(heard),
  });
  await game.click("Play online");
  await game.click("Host a game");
  const invite = (await game.log.waitFor("hosting ")).match(/orbcade:\S+/)[0];
  await game.click("Quick match##ripple");
  const { port, hash } = new URL(invite);
  const tab = await Tab.open(
    await startChromium(t, phone),
    `http://arcade.test:${port}/?play=ripple&name=Phone#key=${hash.slice(1)}`,
  );
  await game.log.waitFor("match running");

  // Windows holds the game's thread for as long as the title bar is held.
  game.xdotool(
    "mousemove",
    100,
    -10,
    "mousedown",
    1,
    "mousemove",
    130,
    -5,
    "mousemove",
    160,
    0,
    "key",
    "F12",
  );
  const second = Number(game.log.latest(" second ").match(/second (\d+)/)[1]);
  await game.log.waitForSecond(second + 12);
  assert.equal(game.log.latest("frame shown"), undefined, "the drag did not hold the thread");
  game.xdotool("mouseup", 1, "key", "F12");
  await game.log.waitFor("frame shown");
  assert.equal(game.log.latest("server reconnecting") ?? tab.log.latest("match end"), undefined);
  assert.ok(
    fs.readFileSync(heard).some((byte) => byte !== 0),
    "there was no sound",
  );
}

test("the Windows packages", { timeout: 1800_000 }, async (t) => {
  fs.mkdirSync(path.join(build, "screenshots"), { recursive: true });
  const wine = await startWine(t);

  await t.test("the installer registers links and files, and the game has no console", () => {
    for (const key of ["orbcade", "Orbcade.Replay", "Orbcade.Levels"])
      assert.match(registered(wine, key), /Programs\\Orbcade\\orbcade.exe" -- "%1"/);
    assert.match(registered(wine, ".orbreplay"), /Orbcade.Replay/);
    assert.match(registered(wine, ".lvl"), /Orbcade.Levels/);
    const headers = execFileSync(
      "x86_64-w64-mingw32-objdump",
      ["-p", path.join(wine.installed, "orbcade.exe")],
      { encoding: "utf8", maxBuffer: 1 << 28 },
    );
    assert.match(headers, /Windows GUI/);
  });

  await t.test("Linux's replays verify, with the command line from the zip", (t) => {
    const folder = path.join(scratch(t), "распаковано");
    execFileSync("unzip", ["-q", packageEnding("windows.zip"), "-d", folder]);
    const golden = path.join(root, "tests/data/golden");
    const lines = wine.run(
      path.join(folder, "Orbcade/orbcade-cli.exe"),
      "replay",
      "verify",
      "--json",
      onDriveZ(golden),
    );
    assert.equal(
      lines.trim().split("\n").length,
      filesIn(golden).filter((file) => file.endsWith(".orbreplay")).length,
    );
  });

  await t.test("a program called ffmpeg in the current folder is not started", (t) => {
    const folder = scratch(t);
    fs.copyFileSync(path.join(wine.installed, "orbcade-cli.exe"), path.join(folder, "ffmpeg.exe"));
    const replay = onDriveZ(path.join(root, "tests/data/golden/bubbles-puzzle-v2.orbreplay"));
    const clip = ["render", replay, "--out", "clip.gif", "--from", "0", "--to", "30"];
    assert.throws(
      () => wine.runIn(folder, path.join(wine.installed, "orbcade.exe"), ...clip),
      /a clip needs ffmpeg/,
    );
  });

  const all = Object.keys(moves).flatMap((game) => [
    [game, "the Linux game"],
    [game, "a browser"],
  ]);
  for (const [game, rival] of process.env.ORBCADE_WINE === "all"
    ? all
    : [["ripple", "the Linux game"]])
    await t.test(`${game} against ${rival}, through a killed server`, { timeout: 400_000 }, (t) =>
      playThroughAKilledServer(t, wine, game, rival),
    );
  await t.test("a server is looked after, backed up and restored", (t) =>
    lookAfterAServer(t, wine),
  );
  await t.test("a hosted game serves a browser, and goes on through a drag", (t) =>
    hostThroughADrag(t, wine),
  );

  await t.test("installing it again and removing it leave the profile", () => {
    wine.run(packageEnding("-setup.exe"), "/S");
    assert.match(registered(wine, ".orbreplay"), /Orbcade.Replay/);
    wine.run(
      path.join(wine.installed, "uninstall.exe"),
      "/S",
      `_?=${wine.run("winepath", "-w", wine.installed).trim()}`,
    );
    assert.deepEqual(
      fs.readdirSync(wine.installed).filter((file) => file !== "uninstall.exe"),
      [],
    );
    assert.throws(() => registered(wine, "orbcade"));
    assert.ok(fs.existsSync(path.join(wine.profile, "identity.key")));
  });
});
