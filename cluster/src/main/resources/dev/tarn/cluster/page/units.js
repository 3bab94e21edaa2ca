// Amounts as the command line spells them.

export const whole = number => number.toLocaleString('en-US');
export const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? '' : 's'}`;
export const money = (amount, currency) => currency + amount.toFixed(2);
export const clock = time => new Date(time).toLocaleString('sv-SE');

export function bytes(amount) {
  const unit = Math.min(4, Math.floor(Math.log10(Math.max(1, amount / 0.99995)) / 3));
  return unit === 0 ? `${amount} B` : `${(amount / 1000 ** unit).toFixed(1)} ${['kB', 'MB', 'GB', 'TB'][unit - 1]}`;
}

export function duration(seconds) {
  const rounded = Math.round(seconds);
  if (rounded < 60) {
    return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  }
  const minutes = Math.floor(rounded / 60);
  return minutes < 60 ? `${minutes} min ${rounded % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Such as "lines 2–4, 7", of numbers in order. */
export function lineRanges(lines) {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
  const ranges = starts.map((start, index) => start === ends[index] ? start : `${start}–${ends[index]}`);
  return lines.length === 0 ? '' : `${lines.length === 1 ? 'line' : 'lines'} ${ranges.join(', ')}`;
}
