// A phone opens a party by touch, the desktop game joins by its short link, and a moment is shared.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { fieldOf, startDesktop, startServer } from "./support/programs.mjs";
import { phone, startChromium, Tab } from "./support/tab.mjs";

async function downloadBy(tab, label) {
  const [download] = await Promise.all([
    tab.page.waitForEvent("download", { timeout: 90_000 }),
    tab.tap(label),
  ]);
  await tab.onScreen("match");
  return download.path();
}

test("a party from a phone, to a clip and the podium", { timeout: 300_000 }, async (t) => {
  const server = await startServer(t);
  const tab = await Tab.open(await startChromium(t, phone), `${server.page}?name=Phone`);
  await tab.tap("Start a party");
  await tab.tap("Invite friends");
  const link = (await tab.log.waitFor("#join=")).split("short link ")[1];
  await tab.screenshot("party-invite");
  await tab.tap("Back");
  const desk = await startDesktop(t, link.replace(/\/\/[^:]+/, "//127.0.0.1"));
  await tab.log.waitFor("members=2.");

  await tab.tap("##bubbles:versus");
  await tab.frames(3);
  await tab.tap("Start the round");
  const match = fieldOf(await tab.log.waitFor("match start"), "id");
  assert.equal(fieldOf(await desk.log.waitFor("match start"), "id"), match);
  await tab.log.waitForSecond(3);
  await tab.swipe([180, 300], [175, 300]);
  await tab.log.waitForSecond(5);
  await desk.click("Menu");
  await desk.click("Resign");
  await tab.log.waitFor("replay saved");
  await tab.log.widget("Copy a link");
  await tab.screenshot("party-result");

  const picture = fs.readFileSync(await downloadBy(tab, "Save a picture"));
  assert.equal(picture.toString("latin1", 1, 4), "PNG");
  const clip = await downloadBy(tab, "Save a clip");
  const kinds = execFileSync(
    "ffprobe",
    ["-v", "error", "-show_entries", "stream=codec_type", "-of", "csv=p=0", clip],
    { encoding: "utf8" },
  );
  assert.deepEqual(kinds.match(/\w+/g).sort(), ["audio", "video"]);
  const heard = spawnSync("ffmpeg", ["-i", clip, "-af", "volumedetect", "-f", "null", "-"], {
    encoding: "utf8",
  });
  assert.ok(Number(heard.stderr.match(/max_volume: (\S+) dB/)[1]) > -40, "it is silent");

  await tab.tap("Back to the party");
  await tab.tap("Finish");
  await desk.click("Back to the party");
  await desk.log.waitFor("stage=2 round=1 members=2.");
  await tab.screenshot("party-podium");
});
