// Tooltips and zoom for charts and heat maps. The pointer, a touch or the arrow keys show values.
// Dragging zooms in, which stretches the geometry and labels the axes anew. The address holds the zoom.
(() => {
  "use strict";

  /** @typedef {{ x: number, y: number }} Point */
  /** @typedef {{ from: number, size: number }} Range */
  /** @typedef {{ across: Range, down: Range | null }} Zoom Only a heat map zooms downwards too. */
  /** @typedef {{ title: string, lines: [Node[], string][] }} Tip */

  const SHORTEST_DRAG = 8; // pixels
  const LABEL_ROOM = 170; // pixels for the title of a slot, when it serves as a tick
  const FEWEST_TICKS = 3;
  const MAP_TICKS = 8;
  const NARROWEST_ZOOM = 0.01; // share of an axis
  const SLIVER = 0.001; // A zoom that shows less than this share of a slot does so by a rounding error.
  /** @type {Record<string, Point>} */
  const STEPS = {
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -1 },
    ArrowDown: { x: 0, y: 1 },
  };

  /** @param {string} name */
  function overlay(name) {
    const element = document.body.appendChild(document.createElement("div"));
    element.className = name;
    element.hidden = true;
    return element;
  }
  const tip = overlay("tip");
  tip.setAttribute("role", "status");
  const brush = overlay("brush");

  /** @param {Element} figure @param {string} name */
  const part = (figure, name) => /** @type {SVGSVGElement} */ (figure.querySelector(name));

  /** Takes a place on the marks, from 0 to 1 each way, to the screen. @param {Element} figure */
  function screenMatrix(figure) {
    const marks = part(figure, ".marks");
    const box = marks.viewBox.baseVal;
    const frame = /** @type {SVGGraphicsElement} */ (marks.firstElementChild ?? marks);
    return DOMMatrix.fromMatrix(frame.getScreenCTM() ?? undefined)
      .translate(box.x, box.y)
      .scale(box.width, box.height);
  }

  /** Where a point of the screen lies on the marks. @param {Element} figure @param {Point} point @returns {Point} */
  const locate = (figure, { x, y }) => screenMatrix(figure).inverse().transformPoint({ x, y });

  /** A chart has slots of equal width. Each is a title and a value for each series. @param {HTMLElement} figure */
  const slotsOf = (figure) => (figure.dataset.tips ?? "").split("\n");

  /** @param {HTMLElement} figure @param {Point} at @returns {Tip} */
  function chartTip(figure, at) {
    const slots = slotsOf(figure);
    const [title, ...values] = slots[Math.floor(at.x * slots.length)].split("\t");
    const names = [...figure.querySelectorAll(".key > span")];
    /** @type {Tip["lines"]} */
    const lines = names.map((name, series) => [[name.cloneNode(true)], values[series]]);
    return { title, lines: lines.filter(([, value]) => value) };
  }

  /** @param {HTMLElement} figure @param {Point} at @returns {Tip} */
  function mapTip(figure, at) {
    const [side, each, ranks] = ["side", "each", "ranks"].map((key) => Number(figure.dataset[key]));
    const [row, column] = [at.y, at.x].map((share) => Math.floor(share * side));
    /** @param {number} cell */
    const span = (cell) =>
      each > 1 ? `s ${cell * each}\u2013${Math.min((cell + 1) * each, ranks) - 1}` : ` ${cell}`;
    const value = figure.dataset.tips?.match(new RegExp(`^${row * side + column}\t(.*)`, "m"))?.[1];
    return { title: `Rank${span(row)}, peer${span(column)}`, lines: value ? [[[], value]] : [] };
  }

  /** @param {Tip} content @param {Point} point */
  function showTip({ title, lines }, point) {
    const heading = document.createElement("b");
    heading.textContent = title;
    tip.replaceChildren(heading);
    for (const [name, value] of lines) tip.appendChild(document.createElement("div")).append(...name, value);
    tip.hidden = false;
    const { offsetWidth: width, offsetHeight: height } = tip;
    const left = point.x + 14 + width < innerWidth ? point.x + 14 : point.x - 14 - width;
    tip.style.left = `${Math.max(left, 0)}px`;
    tip.style.top = `${Math.min(point.y + 14, innerHeight - height)}px`;
  }

  /** @param {HTMLElement} figure @param {Point} point */
  function hover(figure, point) {
    const at = locate(figure, point);
    tip.hidden = true;
    if (at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1)
      showTip((figure.matches(".heatmap") ? mapTip : chartTip)(figure, at), point);
  }

  /** The range of a given size that starts as near to `from` as the axis allows.
   * @param {number} from @param {number} size @returns {Range} */
  const rangeAt = (from, size) => ({ from: Math.max(Math.min(from, 1 - size), 0), size });

  /** The part of an axis between two places, which may lie outside it. @param {number} a @param {number} b */
  function rangeBetween(a, b) {
    const [from, to] = [Math.max(Math.min(a, b), 0), Math.min(Math.max(a, b), 1)];
    return rangeAt(from, Math.max(to - from, NARROWEST_ZOOM));
  }

  /** Spells a dragged zoom for the address, in shares of the axes: "LEFT-RIGHT", or "LEFT-RIGHT-TOP" for a
   * heat map, whose cells stay square. @param {HTMLElement} figure @param {Point} start @param {Point} end */
  function spellZoom(figure, start, end) {
    const { from, size } = rangeBetween(start.x, end.x);
    const edges = [from, from + size];
    if (figure.matches(".heatmap")) edges.push(rangeAt(end.y < start.y ? start.y - size : start.y, size).from);
    return edges.map((edge) => Number(edge.toFixed(4))).join("-");
  }

  /** Reads what spellZoom() wrote. Anything else is no zoom.
   * @param {HTMLElement} figure @param {string} text @returns {Zoom | null} */
  function readZoom(figure, text) {
    const isMap = figure.matches(".heatmap");
    const edges = text.split("-").map(parseFloat);
    const [left, right, top] = edges;
    if (edges.length !== (isMap ? 3 : 2) || !edges.every((edge) => edge <= 1) || left >= right) return null;
    const across = rangeBetween(left, right);
    return { across, down: isMap ? rangeAt(top, across.size) : null };
  }

  /** Stretches the plot so that a range fills its window. Without a range, all of it shows again.
   * @param {Element} plot @param {[string, string]} names @param {Range | null} [range] */
  function stretch(plot, [start, length], range) {
    if (range) {
      plot.setAttribute(start, `${(-100 * range.from) / range.size}%`);
      plot.setAttribute(length, `${100 / range.size}%`);
    } else for (const name of [start, length]) plot.removeAttribute(name);
  }

  /** At most `most` of `count` slots, evenly spaced over a range, with their places in it from 0 to 1.
   * @param {Range} range @param {number} count @param {number} most */
  function spacedSlots({ from, size }, count, most) {
    const step = Math.ceil((size * count) / most);
    const chosen = [];
    for (let slot = Math.floor(from * count + step / 2); slot < (from + size) * count && slot < count; slot += step) {
      const [start, end] = [Math.max(slot / count, from), Math.min((slot + 1) / count, from + size)];
      chosen.push({ slot, place: ((start + end) / 2 - from) / size });
    }
    return chosen;
  }

  /** Adds a label outside the plot's window, where it is neither stretched nor clipped.
   * @param {Element} figure @param {string} text @param {Record<string, string | number>} attributes */
  function addTick(figure, text, attributes) {
    const tick = document.createElementNS("http://www.w3.org/2000/svg", "text");
    for (const [name, value] of Object.entries({ class: "zoom-tick", "text-anchor": "middle", ...attributes }))
      tick.setAttribute(name, String(value));
    tick.textContent = text;
    part(figure, ".window").after(tick);
    const overhang = tick.getBoundingClientRect().right - figure.getBoundingClientRect().right;
    if (overhang > 0) tick.setAttribute("dx", String(-overhang));
    figure.classList.add("relabelled");
  }

  /** @param {HTMLElement} figure @param {Range} across @param {Range} down */
  function labelMap(figure, across, down) {
    const frame = part(figure, ".window");
    const [left, top, length] = [frame.x, frame.y, frame.width].map(({ baseVal }) => baseVal.value);
    const [side, each] = [Number(figure.dataset.side), Number(figure.dataset.each)];
    for (const { slot, place } of spacedSlots(across, side, MAP_TICKS))
      addTick(figure, String(slot * each), { x: left + place * length, y: top + length + 15 });
    for (const { slot, place } of spacedSlots(down, side, MAP_TICKS))
      addTick(figure, String(slot * each), { x: left - 6, y: top + place * length + 4, "text-anchor": "end" });
  }

  /** Where too few of a chart's ticks are left in view, the titles of its slots take their place.
   * @param {HTMLElement} figure @param {Range} range */
  function labelChart(figure, range) {
    const ticks = [...figure.querySelectorAll(".tick")];
    const places = ticks.map((tick) => (parseFloat(tick.getAttribute("x") ?? "") / 100 - range.from) / range.size);
    if (!ticks.length || places.filter((place) => place > 0 && place < 1).length >= FEWEST_TICKS) return;
    const [y, dy] = ["y", "dy"].map((name) => ticks[0].getAttribute(name) ?? 0);
    const titles = slotsOf(figure).map((slot) => slot.split("\t")[0]);
    const most = Math.max(Math.floor(figure.clientWidth / LABEL_ROOM), 1);
    for (const { slot, place } of spacedSlots(range, titles.length, most))
      addTick(figure, titles[slot], { x: `${100 * place}%`, y, dy });
  }

  /** @param {HTMLElement} figure @param {Zoom | null} zoom */
  function label(figure, zoom) {
    for (const tick of figure.querySelectorAll(".zoom-tick")) tick.remove();
    figure.classList.remove("relabelled");
    if (zoom?.down) labelMap(figure, zoom.across, zoom.down);
    else if (zoom) labelChart(figure, zoom.across);
  }

  /** Makes a figure show the zoom that the address holds, and returns the function that changes it.
   * @param {HTMLElement} figure @param {string} key @returns {(text: string) => void} */
  function addZoom(figure, key) {
    const isMap = figure.matches(".heatmap");
    const button = Object.assign(document.createElement("button"), { className: "unzoom", textContent: "Reset zoom" });
    let shown = "";
    // The labels depend on the width, and a figure has none until its tab and its view are shown.
    const observer = new ResizeObserver(() => figure.clientWidth && label(figure, readZoom(figure, shown)));
    function restore() {
      if (address.get(key) === shown) return;
      shown = address.get(key);
      const zoom = readZoom(figure, shown);
      stretch(part(figure, ".plot"), ["x", "width"], zoom?.across);
      if (isMap) stretch(part(figure, ".plot"), ["y", "height"], zoom?.down);
      label(figure, zoom);
      figure.classList.toggle("zoomed", Boolean(zoom));
      if (zoom) {
        (isMap ? part(figure, ".key") : figure).append(button);
        observer.observe(figure);
      } else {
        button.remove();
        observer.disconnect();
      }
    }
    /** @param {string} text */
    function setZoom(text) {
      if (text !== shown) address.set(key, text);
      restore();
    }
    button.addEventListener("click", () => setZoom(""));
    address.watch(restore);
    return setZoom;
  }

  /** @param {HTMLElement} figure @param {Point} from @param {Point} to */
  function showBrush(figure, from, to) {
    const whole = part(figure, ".canvas").getBoundingClientRect();
    const width = Math.abs(to.x - from.x);
    const isSquare = figure.matches(".heatmap");
    const top = isSquare ? from.y - (to.y < from.y ? width : 0) : whole.top;
    brush.style.cssText =
      `left:${Math.min(from.x, to.x)}px;top:${top}px;` +
      `width:${width}px;height:${isSquare ? width : whole.height}px`;
    brush.hidden = width < SHORTEST_DRAG;
  }

  /** @param {HTMLElement} figure @param {PointerEvent} start @param {(text: string) => void} setZoom */
  function drag(figure, start, setZoom) {
    /** @param {PointerEvent} event */
    const move = (event) => showBrush(figure, start, event);
    /** @param {PointerEvent} end */
    const finish = (end) => {
      removeEventListener("pointermove", move);
      if (!brush.hidden) setZoom(spellZoom(figure, locate(figure, start), locate(figure, end)));
      brush.hidden = true;
    };
    addEventListener("pointermove", move);
    addEventListener("pointerup", finish, { once: true });
  }

  /** Moves among the `count` slots of an axis, and stays on those that the zoom shows. The first move of
   * all goes to the first of them. Returns the slot, and the middle of its visible part from 0 to 1.
   * @param {number | undefined} start @param {number} step @param {number} count @param {Range | null} [range] */
  function walk(start, step, count, range) {
    const [from, to] = range ? [range.from * count, (range.from + range.size) * count] : [0, count];
    const wanted = start === undefined ? 0 : start + step;
    const slot = Math.min(Math.max(wanted, Math.floor(from + SLIVER)), Math.ceil(to - SLIVER) - 1);
    return { slot, place: (Math.max(slot, from) + Math.min(slot + 1, to)) / 2 / count };
  }

  /** The arrow keys show the values of the part that is in view, and Escape undoes the zoom.
   * @param {HTMLElement} figure @param {() => Zoom | null} getZoom @param {() => void} unzoom */
  function addKeys(figure, getZoom, unzoom) {
    const canvas = part(figure, ".canvas");
    const isMap = figure.matches(".heatmap");
    /** @type {Point | null} */
    let slot = null;
    canvas.tabIndex = 0;
    canvas.addEventListener("blur", () => (tip.hidden = true));
    canvas.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (event.key === "Escape") {
        unzoom();
        tip.hidden = true;
      }
      if (!step || (step.y && !isMap) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const zoom = getZoom();
      const count = isMap ? Number(figure.dataset.side) : slotsOf(figure).length;
      const across = walk(slot?.x, step.x, count, zoom?.across);
      const down = walk(slot?.y, step.y, isMap ? count : 1, zoom?.down);
      slot = { x: across.slot, y: down.slot };
      hover(figure, screenMatrix(figure).transformPoint({ x: across.place, y: down.place }));
    });
  }

  for (const [figure, key] of address.keysOf("figure.chart, figure.heatmap")) {
    const canvas = part(figure, ".canvas");
    const setZoom = addZoom(figure, `${key}.zoom`);
    const getZoom = () => readZoom(figure, address.get(`${key}.zoom`));
    addKeys(figure, getZoom, () => setZoom(""));
    figure.addEventListener("pointermove", (event) => hover(figure, event));
    // A finger leaves as soon as it is lifted, and its tooltip must stay to be read.
    figure.addEventListener("pointerleave", (event) => (tip.hidden ||= event.pointerType !== "touch"));
    figure.addEventListener("click", (event) => hover(figure, event));
    figure.addEventListener("pointerdown", (event) => {
      const isOnPlot = event.target instanceof Node && (event.target === figure || canvas.contains(event.target));
      if (event.pointerType === "mouse" && !event.button && isOnPlot) drag(figure, event, setZoom);
    });
  }
  for (const type of ["hashchange", "pointerdown", "wheel"]) addEventListener(type, () => (tip.hidden = true));
  addEventListener("pointercancel", () => (tip.hidden = true));
})();
