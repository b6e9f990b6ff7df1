// The game in a real Chromium, which can reach loopback alone.
import assert from "node:assert/strict";
import path from "node:path";
import { chromium } from "playwright-core";
import { atEnd, build, Log } from "./programs.mjs";

export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const laptop = { viewport: { width: 800, height: 450 } };

export async function startChromium(t, device, ...flags) {
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: [
      "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
      "--no-proxy-server",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      ...flags,
    ],
  });
  atEnd(t, () => browser.close());
  return browser.newContext({ ...device, locale: "en" });
}

export class Tab {
  log = new Log();
  faults = [];
  traced = true;

  static async open(context, link, before = () => {}) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.devtools = await context.newCDPSession(tab.page);
    tab.page.on("console", (message) => {
      tab.log.add(message.text());
      if (message.text().includes("Content Security Policy")) tab.faults.push(message.text());
    });
    tab.page.on("pageerror", (fault) => tab.faults.push(fault.stack));
    await before(tab);
    const url = new URL(link);
    if (tab.traced) url.searchParams.set("trace", "");
    await tab.page.goto(url.href);
    return tab;
  }

  async onScreen(name) {
    await this.page
      .waitForSelector(`body[data-screen="${name}"]`, { state: "attached", timeout: 60_000 })
      .catch((fault) => {
        assert.fail(
          `${fault.message}\n${[...this.log.lines.slice(-12), ...this.faults].join("\n")}`,
        );
      });
    assert.deepEqual(this.faults, []);
  }

  async reload() {
    await this.page.reload();
    this.log.add(" widgets");
  }

  /** In the page's own pixels. */
  async centreOf(label) {
    const [x, y, width, height] = await this.log.widget(label);
    const ratio = await this.page.evaluate("devicePixelRatio");
    return [(x + width / 2) / ratio, (y + height / 2) / ratio];
  }

  async tap(label) {
    await this.page.touchscreen.tap(...(await this.centreOf(label)));
  }

  async click(label) {
    await this.page.mouse.click(...(await this.centreOf(label)));
  }

  async swipe([x, y], [toX, toY]) {
    const touch = (type, ...touchPoints) =>
      this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: toX, y: toY });
    await this.frames(2);
    await touch("touchEnd");
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++)
      await this.page.evaluate("new Promise(requestAnimationFrame)");
  }

  screenshot(name) {
    return this.page.screenshot({ path: path.join(build, "screenshots", `web-${name}.png`) });
  }
}
