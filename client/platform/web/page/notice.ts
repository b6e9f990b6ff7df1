// What the page says by itself, while the game cannot.

const words = {
  webgl: {
    en: "Orbcade needs WebGL 2 and WebAssembly. Use a current browser, with hardware acceleration turned on.",
    de: "Orbcade braucht WebGL 2 und WebAssembly. Nimm einen aktuellen Browser und schalte die Hardwarebeschleunigung ein.",
    es: "Orbcade necesita WebGL 2 y WebAssembly. Usa un navegador actual, con la aceleración por hardware activada.",
  },
  failed: {
    en: "Something went wrong.",
    de: "Etwas ist schiefgegangen.",
    es: "Algo ha salido mal.",
  },
  elsewhere: {
    en: "Orbcade is open in another tab.",
    de: "Orbcade ist in einem anderen Tab geöffnet.",
    es: "Orbcade está abierto en otra pestaña.",
  },
  again: { en: "Play here", de: "Hier spielen", es: "Jugar aquí" },
};

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

export function showNotice(what: "webgl" | "failed" | "elsewhere", detail = ""): void {
  const language =
    (["de", "es"] as const).find((code) => navigator.language.startsWith(code)) ?? "en";
  const button = element("again", HTMLButtonElement);
  element("notice", HTMLParagraphElement).textContent = `${words[what][language]} ${detail}`;
  element("progress", HTMLProgressElement).hidden = true;
  element("field", HTMLInputElement).hidden = true;
  element("cover", HTMLDivElement).hidden = false;
  Object.assign(button, {
    textContent: words.again[language],
    hidden: what === "webgl",
    onclick: () => location.reload(),
  });
  document.body.dataset.screen = what;
}
