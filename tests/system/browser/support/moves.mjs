// Each is a move that a player could make at any moment, with the input that it leads to.
export const moves = {
  blobs: {
    input: "press",
    phone: (tab) => tab.swipe([150, 400], [150, 500]),
    desk: (desk) => desk.xdotool("key", "Left", "x"),
  },
  bubbles: {
    input: "fire",
    phone: (tab, turn) => tab.swipe([180, 300], [175 + (turn % 3) * 5, 300]),
    desk: (desk, turn) => desk.clickAt(100 + (turn % 9) * 20, 250),
  },
  ripple: {
    input: "click",
    phone: (tab) => tab.page.touchscreen.tap(180, 380),
    desk: (desk) => desk.clickAt(180, 250),
  },
  pool: {
    input: "stroke",
    async phone(tab, turn) {
      await tab.page.touchscreen.tap(60 + ((turn * 37) % 190), 110 + ((turn * 101) % 430));
      await tab.swipe([332, 380], [332, 600]);
    },
    async desk(desk, turn, tab) {
      desk.xdotool("key", "space", "mousemove", 80 + ((turn * 53) % 150), 90 + ((turn * 71) % 320));
      desk.xdotool("mousemove", 332, 380, "mousedown", 1, "mousemove", 332, 590);
      await tab.frames(3);
      desk.xdotool("mouseup", 1);
    },
  },
};
