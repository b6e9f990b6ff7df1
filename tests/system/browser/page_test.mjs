// The game behaves as a web page should.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  fieldOf,
  pageFolder,
  root,
  scratch,
  start,
  startBehindCaddy,
  startBot,
  startDesktop,
  startServer,
} from "./support/programs.mjs";
import { laptop, phone, startChromium, Tab } from "./support/tab.mjs";

test("a link leads a newcomer into its room, and Back leads out", async (t) => {
  const server = await startServer(t);
  startBot(t, server, "--game", "pool", "--room", "CLUB");
  await server.log.waitFor("logged in");
  const context = await startChromium(t, phone);
  const hosts = new Set();
  context.on("request", (request) => hosts.add(new URL(request.url()).hostname));
  const tab = await Tab.open(context, `${server.page}#join=CLUB&key=${server.key}`);
  await tab.onScreen("name");
  await tab.page.getByLabel("Name").fill("Zoë אב");
  await tab.tap("Let's play");
  await tab.onScreen("room");
  assert.match(await server.log.waitFor("logged in"), /Zoë אב/);
  await tab.screenshot("room");
  assert.match(tab.page.url(), /#join=CLUB&key=/);
  await tab.page.goBack();
  await tab.onScreen("lobby");
  await tab.page.goBack();
  await tab.onScreen("home");
  assert.deepEqual([...hosts], ["arcade.test"]);
});

test("a live match, and then a tick of its replay, open from links", async (t) => {
  const server = await startServer(t);
  const context = await startChromium(t, laptop);
  const tab = await Tab.open(context, `${server.page}?name=Ada&play=pool`);
  const rival = startBot(t, server, "--game", "pool");
  const match = fieldOf(await tab.log.waitFor("match start"), "id");
  const elsewhere = await context.browser().newContext({ ...phone, locale: "en" });
  const watcher = await Tab.open(elsewhere, `${server.page}?name=Cy`);
  await watcher.tap("Community##pane");
  await watcher.tap("Rooms");
  const room = (await watcher.log.until("a room", () => watcher.log.latest("Watch##"))).match(
    /Watch##(\w+)/,
  )[1];
  await watcher.page.evaluate(`location.hash = "watch=${room}"`);
  assert.equal(fieldOf(await watcher.log.waitFor("match start"), "id"), match);
  await tab.log.waitForSecond(1);
  await tab.click("Menu");
  await tab.click("Resign");
  await rival.ended;
  await watcher.page.evaluate(`location.hash = "replay=${match}&tick=20"`);
  await watcher.log.waitFor("replay: paused at tick 20");
  await watcher.tap("Share");
  await watcher.tap("Copy a link");
  assert.equal(
    (await watcher.log.waitFor(" I link ")).split(" I link ")[1],
    `${server.page}#replay=${match}&tick=20&key=${server.key}`,
  );
});

test("a hidden tab stays in its match, and its title calls the player", async (t) => {
  const server = await startServer(t, "--clock-speed", "4");
  const tab = await Tab.open(await startChromium(t, laptop), `${server.page}?name=Ada&play=pool`);
  await tab.onScreen("queue");
  // A headless browser hides no tab, so this does what hiding does.
  await tab.page.evaluate(`requestAnimationFrame = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"))`);
  startBot(t, server, "--game", "pool");
  await tab.page.waitForFunction(() => document.title === "Your turn · Orbcade", null, {
    polling: 100,
    timeout: 120_000,
  });
});

test("a game that is hosted from the desktop serves the page", async (t) => {
  const desk = await startDesktop(t);
  for (const label of ["Play online", "Host a game", "Private room##ripple", "Copy invite"]) {
    await desk.click(label);
  }
  const link = (await desk.log.waitFor(" I invite ")).split(" I invite ")[1];
  const tab = await Tab.open(
    await startChromium(t, phone),
    link.replace("127.0.0.1", "desk.test").replace("#", "?name=Ada#"),
  );
  await tab.tap("Ready");
  await desk.click("Ready");
  await tab.onScreen("match");
});

test("a second device joins an account", async (t) => {
  const server = await startServer(t);
  const context = await startChromium(t, laptop);
  const first = await Tab.open(context, `${server.page}?name=Ada`);
  const second = await Tab.open(
    await context.browser().newContext({ ...laptop, locale: "en" }),
    `${server.page}?name=Tablet`,
  );
  for (const tab of [first, second]) {
    await tab.click("Profile");
    await tab.click("Devices");
  }
  await first.click("Show a code");
  const code = fieldOf(await first.log.waitFor("device code="), "code");
  await second.click("Code");
  await second.page.getByLabel("Code").fill(code);
  await second.page.keyboard.press("Enter");
  await first.click("It is mine");
  await second.log.waitFor("has joined your account");
  await server.log.until(
    "Ada again",
    () => server.log.lines.filter((line) => /logged in.*Ada/.test(line)).length === 2,
  );
});

test("alone on a static host, it plays offline, and keeps what the player has", async (t) => {
  const { log } = start(t, "python3", [
    "-u",
    "-m",
    "http.server",
    "0",
    "--bind",
    "127.0.0.1",
    "--directory",
    path.dirname(pageFolder),
  ]);
  const link = `http://files.test:${(await log.waitFor("Serving")).match(/port (\d+)/)[1]}/web/`;
  const context = await startChromium(t, laptop);
  const tab = await Tab.open(context, `${link}?name=Ada&play=blobs&bot=5`);
  await tab.log.until("the bot's third pair", () =>
    /pieces=([3-9])/.test(tab.log.latest("stats seat=1") ?? ""),
  );

  await t.test("a lost WebGL context comes back", async () => {
    await tab.page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const after = (event) =>
        new Promise((resolve) => canvas.addEventListener(event, () => setTimeout(resolve)));
      await Promise.all([after("webglcontextlost"), loss.loseContext()]);
      await Promise.all([after("webglcontextrestored"), loss.restoreContext()]);
    });
    await tab.frames(5);
    assert.ok((await tab.screenshot("restored")).length > 50_000, "the picture is blank");
  });

  await t.test("a reload goes on with the match", async () => {
    await tab.reload();
    await tab.click("Resume");
    await tab.log.until("the same boards", () =>
      /pieces=([2-9]|\d\d)/.test(tab.log.latest("stats seat=1")),
    );
  });

  await t.test("a replay comes in by the picker, and goes out as a download", async () => {
    await tab.click("Menu");
    await tab.click("Leave");
    await tab.click("Replays");
    const golden = path.join(root, "tests/data/golden/blobs-versus-v1.orbreplay");
    const [chooser] = await Promise.all([
      tab.page.waitForEvent("filechooser"),
      tab.click("Open a file"),
    ]);
    await chooser.setFiles(golden);
    const [download] = await Promise.all([
      tab.page.waitForEvent("download"),
      tab.click("Download"),
    ]);
    assert.deepEqual(fs.readFileSync(await download.path()), fs.readFileSync(golden));
  });

  await t.test("a second tab takes over, with the same profile", async () => {
    const second = await Tab.open(context, link);
    await tab.onScreen("elsewhere");
    await second.onScreen("home");
    await second.click("Replays");
    await second.log.waitFor("replays: 2 of 2");
  });
});

