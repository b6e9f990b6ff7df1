#!/usr/bin/python3
"""status_page_test.py PROGRAMS PICTURES: a real server's status page, in a real browser."""

import http.client
import json
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from chromium import Tab

PROGRAMS, PICTURES = (Path(word) for word in sys.argv[1:3])
SERVER_NAME = "</title><script>alert(1)</script> & Club"
MOTD = '<iframe src="/healthz"></iframe> Cup night is on <b>Friday</b>.'
# Those who have played, by game, and those who are playing.
PLAYED = {
    "blobs": ["<svg onload=alert(1)>", "<img src=x>&amp;\"'"],
    "bubbles": ["W" * 24, "\u05e9\u05dc\u05d5\u05dd <!--"],
}
PLAYING = ["</a><h1>{0}%s", "<plaintext>"]
SCREENS = {"small": (320, 568, True), "phone": (390, 844, True), "desktop": (1280, 800, False)}

# The elements whose box or text passes the edge of the screen or of their card.
SPILLING = """[...document.querySelectorAll('body *')].filter(element => {
  const box = element.getBoundingClientRect();
  const room = (element.parentElement.closest('.card') ?? document.documentElement)
      .getBoundingClientRect();
  return box.width > 0 && (box.left < room.left - 1 || box.right > room.right + 1);
}).map(element => element.outerHTML)"""


class Arcade:
    """A server with a public and a private match under way, and some of each finished."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self._stack = stack
        self._data = folder / "data"
        server = self._start(
            "orbcade-server",
            *("--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--data", str(self._data)),
            *("--public-address", "arcade.example.org:7480", "--log-level", "error"),
            *("--name", SERVER_NAME, "--motd", MOTD),
        )
        assert server.stdout
        ready = dict(word.split("=", 1) for word in server.stdout.readline().split()[1:])
        self._game, self.http, self.invite = ready["game"], ready["http"], ready["invite"]

        for name in PLAYING:
            self._bot(name, "pool")
            self._bot("Hidden player", "pool", "--room", "HIDDEN-LIVE")
        short = ("--max-ticks", "30")
        public = [self._bot(name, game, *short) for game in PLAYED for name in PLAYED[game]]
        private = self._bot("Hidden player", "blobs", "--against-bot", "1", *short)
        self.finished = {json.loads(bot.communicate()[0])["match"] for bot in public}
        self.private = {json.loads(private.communicate()[0])["match"]}
        while len(live := self._live_matches()) < 2:
            time.sleep(0.1)
        self.private.add(live.pop("HIDDEN-LIVE"))
        (self.unfinished,) = live.values()

    def get(self, path: str) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(self.http)
        connection.request("GET", path)
        response = connection.getresponse()
        answer = response.status, response.read()
        connection.close()
        return answer

    def _start(self, program: str, *words: str) -> "subprocess.Popen[str]":
        process = subprocess.Popen([PROGRAMS / program, *words], stdout=subprocess.PIPE, text=True)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def _bot(self, name: str, game: str, *words: str) -> "subprocess.Popen[str]":
        return self._start(
            *("orbcade-cli", "bot", "--json", "--server", self._game, "--level", "1"),
            *("--name", name, "--game", game, *words),
        )

    def _live_matches(self) -> dict[str, str]:
        admin = self._start("orbcade-cli", "admin", "--data", str(self._data), "rooms", "--json")
        rooms = [json.loads(line) for line in admin.communicate()[0].splitlines()]
        return {room["room"]: room["match"] for room in rooms if room["match"]}


class StatusPage(unittest.TestCase):
    arcade: Arcade
    tab: Tab

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.tab = Tab(folder)
        stack.callback(cls.tab.close)
        # The escaping must hold without the content security policy behind it.
        cls.tab.call("Page.setBypassCSP", enabled=True)
        cls.arcade = Arcade(stack, folder)

    def setUp(self) -> None:
        self.open("desktop")

    def open(self, screen: str) -> None:
        self.tab.open(f"http://{self.arcade.http}/", *SCREENS[screen])

    def each(self, selector: str, value: str) -> Any:
        return self.tab.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(it => it.{value})"
        )

    def test_markup_in_names_shows_as_text(self) -> None:
        self.assertEqual(self.tab.evaluate("document.title"), SERVER_NAME)
        self.assertEqual(self.each("h1", "innerText"), [SERVER_NAME])
        self.assertIn(MOTD, self.each("p", "innerText"))
        names = {*PLAYING, *PLAYED["blobs"], *PLAYED["bubbles"]}
        self.assertEqual(set(self.each("bdi", "textContent")), names)
        self.assertEqual(self.each("script, iframe, img, svg, plaintext, bdi *", "outerHTML"), [])

    def test_it_fits_every_screen(self) -> None:
        for screen, (width, _, phone) in SCREENS.items():
            with self.subTest(screen):
                self.open(screen)
                self.tab.save_picture(PICTURES / f"status-{screen}.png")
                self.assertEqual(self.tab.evaluate("innerWidth"), width)
                self.assertEqual(self.tab.evaluate(SPILLING), [])
                if phone:
                    self.assertGreaterEqual(min(self.each("a", "offsetHeight")), 40)

    def test_its_links_join_watch_and_download(self) -> None:
        self.assertEqual(self.each("code", "innerText"), [self.arcade.invite])
        join, watch = self.each("a[href^='orbcade:']", "href")
        self.assertEqual(join, self.arcade.invite)
        self.assertRegex(watch, self.arcade.invite.replace("#", r"/[\w-]+#"))
        downloads = self.each("a:not([href^='orbcade:'])", "pathname")
        self.assertEqual({path.split("/")[-1] for path in downloads}, self.arcade.finished)
        for path in downloads:
            self.assertTrue(self.arcade.get(path)[1].startswith(b"ORBREPLAY"))

    def test_private_rooms_addresses_and_unfinished_replays_never_show(self) -> None:
        paths = ["/", "/api/v1/matches", "/api/v1/leaderboard?game=blobs", "/metrics"]
        shown = "".join(self.arcade.get(path)[1].decode() for path in paths)
        for secret in ["HIDDEN", "Hidden player", "127.0.0.1", *self.arcade.private]:
            self.assertFalse(secret in shown, f"{secret} is shown")
        for match in [self.arcade.unfinished, *self.arcade.private]:
            self.assertEqual(self.arcade.get(f"/api/v1/replays/{match}")[0], 404)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
