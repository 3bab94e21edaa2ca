// Amounts as the command line spells them.

const whole = number => number.toLocaleString('en-US');
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? '' : 's'}`;
const money = (amount, currency) => currency + amount.toFixed(2);
const clock = time => new Date(time).toLocaleString('sv-SE');

function bytes(amount) {
  const unit = Math.min(4, Math.floor(Math.log10(Math.max(1, amount / 0.99995)) / 3));
  return unit === 0 ? `${amount} B` : `${(amount / 1000 ** unit).toFixed(1)} ${['kB', 'MB', 'GB', 'TB'][unit - 1]}`;
}

function duration(seconds) {
  const rounded = Math.round(seconds);
  if (rounded < 60) {
    return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  }
  const minutes = Math.floor(rounded / 60);
  return minutes < 60 ? `${minutes} min ${rounded % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
