// The result as a PNG, which every chat program shows. The browser shapes and orders each line
// whole, so right-to-left and Indic text read as they should.
import { counted } from "../../format";
import type { Drawing } from "../../python/messages";
import { siteAddress } from "../../site";
import type { Found } from "./data";
import { counts, headline, premiumOf, type Row, written } from "./rows";
import { standing } from "./Standing";

const [WIDTH, MARGIN, SCALE] = [1200, 48, 2];
const [CHART_LEFT, LABELS, ROW, SQUARE] = [690, 215, 24, 16];
const [INK, SOFT, ACCENT, BAR, BAD] = ["#1c2024", "#585e66", "#2853c7", "#c4c2bb", "#b3261e"];
const SQUARES = [
  "#f08a75",
  "#6aa7f5",
  "#e3bd3c",
  "#a98cf5",
  "#5fbf77",
  "#f285b8",
  "#45bcc4",
  "#f5a04a",
];

function draw(pen: CanvasRenderingContext2D, found: Found, rows: Row[], shown: Row): number {
  const font = (size: number, colour: string, weight = 400) => {
    pen.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
    pen.fillStyle = colour;
  };
  /** Gives the top of what follows. */
  const paragraph = (text: string, top: number, width: number, height: number, isRtl = false) => {
    const lines = [""];
    for (const word of text.split(/(?<=\s)/)) {
      // A script without spaces breaks between its letters.
      const parts = pen.measureText(word).width > width ? word.match(/\P{M}\p{M}*/gu) : [word];
      for (const part of parts ?? []) {
        if (pen.measureText(lines.at(-1) + part.trimEnd()).width > width) lines.push("");
        lines[lines.length - 1] += part;
      }
    }
    pen.direction = isRtl ? "rtl" : "ltr";
    for (const [at, line] of lines.entries()) {
      pen.fillText(line, MARGIN + (isRtl ? width : 0), top + (at + 0.5) * height);
    }
    pen.direction = "ltr";
    return top + lines.length * height;
  };
  const sample = (name: string, text: string, { colours, layout }: Drawing, top: number) => {
    const width = CHART_LEFT - 2 * MARGIN;
    const isRtl = !!layout.order?.some((item) => typeof item !== "number" && item.isParagraph);
    font(18, SOFT, 600);
    const below = paragraph(
      `Article 3 in ${name}: ${counted(colours.length, "token")}`,
      top,
      width,
      28,
    );
    font(22, INK);
    const start = paragraph(text, below, width, 36, isRtl) + 6;
    const across = Math.floor(width / SQUARE);
    for (const [at, colour] of colours.entries()) {
      pen.fillStyle = SQUARES[colour % SQUARES.length];
      const left = (at % across) * SQUARE;
      const x = MARGIN + (isRtl ? width - SQUARE - left : left);
      pen.fillRect(x, start + Math.floor(at / across) * SQUARE, SQUARE - 3, SQUARE - 3);
    }
    return start + Math.ceil(colours.length / across) * SQUARE + 24;
  };

  const { language, translation, english } = found;
  const [whole, note] = [WIDTH - 2 * MARGIN, shown.note && `Note: ${shown.note}.`];
  pen.textBaseline = "middle";
  font(36, INK, 700);
  let top = paragraph(headline(language.name, shown), 36, whole, 48);
  font(20, SOFT);
  top = paragraph(`${counts(shown)} ${standing(found, shown) || note}`, top, whole, 32) + 24;

  const name = language.name + (shown.cost.tokens ? "" : `, ${shown.cost.loss}`);
  const second = sample(name, translation.sample, shown.cost.sample, top);
  const end = sample("English", english.sample, shown.english.sample, second);

  const unit =
    (WIDTH - MARGIN - CHART_LEFT - LABELS - 60) /
    Math.max(1, ...rows.map((row) => premiumOf(row) ?? 0));
  for (const [at, row] of rows.entries()) {
    const [x, y] = [CHART_LEFT + LABELS, top + (at + 0.5) * ROW];
    const [length, weight] = [unit * (premiumOf(row) ?? 0), row === shown ? 700 : 400];
    pen.fillStyle = row === shown ? ACCENT : BAR;
    pen.fillRect(x, y - 7, length, 14);
    font(15, length ? INK : BAD, weight);
    pen.fillText(
      written(row) + (row.note && " *"),
      x + length + (length && 6),
      y,
      WIDTH - x - length - 12,
    );
    font(15, INK, weight);
    pen.textAlign = "right";
    pen.fillText(row.name, x - 8, y, LABELS + 24);
    pen.textAlign = "start";
  }

  font(15, SOFT);
  const notes = [...new Set(rows.map(({ note }) => note && ` * Note: ${note}.`))].join("");
  const source =
    "The figures are for articles 1 to 10 of the Universal Declaration of Human Rights, and other " +
    `texts differ.${notes} Made with the BPE playground at ${siteAddress(".")}`;
  return paragraph(source, Math.max(end, top + rows.length * ROW + 16), whole, 22) + 28;
}

export function picture(found: Found, rows: Row[], shown: Row): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  // Drawn twice, since only drawing tells its height.
  const height = draw(pen, found, rows, shown);
  [canvas.width, canvas.height] = [SCALE * WIDTH, SCALE * height];
  pen.scale(SCALE, SCALE);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, WIDTH, height);
  draw(pen, found, rows, shown);
  return canvas;
}
