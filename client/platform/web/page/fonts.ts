// Draws text in the browser's own fonts, for fonts.cpp.

let context: CanvasRenderingContext2D | null = null;

export function drawText(text: string, pixels: number) {
  context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gives no 2D canvas");
  const font = `${pixels}px sans-serif`;
  context.font = font;
  const size = context.measureText(text);
  const left = -Math.ceil(size.actualBoundingBoxLeft) - 1;
  const top = -Math.min(Math.ceil(size.actualBoundingBoxAscent) + 1, 2 * pixels);
  const columns = Math.max(1, Math.ceil(size.actualBoundingBoxRight) + 1 - left);
  const rows = Math.max(1, Math.min(Math.ceil(size.actualBoundingBoxDescent) + 1, pixels) - top);
  // This clears it, and its font too.
  Object.assign(context.canvas, { width: columns, height: rows });
  context.font = font;
  context.fillStyle = "white";
  context.fillText(text, -left, -top);
  const { data } = context.getImageData(0, 0, columns, rows);
  const bytes = Uint8Array.from(data, (level, at) =>
    at % 4 === 3 ? level : (level * (data[at | 3] ?? 0)) / 255,
  );
  return { advance: size.width, left, top, columns, bytes };
}
