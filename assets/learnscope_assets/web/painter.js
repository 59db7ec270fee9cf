// Carries out the calls that ui/backends/browser/renderer.py lists. It decides nothing itself.

/**
 * @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context
 * @typedef {[string, ...any[]]} Call
 * @typedef {[string, string, string, number, number]} Look Path, fill, edge, its width, opacity.
 * @typedef {{text: string, buffers: Uint8Array[]}} Packet
 */

const SYMBOL_GRID = 20;
const MOST_KEPT = 1024;
const MOST_SPARE = 8;

/** @param {OffscreenCanvas} canvas */
function contextOf(canvas) {
  return /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** Paints one canvas's frames, and keeps what outlives a frame. */
export class Painter {
  /** @type {Map<number, Pen>} */
  sheets = new Map();
  /** @type {Map<string, OffscreenCanvas>} */
  sprites = new Map();
  /** @type {Map<string, ImageBitmap | null>} */
  decoded = new Map();
  /** @type {Pen[]} Dropped sheets. Using one again is quicker than making one. */
  spare = [];
  /** @type {Map<string, OffscreenCanvasRenderingContext2D>} For arrays of pixels, by size. */
  easels = new Map();
  /** Milliseconds. */
  lastTook = 0;
  /** Called when a picture that a frame lacked has been decoded. */
  onDecoded = () => {};

  /** @param {Context} context */
  constructor(context) {
    this.pen = new Pen(this, context);
  }

  /** @param {Packet} packet */
  paint({ text, buffers }) {
    const began = performance.now();
    const { size, sheets, calls, dropped } = JSON.parse(text);
    const canvas = this.pen.context.canvas;
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
    }
    for (const [id, width, height, sheetCalls] of sheets) {
      const pen = this.sheets.get(id) ?? this.blankSheet(width, height);
      this.sheets.set(id, pen);
      pen.run(sheetCalls, buffers);
    }
    this.pen.run(calls, buffers);
    for (const id of dropped) {
      const pen = this.sheets.get(id);
      if (pen) this.spare.push(pen);
      this.sheets.delete(id);
    }
    // Without its width it gives up its pixels now, and not when it is collected.
    for (const pen of this.spare.splice(0, this.spare.length - MOST_SPARE))
      pen.context.canvas.width = 0;
    this.lastTook = performance.now() - began;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  blankSheet(width, height) {
    const at = this.spare.findIndex(
      ({ context: { canvas } }) => canvas.width === width && canvas.height === height,
    );
    if (at < 0) return new Pen(this, contextOf(new OffscreenCanvas(width, height)));
    const [pen] = this.spare.splice(at, 1);
    pen.clip(0, 0, width, height);
    pen.context.clearRect(0, 0, width, height);
    return pen;
  }

  /**
   * A canvas that holds these pixels, until it is next asked for.
   * @param {ImageData} pixels
   */
  easel(pixels) {
    const key = `${pixels.width} ${pixels.height}`;
    if (this.easels.size > MOST_SPARE) this.easels.clear();
    const context =
      this.easels.get(key) ?? contextOf(new OffscreenCanvas(pixels.width, pixels.height));
    this.easels.set(key, context);
    context.putImageData(pixels, 0, 0);
    return context.canvas;
  }

  /**
   * A symbol as pixels, which are stamped much faster than a path is filled.
   * @param {Look} look
   * @param {number} size
   */
  sprite(look, size) {
    const key = `${size} ${look}`;
    const known = this.sprites.get(key);
    if (known) return known;
    const [path, fill, edge, edgeWidth, opacity] = look;
    const sprite = new OffscreenCanvas(size, size);
    const pen = new Pen(this, contextOf(sprite));
    pen.context.scale(size / SYMBOL_GRID, size / SYMBOL_GRID);
    pen.outline(new Path2D(path), fill, edge, edgeWidth);
    pen.context.globalCompositeOperation = "destination-in";
    pen.fill(0, 0, SYMBOL_GRID, SYMBOL_GRID, "#000", opacity);
    if (this.sprites.size > MOST_KEPT) this.sprites.clear();
    this.sprites.set(key, sprite);
    return sprite;
  }

  /**
   * Null until it has been decoded.
   * @param {Uint8Array} content
   */
  bitmap(content) {
    // A PNG ends with the checksum of its pixels, and then twelve fixed bytes.
    const key = `${content.length} ${content.subarray(-20, -12)}`;
    if (!this.decoded.has(key)) {
      this.decoded.set(key, null);
      createImageBitmap(new Blob([content.slice()])).then((bitmap) => {
        this.decoded.set(key, bitmap);
        this.onDecoded();
      });
    }
    return this.decoded.get(key);
  }
}

/** Draws on one canvas. Its methods are the calls, and take their arguments in that order. */
class Pen {
  /** @type {Uint8Array[]} */
  buffers = [];
  /** The context's, if known. Setting a font is slow, even to what it is. */
  font = "";

  /**
   * @param {Painter} painter
   * @param {Context} context
   */
  constructor(painter, context) {
    this.painter = painter;
    this.context = context;
  }

  /**
   * @param {Call[]} calls
   * @param {Uint8Array[]} buffers
   */
  run(calls, buffers) {
    this.buffers = buffers;
    this.font = ""; // a canvas that is resized forgets it
    for (const [name, ...values] of calls) /** @type {any} */ (this)[name](...values);
    this.buffers = [];
  }

  /** @type {(buffer: number) => Float32Array} */
  numbers = (buffer) => new Float32Array(this.buffers[buffer].slice().buffer);

  /** @type {(path: Path2D, fill: string, edge: string, edgeWidth: number) => void} */
  outline = (path, fill, edge, edgeWidth) => {
    const context = this.context;
    if (fill !== "none") {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (edge !== "none") {
      context.strokeStyle = edge;
      context.lineWidth = edgeWidth;
      context.lineCap = "round";
      context.lineJoin = "round";
      context.stroke(path);
    }
  };

  /** @type {(buffer: number) => Path2D} */
  pathThrough = (buffer) => {
    const points = this.numbers(buffer);
    const path = new Path2D();
    for (let at = 0; at < points.length; at += 2) path.lineTo(points[at], points[at + 1]);
    return path;
  };

  /** @type {(x: number, y: number, w: number, h: number) => void} */
  clip = (x, y, w, h) => {
    const context = this.context;
    context.restore(); // the only way to widen a clip
    context.save();
    this.font = "";
    context.beginPath();
    context.rect(x, y, w, h);
    context.clip();
  };

  /** @type {(sheet: number, x: number, y: number) => void} */
  copy = (sheet, x, y) => {
    this.painter.sheets.get(sheet)?.context.drawImage(this.context.canvas, -x, -y);
  };

  /** @type {(sheet: number, x: number, y: number) => void} */
  paste = (sheet, x, y) => {
    const canvas = this.painter.sheets.get(sheet)?.context.canvas;
    if (canvas?.width && canvas.height) this.context.drawImage(canvas, x, y);
  };

  /** @type {(x: number, y: number, w: number, h: number, colour: string, opacity: number) => void} */
  fill = (x, y, w, h, colour, opacity) => {
    const context = this.context;
    context.globalAlpha = opacity;
    context.fillStyle = colour;
    context.fillRect(x, y, w, h);
    context.globalAlpha = 1;
  };

  /** @type {(x: number, y: number, w: number, h: number, fill: string, edge: string, radius: number, edgeWidth: number) => void} */
  rounded = (x, y, w, h, fill, edge, radius, edgeWidth) => {
    const inset = edge === "none" ? 0 : edgeWidth / 2; // a canvas centres an edge on the outline
    const path = new Path2D();
    path.roundRect(x + inset, y + inset, w - 2 * inset, h - 2 * inset, Math.max(radius - inset, 0));
    this.outline(path, fill, edge, edgeWidth);
  };

  /** @type {(x0: number, y0: number, x1: number, y1: number, colour: string, width: number) => void} */
  line = (x0, y0, x1, y1, colour, width) => {
    const path = new Path2D();
    path.moveTo(x0, y0);
    path.lineTo(x1, y1);
    this.outline(path, "none", colour, width);
  };

  /** @type {(points: number, colour: string, width: number) => void} */
  curve = (points, colour, width) => this.outline(this.pathThrough(points), "none", colour, width);

  /** @type {(ends: number, colour: string, width: number) => void} */
  pieces = (ends, colour, width) => {
    const numbers = this.numbers(ends);
    const path = new Path2D();
    for (let at = 0; at < numbers.length; at += 4) {
      path.moveTo(numbers[at], numbers[at + 1]);
      path.lineTo(numbers[at + 2], numbers[at + 3]);
    }
    this.outline(path, "none", colour, width);
  };

  /** @type {(corners: number, colour: string) => void} */
  polygon = (corners, colour) => this.outline(this.pathThrough(corners), colour, "none", 0);

  /** @type {(table: number) => void} */
  links = (table) => {
    const numbers = this.numbers(table);
    for (let at = 0; at < numbers.length; at += 9) {
      const [x0, y0, x1, y1, width, red, green, blue, opacity] = numbers.subarray(at, at + 9);
      const third = (x1 - x0) / 3;
      const path = new Path2D();
      path.moveTo(x0, y0);
      path.bezierCurveTo(x0 + third, y0, x1 - third, y1, x1, y1);
      this.outline(path, "none", `rgb(${red} ${green} ${blue} / ${opacity})`, width);
    }
  };

  /** @type {(looks: Record<number, Look>, size: number, which: number[], lefts: number[], tops: number[]) => void} */
  symbols = (looks, size, which, lefts, tops) => {
    const sprites = Object.fromEntries(
      Object.entries(looks).map(([key, look]) => [key, this.painter.sprite(look, size)]),
    );
    which.forEach((key, at) => {
      this.context.drawImage(sprites[key], lefts[at], tops[at]);
    });
  };

  /** @type {(text: string, font: string, colour: string, width: number, x: number, y: number, align: string) => void} */
  text = (text, font, colour, width, x, y, align) => {
    const context = this.context;
    if (font !== this.font) context.font = font;
    this.font = font;
    context.fillStyle = colour;
    context.direction = "ltr";
    context.textAlign = /** @type {CanvasTextAlign} */ (align === "centre" ? "center" : align);
    context.fillText(text, x, y, width + 1); // never wider than it was laid out
  };

  /** @type {(text: string, font: string, colour: string, width: number, x: number, y: number) => void} */
  uprightText = (text, font, colour, width, x, y) => {
    const context = this.context;
    context.translate(x, y);
    context.rotate(-Math.PI / 2);
    this.text(text, font, colour, width, 0, 0, "centre");
    context.resetTransform();
  };

  /** @type {(x: number, y: number, w: number, h: number, pixels: ImageData, smooth: boolean) => void} */
  stretch = (x, y, w, h, pixels, smooth) => {
    this.context.imageSmoothingEnabled = smooth;
    this.context.imageSmoothingQuality = "low"; // bilinear, as on the desktop
    this.context.drawImage(this.painter.easel(pixels), x, y, w, h);
  };

  /** @type {(x: number, y: number, w: number, h: number, colours: number, columns: number, rows: number, smooth: boolean) => void} */
  image = (x, y, w, h, colours, columns, rows, smooth) => {
    const from = this.buffers[colours];
    const pixels = new ImageData(columns, rows);
    const to = pixels.data.fill(255);
    for (let at = 0; at < columns * rows; at++) {
      to[4 * at] = from[3 * at];
      to[4 * at + 1] = from[3 * at + 1];
      to[4 * at + 2] = from[3 * at + 2];
    }
    this.stretch(x, y, w, h, pixels, smooth);
  };

  /** @type {(x: number, y: number, w: number, h: number, codes: number, palette: number[][]) => void} */
  layer = (x, y, w, h, codes, palette) => {
    const channels = [...palette.flatMap((colour) => [...colour, 255]), 0, 0, 0, 0];
    const colours = new Uint32Array(Uint8Array.from(channels).buffer);
    const from = this.buffers[codes];
    const pixels = new ImageData(w, h);
    const to = new Uint32Array(pixels.data.buffer);
    for (let at = 0; at < to.length; at++) to[at] = colours[from[at]];
    this.stretch(x, y, w, h, pixels, false);
  };

  /** @type {(x: number, y: number, w: number, h: number, content: number) => void} */
  png = (x, y, w, h, content) => {
    const bitmap = this.painter.bitmap(this.buffers[content]);
    this.context.imageSmoothingEnabled = true;
    this.context.imageSmoothingQuality = "high";
    if (bitmap) this.context.drawImage(bitmap, x, y, w, h);
  };
}
