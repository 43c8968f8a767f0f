// A map on any screen: what part of it is in view, and where its words go.
const TOKEN_REM = 1.25; // a token is never drawn smaller
const pointsIn = (text) => (text ? text.trim().split(/\s+/).map((pair) => pair.split(",").map(Number)) : []);
const placeOf = (token) => [Number(token.dataset.x), Number(token.dataset.y)];
const sizeOf = (svg) => [Number(svg.dataset.width), Number(svg.dataset.height)];
const remPixels = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// A camera's scale is pixels to the unit, and its x and y move the map, in units.
// `closest` bounds the scale, and `box` is the room that there is.
function cameraFor(svg, points, closest, box = svg.getBoundingClientRect()) {
  const size = sizeOf(svg);
  const room = [box.width, box.height];
  const margin = 2.4 * remPixels();
  const spans = size.map((side, axis) => (points.length ? points.map((it) => it[axis]) : [0, side])).map((it) => [Math.min(...it), Math.max(...it)]);
  const whole = Math.min(room[0] / size[0], room[1] / size[1]);
  const fits = spans.map(([low, high], axis) => (room[axis] - 2 * margin) / Math.max(high - low, 1));
  const scale = Math.max(whole, Math.min(closest, ...fits));
  const [x, y] = spans.map(([low, high], axis) => {
    const seen = room[axis] / scale;
    return seen >= size[axis] ? (seen - size[axis]) / 2 : -clamp((low + high - seen) / 2, 0, size[axis] - seen);
  });
  return { x, y, scale };
}

function showCamera(svg, { x, y, scale }) {
  const view = svg.querySelector(".view");
  svg.removeAttribute("viewBox");
  view.style.transform = `scale(${scale}) translate(${x}px, ${y}px)`;
  const textScale = remPixels() / 17 / (page.dataset.role === "tv" ? 1.2 : 1);
  const least = TOKEN_REM * 17 * textScale;
  view.style.setProperty("--pixel", textScale / scale);
  for (const disc of all(".disc", svg)) disc.style.transform = `scale(${Math.max(disc.parentNode.dataset.size, least / scale)})`;
  placeWords(svg, scale / textScale, least / scale);
}

// Each name takes the first side of its token that is free, or is left out. Then the ground's labels, where there is room.
function placeWords(svg, scale, least) {
  const tokens = all(".token", svg).sort((one, other) => other.matches(".acting") - one.matches(".acting"));
  const discs = tokens.map((token) => {
    const [x, y] = placeOf(token).map((it) => it * scale);
    const radius = Math.max(token.dataset.size, least) * scale * (token.matches(".acting") ? 0.72 : 0.58);
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  });
  const taken = discs.filter((disc, index) => !tokens[index].matches(".out"));
  const measured = (text) => ({ text, box: text.getBBox() });
  const loose = (selector) => all(selector, svg).map(measured).map(({ text, box }) => {
    const { e, f } = text.parentNode.parentNode.transform.baseVal.getItem(0).matrix;
    return { text, box, spots: [0, -box.height, box.height].map((dy) => [e * scale, f * scale + dy]), origin: [e * scale, f * scale] };
  });
  const names = tokens.map((token, index) => [token.querySelector(".label"), discs[index]]).filter(([text]) => text).map(([text, disc]) => {
    const { box } = measured(text);
    const [x, y] = [disc.x + disc.width / 2, disc.y + disc.height / 2];
    const [aside, level] = [(disc.width + box.width) / 2 + 2, y - box.y - box.height / 2];
    const heights = [disc.y + disc.height - box.y + 0.1, disc.y - box.y - box.height - 0.1];
    const shifted = (dx) => heights.map((it) => [x + dx, it]);
    const slide = (box.width - disc.width) / 2;
    return { text, box, origin: [x, y], spots: [...shifted(0), [x + aside, level], [x - aside, level], ...shifted(slide), ...shifted(-slide)] };
  });
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  for (const { text, box, spots, origin } of [...loose(".harm-done"), ...names, ...loose(".far"), ...loose(".place").reverse()]) {
    const boxAt = ([x, y]) => ({ x: x + box.x, y: y + box.y, width: box.width, height: box.height });
    const free = spots.find((spot) => !taken.some((other) => meet(boxAt(spot), other))) || (text.matches(".harm-done") && spots[1]);
    text.style.visibility = free ? "" : "hidden";
    if (!free) continue;
    taken.push(boxAt(free));
    text.style.transform = `translate(${free[0] - origin[0]}px, ${free[1] - origin[1]}px)`;
  }
}

// The emblems are put in the page, since browsers disagree on what the security policy lets a <use> fetch.
let emblemsAsked = false;
function loadEmblems(svg) {
  if (emblemsAsked) return;
  emblemsAsked = true;
  fetch(svg.dataset.emblems)
    .then((reply) => (reply.ok ? reply.text() : Promise.reject(reply)))
    .then((sprite) => page.insertAdjacentHTML("beforeend", sprite), () => { emblemsAsked = false; });
}

// HTML's parser would not take a piece of a map for SVG.
function morphInMap(element, html) {
  const holder = element.ownerSVGElement.cloneNode();
  holder.innerHTML = html;
  const next = holder.firstElementChild;
  if (element.isEqualNode(next)) return;
  for (const name of element.getAttributeNames()) if (name !== "style" && !next.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of next.attributes) element.setAttribute(name, value);
  element.textContent = "";
  element.append(...next.childNodes);
}

function showMapOfSize(size) {
  if (!size) return page.removeAttribute("data-map");
  page.dataset.map = "";
  [byId("map").dataset.width, byId("map").dataset.height] = size.split(" ");
}
