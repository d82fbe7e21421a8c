// What the map and the profile share: a canvas that redraws when asked, and drags on it.

const style = getComputedStyle(document.documentElement);
const { fontFamily } = style;
const colours = {};

export function colour(name) {
  colours[name] ??= style.getPropertyValue(`--${name}`);
  return colours[name];
}

const CLICK_PIXELS = 4;

export class Surface {
  constructor(canvas, paint) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.paint = paint;
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  get width() {
    return this.canvas.clientWidth;
  }

  get height() {
    return this.canvas.clientHeight;
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.canvas.width = this.width * devicePixelRatio;
      this.canvas.height = this.height * devicePixelRatio;
      this.context.scale(devicePixelRatio, devicePixelRatio);
      Object.assign(this.context, { lineJoin: "round", textBaseline: "middle" });
      this.paint();
    });
  }

  path(points) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
  }

  stroke(points, strokeStyle, lineWidth, { dash = [], lineCap = "round" } = {}) {
    Object.assign(this.context, { strokeStyle, lineWidth, lineCap }).setLineDash(dash);
    this.path(points);
    this.context.stroke();
  }

  fill(points, fillStyle) {
    this.context.fillStyle = fillStyle;
    this.path(points);
    this.context.fill();
  }

  dot([x, y], radius, fillStyle, strokeStyle = colour("ground")) {
    Object.assign(this.context, { fillStyle, strokeStyle, lineWidth: 1.5 }).setLineDash([]);
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fill();
    this.context.stroke();
  }

  measure(text, size = 12) {
    this.context.font = `${size}px ${fontFamily}`;
    return this.context.measureText(text).width;
  }

  /** Text with a halo, so that it can be read over a picture. */
  text(text, [x, y], fillStyle, textAlign = "center", size = 12) {
    const font = `${size}px ${fontFamily}`;
    const halo = { strokeStyle: colour("ground"), lineWidth: 3 };
    Object.assign(this.context, { font, fillStyle, textAlign, ...halo }).setLineDash([]);
    this.context.strokeText(text, x, y);
    this.context.fillText(text, x, y);
  }

  pixelOf(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** `zoom(factor, pixel)` is called for the wheel, and for a pinch. */
  onZoom(zoom) {
    const listener = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), this.pixelOf(event));
    };
    this.canvas.addEventListener("wheel", listener, { passive: false });
  }

  /** `press(pixel, event)` gives a gesture, with any of `click`, `move`, `drop` and `cancel`. */
  onGesture(press, hover) {
    let gesture = null;
    let from = null;
    this.canvas.onpointerdown = (event) => {
      if (gesture) return; // A second finger or button
      document.activeElement?.blur();
      this.canvas.setPointerCapture(event.pointerId);
      from = this.pixelOf(event);
      this.isPressed = true;
      gesture = press(from, event);
    };
    this.canvas.onpointermove = (event) => {
      const pixel = this.pixelOf(event);
      if (!gesture) return hover(pixel);
      if (from && apart(from, pixel) < CLICK_PIXELS) return;
      from = null;
      gesture.move?.(pixel);
    };
    this.canvas.onpointerup = this.canvas.onpointercancel = (event) => {
      gesture?.[event.type === "pointercancel" ? "cancel" : from ? "click" : "drop"]?.();
      gesture = null;
      this.isPressed = false;
    };
    this.canvas.onpointerleave = () => hover(null);
  }
}

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The nearest place on a line: the `index` of the point before it, its `share` and its `gap`. */
export function nearestOnLine(line, [x, y]) {
  let best = { gap: Infinity };
  line.slice(1).forEach((b, index) => {
    const a = line[index];
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const along = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1);
    const share = Math.min(0.999, Math.max(0, along));
    const gap = apart([x, y], [a[0] + dx * share, a[1] + dy * share]);
    if (gap < best.gap) best = { gap, index, share };
  });
  return best;
}

/** The first of 1, 2, 5, 10, 20... that is `least` or more. */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((step) => step * power).find((step) => step >= least);
}
