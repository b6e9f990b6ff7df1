// Phones: one reports a player, a moderator over HTTPS deals with it, and a key is replaced.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { fieldOf, program, startBehindCaddy, startBot } from "./support/programs.mjs";
import { phone, startChromium, Tab } from "./support/tab.mjs";

async function tapAll(tab, ...labels) {
  for (const label of labels) {
    await tab.tap(label);
  }
}

async function fill(tab, field, text) {
  await tab.tap(field);
  await tab.page.waitForFunction('document.activeElement.tagName == "INPUT"');
  await tab.page.keyboard.type(text);
  await tab.frames(3);
}

test("a moderator on a phone deals with a report", { timeout: 300_000 }, async (t) => {
  const { server, site } = await startBehindCaddy(t);
  const admin = (...words) =>
    JSON.parse(
      execFileSync(program("orbcade-cli"), ["admin", "--data", server.data, ...words, "--json"], {
        stdio: "pipe",
      }),
    );
  const context = await startChromium(t, phone, "--ignore-certificate-errors");

  startBot(t, server, "--game", "ripple", "--name", "Troll", "--max-ticks", "120");
  const ann = await Tab.open(context, `${server.page}?name=Ann`);
  await ann.tap("Quick match##ripple");
  await ann.log.waitFor("replay saved");
  await ann.reload();
  await tapAll(ann, "Community##pane", "Friends", "Add a friend##pane");
  await fill(ann, "Their name", "Troll");
  await tapAll(ann, "Send a request", "Friends##pane", "##Troll", "Report");
  await fill(ann, "Reason", "Runs away from matches");
  await ann.tap("Send the report");
  await server.log.waitFor("player reported");
  assert.throws(() => admin("role", admin("players", "Ann").player, "moderator"), /plain HTTP/);
  await ann.page.close();

  const meg = await Tab.open(context, `https://${site}/?name=Meg`);
  await meg.onScreen("lobby");
  admin("role", admin("players", "Meg").player, "moderator");
  await tapAll(meg, "Community##pane", "Moderation");
  await meg.log.widget("Replay##Troll by Ann");
  await meg.screenshot("moderation-reports");
  await meg.tap("Replay##Troll by Ann");
  await meg.onScreen("replay");
  await tapAll(meg, "Back", "Moderate##Troll by Ann", "Ban");
  await fill(meg, "Reason", "Leaving matches");
  await meg.screenshot("moderation-ban");
  await meg.tap("Confirm");
  await meg.log.waitFor("moderated Ban.");
  assert.equal(admin("bans").reason, "Leaving matches");
  await tapAll(meg, "Back", "Dismiss##Troll by Ann");
  await meg.log.waitFor("moderation shows 0.");

  await tapAll(meg, "Back", "Profile", "Account", "New code");
  const code = fieldOf(await meg.log.waitFor("recovery code="), "code");
  await tapAll(meg, "OK", "Use a code");
  await fill(meg, "Recovery code", code);
  await meg.tap("Confirm");
  await meg.log.waitFor("server online");
  await meg.onScreen("lobby");
  await meg.reload();
  await tapAll(meg, "Community##pane", "Profile", "Account");
  await meg.log.widget("New code");
  await meg.swipe([180, 420], [180, 120]);
  const [download] = await Promise.all([meg.page.waitForEvent("download"), meg.tap("Download")]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /"role":"moderator"/);
});
