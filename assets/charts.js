// Tooltips and zoom for charts and heat maps. Dragging zooms in; the geometry is only stretched.
(() => {
  "use strict";

  /** @typedef {{ x: number, y: number }} Point */
  /** @typedef {{ title: string, lines: [Node[], string][] }} Tip */

  const SHORTEST_DRAG = 8; // pixels

  /** @param {string} name */
  function overlay(name) {
    const element = document.body.appendChild(document.createElement("div"));
    element.className = name;
    element.hidden = true;
    return element;
  }
  const tip = overlay("tip");
  const brush = overlay("brush");

  /** @param {Element} figure @param {string} name */
  const part = (figure, name) => /** @type {SVGSVGElement} */ (figure.querySelector(name));

  /** Where a point of the screen lies on the marks, from 0 to 1 each way.
   * @param {Element} figure @param {Point} point @returns {Point} */
  function locate(figure, point) {
    const marks = part(figure, ".marks");
    const box = marks.viewBox.baseVal;
    const frame = /** @type {SVGGraphicsElement} */ (marks.firstElementChild ?? marks);
    const inside = new DOMPoint(point.x, point.y).matrixTransform(frame.getScreenCTM()?.inverse());
    return { x: (inside.x - box.x) / box.width, y: (inside.y - box.y) / box.height };
  }

  /** @param {HTMLElement} figure @param {Point} at @returns {Tip} */
  function chartTip(figure, at) {
    const slots = (figure.dataset.tips ?? "").split("\n");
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

  /** Stretches the plot so that the part between two shares fills its window.
   * @param {Element} plot @param {[string, string]} names @param {number} a @param {number} b */
  function stretch(plot, [start, length], a, b) {
    const [from, to] = [Math.max(Math.min(a, b), 0), Math.min(Math.max(a, b), 1)];
    const scale = 100 / Math.max(to - from, 0.01);
    plot.setAttribute(start, `${-from * scale}%`);
    plot.setAttribute(length, `${scale}%`);
  }

  /** @param {HTMLElement} figure @param {Point} from @param {Point} to */
  function zoom(figure, from, to) {
    const plot = part(figure, ".plot");
    stretch(plot, ["x", "width"], from.x, to.x);
    if (figure.matches(".heatmap"))
      stretch(plot, ["y", "height"], from.y, from.y + Math.sign(to.y - from.y || 1) * Math.abs(to.x - from.x));
    if (figure.matches(".zoomed")) return;
    figure.classList.add("zoomed");
    const button = figure.appendChild(document.createElement("button"));
    button.className = "unzoom";
    button.textContent = "Reset zoom";
    button.addEventListener("click", () => {
      for (const name of ["x", "y", "width", "height"]) plot.removeAttribute(name);
      figure.classList.remove("zoomed");
      button.remove();
    });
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

  /** @param {HTMLElement} figure @param {PointerEvent} start */
  function drag(figure, start) {
    /** @param {PointerEvent} event */
    const move = (event) => showBrush(figure, start, event);
    /** @param {PointerEvent} end */
    const finish = (end) => {
      removeEventListener("pointermove", move);
      if (!brush.hidden) zoom(figure, locate(figure, start), locate(figure, end));
      brush.hidden = true;
    };
    addEventListener("pointermove", move);
    addEventListener("pointerup", finish, { once: true });
  }

  for (const element of document.querySelectorAll("figure.chart, figure.heatmap")) {
    const figure = /** @type {HTMLElement} */ (element);
    const canvas = part(figure, ".canvas");
    figure.addEventListener("pointermove", (event) => hover(figure, event));
    figure.addEventListener("pointerleave", () => (tip.hidden = true));
    figure.addEventListener("pointerdown", (event) => {
      const isOnPlot = event.target instanceof Node && (event.target === figure || canvas.contains(event.target));
      if (event.pointerType === "mouse" && !event.button && isOnPlot) drag(figure, event);
    });
  }
  addEventListener("hashchange", () => (tip.hidden = true));
})();
