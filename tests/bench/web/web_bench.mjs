// The browser client, in a phone-sized Chromium.
//
//   web_bench.mjs [load] [frames] [cost]    a visit; a frame's time; a WebSocket player's cost
//   web_bench.mjs soak MINUTES              memory, in the pages and the server, through a party
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { program, start, startBot, startServer } from "../../system/browser/support/programs.mjs";
import { laptop, phone, startChromium, Tab } from "../../system/browser/support/tab.mjs";

const games = { pool: "Pool", bubbles: "Bubbles", blobs: "Falling Blobs", ripple: "Ripple" };

async function scoped(work) {
  const endings = [];
  try {
    return await work({ after: (ending) => endings.push(ending) });
  } finally {
    for (const ending of endings) await ending();
  }
}

/** In MiB: the module's, which a traced page notes with each frame, and its scripts'. */
async function memoryOf(tab) {
  const module = await tab.page.evaluate(() => {
    const { detail } = performance.getEntriesByName("frame").at(-1);
    performance.clearMarks();
    return detail;
  });
  await tab.devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await tab.devtools.send("Runtime.getHeapUsage");
  return [module / 2 ** 20, usedSize / 2 ** 20];
}

async function move(tab, turn) {
  await tab.swipe([60 + ((turn * 37) % 200), 300], [100 + ((turn * 53) % 160), 380]);
  await tab.swipe([332, 350], [332, 560]);
}

async function load(t) {
  const server = await startServer(t);
  const context = await startChromium(t, phone);
  for (const visit of ["first", "second"]) {
    let bytes = 0;
    const tab = await Tab.open(context, `${server.page}?name=Ada`, async ({ devtools, page }) => {
      await devtools.send("Network.enable");
      const rate = 20e6 / 8;
      await devtools.send("Network.emulateNetworkConditions", {
        offline: false,
        latency: 20,
        downloadThroughput: rate,
        uploadThroughput: rate,
      });
      devtools.on(
        "Network.loadingFinished",
        ({ encodedDataLength }) => (bytes += encodedDataLength),
      );
      await page.addInitScript(`new MutationObserver(() => { if (document.body?.dataset.screen === "lobby") window.arrived ??= performance.now(); })
        .observe(document, { subtree: true, attributes: true })`);
    });
    await tab.onScreen("lobby");
    console.log(
      `${visit} visit: ${(bytes / 1e6).toFixed(2)} MB, and the lobby after ${Math.round(await tab.page.evaluate("arrived"))} ms`,
    );
    await tab.page.close();
  }
}

// Chromium slows a thread by spinning it for three times as long as it last ran by the clock. So a
// wait for a core that the software GPU holds would count, threefold, as the page's own time.
async function makeGpuYield(browser) {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const gpu = processInfo.find(({ type }) => type === "GPU");
  execFileSync("chrt", ["--all-tasks", "--idle", "--pid", "0", `${gpu.id}`]);
}

async function frames(t) {
  const server = await startServer(t);
  const context = await startChromium(t, phone);
  console.log(
    "# Against the top bot, with the CPU slowed four times. Times are in ms: of the page's own thread,",
  );
  console.log(
    "# and by the clock, which also counts waiting for a core.\n# game frames p50 p99 clock_p99",
  );
  for (const game of Object.keys(games)) {
    const own = await context.browser().newContext({ ...phone, locale: "en" });
    const tab = await Tab.open(
      own,
      `${server.page}?name=Ada&play=${game}&bot=5`,
      (opened) => (opened.traced = false),
    );
    await tab.log.waitFor("match running");
    await makeGpuYield(context.browser());
    await tab.devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await context.browser().startTracing(tab.page, { categories: ["devtools.timeline"] });
    for (let turn = 0; turn < 10; turn++) await Promise.all([move(tab, turn), sleep(2000)]);
    const { traceEvents } = JSON.parse(await context.browser().stopTracing());
    // The script's own, and not those by which the test waits for a frame.
    const ours = traceEvents.filter(
      ({ name, args, tdur }) =>
        name === "FunctionCall" &&
        args.data.url?.includes("/page-") &&
        args.data.functionName === "runFrames" &&
        tdur,
    );
    const at = (share, field) =>
      (
        ours.map((event) => event[field]).sort((a, b) => a - b)[Math.floor(ours.length * share)] /
        1000
      ).toFixed(1);
    console.log(game, ours.length, at(0.5, "tdur"), at(0.99, "tdur"), at(0.99, "dur"));
    await own.close();
  }
}

