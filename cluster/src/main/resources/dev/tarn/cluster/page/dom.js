// Every element is made here. A string always becomes a text node, so nothing that a user wrote is ever parsed.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value);
    }
  }
  return show(element, children);
}

/** Replaces what the element holds. Lists are flattened, and false and undefined stand for nothing. */
function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child !== false && child !== undefined));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const section = (title, ...children) => html('section', {}, html('h2', {}, title), children);
const note = text => html('p', {class: 'faint'}, text);
const badge = state => html('span', {class: `badge ${state}`}, state);

/** An element that is drawn again only when its data changes, so that selections and clicks in it survive polling. */
function region(draw) {
  const element = html('div');
  let drawn;
  element.update = (...data) => {
    const key = JSON.stringify(data);
    if (key !== drawn) {
      drawn = key;
      const scrolled = element.querySelector('.scrolls')?.scrollLeft ?? 0;
      show(element, draw(...data));
      element.querySelector('.scrolls')?.scrollTo(scrolled, 0);
    }
  };
  return element;
}