test("with no storage it plays on and says so once, and with no WebGL 2 it says what it needs", async (t) => {
  const server = await startServer(t);
  const context = await startChromium(t, laptop);
  const refused = await Tab.open(context, `${server.page}?name=Ada&play=ripple&bot=1`, ({ page }) =>
    page.addInitScript(
      "indexedDB.open = () => { throw new DOMException('refused', 'SecurityError'); }",
    ),
  );
  await refused.log.waitForSecond(3);
  assert.equal(refused.log.lines.filter((line) => /toast .*SecurityError/.test(line)).length, 1);
  const old = await Tab.open(context, server.page, ({ page }) =>
    page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null"),
  );
  await old.page.getByText("needs WebGL 2").waitFor();
});

test("a page of another origin cannot open the socket", async (t) => {
  const [ours, theirs] = [await startServer(t), await startServer(t)];
  const page = await (await startChromium(t, { ...laptop, bypassCSP: true })).newPage();
  await page.goto(`${theirs.page}licences.txt`);
  const opens = (server) =>
    page.evaluate(
      (url) =>
        new Promise((resolve) =>
          Object.assign(new WebSocket(url), {
            onopen: () => resolve(true),
            onerror: () => resolve(false),
          }),
        ),
      `ws://arcade.test:${server.port}/socket`,
    );
  assert.deepEqual([await opens(theirs), await opens(ours)], [true, false]);
});