// Both at once, so that they share whatever else the machine is doing.
async function cost(t) {
  const [matches, seconds] = [150, 20];
  const nanoseconds = ({ id }) =>
    fs
      .readdirSync(`/proc/${id}/task`)
      .reduce(
        (sum, task) =>
          sum + parseInt(fs.readFileSync(`/proc/${id}/task/${task}/schedstat`, "utf8")),
        0,
      );
  const servers = [];
  for (const how of [[], ["--websocket"]]) {
    const server = await startServer(t, "--max-per-address", "0", "--log-level", "warning");
    const words = [
      "load",
      "--server",
      server.invite,
      "--game",
      "blobs",
      "--matches",
      `${matches}`,
      "--seconds",
      "90",
    ];
    await start(t, program("orbcade-cli"), [...words, ...how]).log.waitFor(`holding ${matches} `);
    servers.push(server);
  }
  await sleep(3000);
  const before = servers.map(nanoseconds);
  await sleep(seconds * 1000);
  const [native, web] = servers.map(
    (server, at) => (nanoseconds(server) - before[at]) / 1000 / matches / seconds,
  );
  console.log(
    `us a match-second: native ${native.toFixed(0)}, WebSocket ${web.toFixed(0)}, ratio ${(web / native).toFixed(2)}`,
  );
}

// Two bots come for this round alone, one of them as a browser does.
async function playRound(t, server, room, tab, game) {
  await tab.tap(`##${game}:${game === "pool" ? "casual" : "versus"}`);
  const words = ["--room", room, "--game", game, "--max-ticks", "1800"];
  const bots = [[], ["--websocket"]].map((how) => startBot(t, server, ...words, ...how));
  await tab.log.waitFor("members=3.");
  await tab.frames(3);
  await tab.tap("Start the round");
  await tab.log.waitFor("match running");
  for (let turn = 0; tab.log.latest("match end") === undefined; turn++)
    await Promise.all([move(tab, turn), sleep(1500)]);
  await tab.tap("Back to the party");
  await Promise.all(bots.map(({ ended }) => ended));
  await tab.log.widget("Start the round");
}

// A phone leads a party through each game in turn, and a big screen watches it. Beside them are
// matches whose players keep changing, and one with a crowd.
async function soak(t, minutes) {
  const server = await startServer(t, "--max-per-address", "0", "--log-level", "warning");
  const others = start(t, program("orbcade-cli"), [
    ...["load", "--server", server.invite, "--websocket", "--game", "blobs", "--matches", "20"],
    ...["--spectators", "200", "--visit-seconds", "20", "--seconds", `${minutes * 60}`],
  ]);
  await others.log.waitFor("holding");
  const tab = await Tab.open(await startChromium(t, phone), `${server.page}?name=Ada`);
  await tab.tap("Start a party");
  await tab.tap("Invite friends");
  const room = (await tab.log.waitFor("#join=")).split("#join=")[1];
  await tab.tap("Back");
  const screen = await Tab.open(
    await startChromium(t, laptop),
    `${server.page}?name=TV#watch=${room}`,
  );
  await screen.onScreen("party");

  console.log("# In MiB. The server's is what it has allocated, and has resident.");
  console.log("# minute round server phone_module phone_scripts screen_module screen_scripts");
  const began = Date.now();
  for (let round = 1; Date.now() - began < minutes * 60_000; round++) {
    [tab, screen].forEach(({ log }) => log.forget());
    const stuck = sleep(300_000, null, { ref: false }).then(() => assert.fail("a round is stuck"));
    await Promise.race([playRound(t, server, room, tab, Object.keys(games)[round % 4]), stuck]);
    await screen.log.waitFor(` round=${round} `);
    const status = fs.readFileSync(`/proc/${server.id}/status`, "utf8");
    const sizes = [
      status.match(/RssAnon:\s*(\d+)/)[1] / 1024,
      ...(await memoryOf(tab)),
      ...(await memoryOf(screen)),
    ];
    console.log(
      ((Date.now() - began) / 60_000).toFixed(1),
      round,
      ...sizes.map((size) => size.toFixed(1)),
    );
  }
  console.log(`# Beside them: ${await others.log.waitFor("spectators saw")}`);
  console.log(
    `# Faults: ${[...tab.faults, ...screen.faults, ...server.log.lines.slice(1)].join("\n") || "none"}`,
  );
}

const asked = process.argv.slice(2);
if (asked[0] === "soak") {
  await scoped((t) => soak(t, Number(asked[1])));
} else {
  for (const part of [load, frames, cost].filter(
    ({ name }) => asked.length === 0 || asked.includes(name),
  ))
    await scoped(part);
}
