// The address bar and the Back button.
import type { Game, Status } from "./bridge";

/** Returns the function to call after each frame. */
export function followAddress(game: Game): (status: Status) => void {
  // Away from home there is one more entry in the history, for Back to use up.
  let away = history.state === "away";
  let leaving = false;
  let hash = location.hash;
  let place = "";
  addEventListener("popstate", () => {
    const wasAway = away;
    away = history.state === "away";
    if (leaving) {
      leaving = false;
    } else if (wasAway && !away && location.hash === "") {
      game.key("Esc", 0, true, false, false, false);
      game.key("Esc", 0, false, false, false, false);
    } else if (location.hash !== hash && location.hash !== "") {
      game.follow(location.origin + "/" + location.hash);
    }
    hash = location.hash;
  });
  const show = (next: string) =>
    history.replaceState(history.state, "", location.pathname + location.search + (hash = next));
  return (status) => {
    if (leaving) return;
    if (status.screen !== "home" && !away) {
      const kept = hash;
      show("");
      history.pushState("away", "");
      away = true;
      show(place === "" ? kept : new URL(place).hash);
    } else if (status.screen === "home" && away && history.length > 1) {
      leaving = true;
      history.back();
    }
    if (status.place !== place) {
      place = status.place;
      show(place === "" ? "" : new URL(place).hash);
    }
  };
}
