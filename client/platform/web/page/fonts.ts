// Draws a character in the browser's own fonts, for fonts.cpp.

let context: CanvasRenderingContext2D | null = null;

export function drawCharacter(code: number, pixels: number) {
  context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gives no 2D canvas");
  const character = String.fromCodePoint(code);
  const font = `${pixels}px sans-serif`;
  context.font = font;
  const size = context.measureText(character);
  const left = -Math.ceil(size.actualBoundingBoxLeft) - 1;
  const top = -Math.ceil(size.actualBoundingBoxAscent) - 1;
  const columns = Math.max(1, Math.ceil(size.actualBoundingBoxRight) + 1 - left);
  const rows = Math.max(1, Math.ceil(size.actualBoundingBoxDescent) + 1 - top);
  // This clears it, and its font too.
  Object.assign(context.canvas, { width: columns, height: rows });
  context.font = font;
  context.fillText(character, -left, -top);
  const coverage = new Uint8Array(context.getImageData(0, 0, columns, rows).data).filter(
    (_, at) => at % 4 === 3,
  );
  return { advance: size.width, left, top, columns, coverage };
}
