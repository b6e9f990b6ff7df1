// A phone's browser and the desktop game finish each game together, whatever befalls them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  build,
  fieldOf,
  scratch,
  start,
  startBot,
  startDesktop,
  startDisplay,
  startServer,
} from "./support/programs.mjs";
import { phone, startChromium, Tab } from "./support/tab.mjs";
import { moves } from "./support/moves.mjs";

for (const [game, move] of Object.entries(moves)) {
  test(`${game}, through a reload and a killed server`, { timeout: 240_000 }, async (t) => {
    const server = await startServer(t, "--clock-speed", game === "pool" ? "12" : "3");
    const desk = await startDesktop(t, server.invite, "--play", game);
    const tab = await Tab.open(
      await startChromium(t, phone),
      `${server.page}?play=${game}&name=Phone#key=${server.key}`,
    );
    const match = fieldOf(await tab.log.waitFor("match start"), "id");
    assert.equal(await tab.page.evaluate("isSecureContext"), false);
    await tab.log.waitFor("match running");
    let turn = 0;
    const play = async () => {
      await move.phone(tab, ++turn);
      await move.desk(desk, turn, tab);
      await tab.frames(2);
    };
    await play();
    await tab.screenshot(game);

    await tab.reload();
    assert.equal(fieldOf(await tab.log.waitFor("match start"), "id"), match);
    await tab.onScreen("match");
    await play();
    await server.kill();
    await tab.log.waitFor("server reconnecting");
    await server.start();
    await tab.log.waitFor("server online");
    while (!tab.log.latest("match end") && !desk.log.latest("match end") && !t.signal.aborted)
      await play();

    const end = await tab.log.waitFor("match end");
    assert.equal(fieldOf(end, "reason"), "played");
    assert.equal(fieldOf(await desk.log.waitFor("match end"), "hash"), fieldOf(end, "hash"));
    await tab.log.until("its replay", () => tab.log.latest("replay saved"));
    const text = server.verified(match, fieldOf(end, "hash"));
    for (const seat of [0, 1])
      assert.ok(
        text.includes(`"seat":${seat},"input":{"do":"${move.input}"`),
        `seat ${seat} made no move`,
      );
    assert.deepEqual(tab.faults, []);
  });
}

test("Firefox plays a match", { timeout: 240_000 }, async (t) => {
  const server = await startServer(t, "--clock-speed", "3");
  const display = await startDisplay(t, 640, 480);
  const profile = scratch(t);
  const settings = {
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "dom.security.https_first": false,
    "devtools.console.stdout.content": true,
    "webgl.force-enabled": true,
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "termsofuse.bypassNotification": true,
    "datareporting.policy.dataSubmissionEnabled": false,
  };
  fs.writeFileSync(
    path.join(profile, "user.js"),
    Object.entries(settings)
      .map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`)
      .join(""),
  );
  const link = `${server.page}?play=ripple&name=Fox&trace#key=${server.key}`;
  const { log } = start(
    t,
    "firefox-esr",
    ["--profile", profile, "--no-remote", "--window-size", "640,480", link],
    { ...display.variables, HOME: profile, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
  );
  await log.waitFor("screen queue");
  startBot(t, server, "--game", "ripple");
  const began = (await log.waitFor("match start")).replaceAll('"', "");
  while (!log.latest("match end") && !t.signal.aborted) {
    display.xdotool("mousemove", 250, 300, "click", 1);
    const seen = log.lines.length;
    await log.until("more of the match", () => log.lines.length > seen);
  }
  display.screenshot(path.join(build, "screenshots/web-firefox.png"));
  await log.until("its replay", () => log.latest("replay saved"));
  const text = server.verified(fieldOf(began, "id"), fieldOf(log.latest("match end"), "hash"));
  assert.ok(
    text.includes(`"seat":${fieldOf(began, "seat")},"input":{"do":"click"`),
    "it made no move",
  );
});
