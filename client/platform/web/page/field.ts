// A real text field, laid over the game's own while that has the keyboard. It brings the phone's
// keyboard, input methods and pasting.
import type { Field, Game } from "./bridge";

export class TextField {
  private shown: Field | undefined;
  private composing = false;

  constructor(
    private readonly input: HTMLInputElement,
    private readonly canvas: HTMLCanvasElement,
    game: Game,
  ) {
    input.oninput = () => game.type(input.value);
    input.addEventListener("compositionstart", () => (this.composing = true));
    input.addEventListener("compositionend", () => (this.composing = false));
  }

  /** `touch`: the keyboard would cover half of the screen, so it opens only when `pressed`. */
  follow(field: Field | undefined, touch: boolean, pressed: boolean): void {
    const { input, canvas } = this;
    if (!field && !this.shown) return;
    const isNew = field?.id !== this.shown?.id;
    this.shown = field;
    input.hidden = !field;
    if (!field) {
      input.blur();
      return;
    }
    const scale = canvas.clientWidth / canvas.width;
    const [left, top, width, height] = field.area.map((pixels) => `${pixels * scale}px`);
    // Safari zooms in on a field whose letters are smaller.
    const fontSize = `${Math.max(16, field.area[3] * scale * 0.4)}px`;
    Object.assign(input.style, { left, top, width, height, fontSize });
    input.placeholder = field.hint;
    input.ariaLabel = field.label;
    if (input.value !== field.text && !this.composing) input.value = field.text;
    if (touch ? pressed && isNew : document.activeElement !== input)
      input.focus({ preventScroll: !touch });
  }
}