test("until the page is built its link says so, and then opens by itself", async (t) => {
  const folder = scratch(t);
  fs.writeFileSync(path.join(folder, ".status"), "It is being <built>.");
  const server = await startServer(t, "--page", folder);
  const tab = await Tab.open(
    await startChromium(t, laptop),
    `${server.page}?name=Ada#key=${server.key}`,
  );
  await tab.page.getByText("It is being <built>.").waitFor();
  fs.cpSync(pageFolder, folder, {
    recursive: true,
    filter: (file) => !file.endsWith("index.html"),
  });
  fs.copyFileSync(path.join(pageFolder, "index.html"), path.join(folder, "index.html"));
  await tab.onScreen("lobby");
});

test("behind Caddy it installs, follows an upgrade, and plays with no network", async (t) => {
  const folder = scratch(t);
  const served = path.join(folder, "page");
  fs.cpSync(pageFolder, served, { recursive: true });
  const { server, site, caddy } = await startBehindCaddy(t, "--page", served);
  const context = await startChromium(t, laptop, "--ignore-certificate-errors");
  const tab = await Tab.open(context, `https://${site}/?name=Ada`);
  await tab.click("Copy invite");
  assert.ok((await tab.log.waitFor(" invite ")).endsWith(`https://${site}/#key=${server.key}`));
  await tab.page.evaluate("navigator.serviceWorker.ready");
  const { errors, data } = await tab.devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).name], [[], "Orbcade"]);

  const index = path.join(served, "index.html");
  fs.writeFileSync(
    index,
    fs.readFileSync(index, "utf8").replace("<body", '<body data-release="next"'),
  );
  await tab.reload();
  await tab.page.waitForSelector('body[data-release="next"]', { state: "attached" });

  await caddy.kill();
  await tab.page.goto(`https://${site}/?trace&play=bubbles&bot=1`);
  await tab.log.waitForSecond(1);
});

test("keys follow their place, and a pad that was there from the start plays and is rumbled", async (t) => {
  const server = await startServer(t);
  const plugIn = () => {
    const pad = {
      index: 0,
      id: "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
      axes: [0, 0],
      buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
      vibrationActuator: {
        playEffect: async (kind, { weakMagnitude }) => console.log(`${kind} ${weakMagnitude}`),
      },
    };
    globalThis.navigator.getGamepads = () => [pad];
    globalThis.pressA = () => (pad.buttons[0].pressed = !pad.buttons[0].pressed);
  };
  const tab = await Tab.open(
    await startChromium(t, { viewport: { width: 960, height: 600 } }),
    `${server.page}?name=Ada&play=pool&bot=1`,
  );
  await tab.log.waitFor("match running");
  await tab.page.keyboard.press("Escape");
  await tab.click("Settings");
  await tab.click("Controls");
  await tab.click("Left##left.0");
  await tab.log.widget("No key");
  for (const type of ["keyDown", "keyUp"])
    await tab.devtools.send("Input.dispatchKeyEvent", { type, code: "KeyS", key: "ы" });
  // The action that had S has been given Left.
  await tab.log.widget("Ы##left.0");
  await tab.log.widget("Left##spin.0");

  await tab.page.close();
  const other = await Tab.open(
    await startChromium(t, laptop),
    `${server.page}?name=Bo&play=ripple&bot=1`,
    ({ page }) => page.addInitScript(plugIn),
  );
  await other.log.waitFor("match running");
  await other.page.evaluate("setInterval(pressA, 300)");
  await other.log.waitFor("dual-rumble 0.");
  assert.deepEqual([...tab.faults, ...other.faults], []);
});
