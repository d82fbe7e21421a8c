// How the debugger writes numbers, and colours routines.

export const hex = (value, digits = value > 0xff ? 4 : 2) =>
  `&${value.toString(16).toUpperCase().padStart(digits, "0")}`;

export const whole = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 0 }).format;

/** At most six characters. */
export function brief(value) {
  if (value < 100_000) return whole(value);
  const [size, unit] = [
    [1e9, "G"],
    [1e6, "M"],
    [1e3, "k"],
  ].find(([size]) => value >= 0.9995 * size);
  return `${(value / size).toPrecision(3)}${unit}`;
}

/** A number as an assembler takes it, or NaN. */
export const parseNumber = (text) =>
  Number(text.trim().replace(/^[&$]/, "0x").replace(/^%/, "0b") || Number.NaN);

export const baseName = (path) => path.split(/[\\/]/).at(-1);

const hues = new Map();

/** Each of the program's routines has a hue far from the last one's. Other code is grey. */
export function colourOf(name, isOwn) {
  if (!isOwn) return name.includes("interrupt") ? "#6b6280" : "#4d5c6b";
  if (!hues.has(name)) hues.set(name, (235 + 137.5 * hues.size) % 360);
  return `oklch(0.74 0.125 ${hues.get(name)})`;
}
