// Zoom, search and keyboard for flame graphs. All that they need is in the frames' geometry.
(() => {
  "use strict";

  /** @typedef {{ element: Element, name: string, detail: string, row: number, start: number, end: number }} Frame */
  /** @typedef {{ key: string, figure: Element, canvas: SVGSVGElement, frames: Frame[], focus: Frame, current: Frame,
   *   search: HTMLInputElement, reset: HTMLButtonElement, matched: HTMLElement, status: HTMLElement }} Graph
   * `key` names the graph in the address, which holds its search and its zoom. */

  // As in render/blocks/flame.c.
  const ROW_HEIGHT = 18;
  const LABELS_ACROSS = 190;
  const CLIPPED_LABEL = 24;
  const NARROWEST_LABEL = 2; // percent

  /** @param {Element} element @returns {Frame} */
  function frameOf(element) {
    const [start, y, width] = ["x", "y", "width"].map((name) => parseFloat(element.getAttribute(name) ?? ""));
    const title = element.querySelector("title")?.textContent ?? "";
    const cut = title.lastIndexOf("\n");
    return {
      element,
      name: title.slice(0, cut),
      detail: title.slice(cut + 1),
      row: y / ROW_HEIGHT,
      start,
      end: start + width,
    };
  }

  /** Edges are rounded, so it is the middle that counts. @param {Frame} outer @param {Frame} inner */
  function holds(outer, inner) {
    const middle = (inner.start + inner.end) / 2;
    return inner.row >= outer.row && middle > outer.start && middle < outer.end;
  }

  /** The end of a long name says most. @param {string} name @param {number} room in characters */
  function shorten(name, room) {
    const limit = Math.max(room, CLIPPED_LABEL);
    const bare = name.length > limit ? name.replace(/(\w)\(.+\)( const)?$/, "$1(\u2026)") : name;
    return bare.length > limit ? `${bare.slice(0, limit / 3)}\u2026${bare.slice((-2 * limit) / 3 + 1)}` : bare;
  }

  /** @param {Frame} frame @param {number} start @param {number} width */
  function place({ element, name }, start, width) {
    element.setAttribute("x", `${start}%`);
    element.setAttribute("width", `${width}%`);
    let label = element.querySelector("text");
    if (!label && width >= NARROWEST_LABEL) {
      label = element.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "text"));
      for (const [key, value] of Object.entries({ x: "5", y: "13", fill: "currentColor" }))
        label.setAttribute(key, value);
    }
    if (label) label.textContent = width < NARROWEST_LABEL ? "" : shorten(name, (width / 100) * LABELS_ACROSS);
  }

  /** @param {Graph} graph */
  function updateReset(graph) {
    graph.reset.disabled = graph.focus === graph.frames[0] && !graph.search.value;
  }

  /** @param {Graph} graph @param {Frame} focus */
  function showZoom(graph, focus) {
    const scale = 100 / (focus.end - focus.start);
    let rows = 0;
    for (const frame of graph.frames) {
      const isAbove = frame !== focus && holds(frame, focus);
      const isShown = isAbove || holds(focus, frame);
      frame.element.classList.toggle("above", isAbove);
      frame.element.classList.toggle("away", !isShown);
      if (isAbove) place(frame, 0, 100);
      else if (isShown) place(frame, (frame.start - focus.start) * scale, (frame.end - frame.start) * scale);
      if (isShown) rows = Math.max(rows, frame.row + 1);
    }
    graph.canvas.setAttribute("height", String(rows * ROW_HEIGHT));
    graph.focus = focus;
    search(graph);
    point(graph, focus);
  }

  /** A frame's name in the address. Frames of one function are numbered from the second on.
   * @param {Graph} graph @param {Frame} frame */
  function nameOf({ frames }, frame) {
    const number = frames.filter(({ name }) => name === frame.name).indexOf(frame) + 1;
    return number > 1 ? `${frame.name}~${number}` : frame.name;
  }

  /** @param {Graph} graph @param {Frame} focus */
  function zoom(graph, focus) {
    address.set(`${graph.key}.zoom`, focus.row ? nameOf(graph, focus) : "");
    showZoom(graph, focus);
    select(graph, focus);
  }

  /** Shows the search and the zoom that the address holds, without scrolling. @param {Graph} graph */
  function restore(graph) {
    const [text, name] = ["search", "zoom"].map((part) => address.get(`${graph.key}.${part}`));
    if (graph.search.value !== text) {
      graph.search.value = text;
      search(graph);
    }
    const named = graph.frames.find((frame) => name.startsWith(frame.name) && name === nameOf(graph, frame));
    const focus = named ?? graph.frames[0];
    if (focus !== graph.focus) showZoom(graph, focus);
  }

  /** The percentage of the zoomed frame that is matched. A match under another match counts once.
   * @param {Frame} focus @param {Frame[]} matches in the order of their rows */
  function shareOf(focus, matches) {
    /** @type {Frame[]} */
    const outermost = [];
    for (const match of matches) if (!outermost.some((outer) => holds(outer, match))) outermost.push(match);
    const width = outermost.reduce((sum, frame) => sum + frame.end - frame.start, 0);
    return Math.min((100 * width) / (focus.end - focus.start), 100);
  }

  /** @param {Graph} graph */
  function search(graph) {
    const wanted = graph.search.value.toLowerCase();
    const matches = graph.frames.filter(
      ({ element, row, name }) => wanted && row && !element.matches(".away") && name.toLowerCase().includes(wanted),
    );
    for (const frame of graph.frames) frame.element.classList.remove("match");
    for (const frame of matches) frame.element.classList.add("match");
    graph.figure.classList.toggle("searching", Boolean(wanted));
    const [bound, none] = graph.figure.matches("[data-cut]")
      ? ["at least ", "No match among these frames"]
      : ["", "No match"];
    const found = matches.length ? `Matched: ${bound}${shareOf(graph.focus, matches).toFixed(1)}\u00a0%` : none;
    const scope = graph.focus.row ? ` within ${shorten(graph.focus.name, 0)}` : "";
    graph.matched.textContent = wanted ? found + scope : "";
    updateReset(graph);
  }

  /** @param {Graph} graph */
  function reset(graph) {
    graph.search.value = "";
    address.set(`${graph.key}.search`, "");
    zoom(graph, graph.frames[0]);
  }

  /** @param {Graph} graph @param {Frame} frame */
  function point(graph, frame) {
    graph.current.element.classList.remove("current");
    graph.current = frame;
    frame.element.classList.add("current");
    graph.status.textContent = `${frame.name}: ${frame.detail}`;
  }

  /** Points at a frame, and scrolls it into view below the controls. @param {Graph} graph @param {Frame} frame */
  function select(graph, frame) {
    point(graph, frame);
    const top = graph.canvas.getBoundingClientRect().top + frame.row * ROW_HEIGHT;
    const barHeight = graph.search.parentElement?.offsetHeight ?? 0;
    scrollBy(0, Math.min(top - barHeight, 0) + Math.max(top + 2 * ROW_HEIGHT - innerHeight, 0));
  }

  /** The frame that an arrow key leads to. @param {Graph} graph @param {string} key */
  function neighbour({ frames, current }, key) {
    /** @param {number} step */
    const row = (step) => frames.filter((frame) => frame.row === current.row + step && !frame.element.matches(".away"));
    if (key === "ArrowUp") return row(-1).find((frame) => holds(frame, current));
    if (key === "ArrowDown") return row(1).find((frame) => holds(current, frame));
    return row(0)[row(0).indexOf(current) + (key === "ArrowLeft" ? -1 : 1)];
  }

  /** @param {Graph} graph @param {KeyboardEvent} event */
  function press(graph, event) {
    if (event.key === "Enter") zoom(graph, graph.current);
    else if (event.key === "Escape") reset(graph);
    else if (event.key.startsWith("Arrow")) select(graph, neighbour(graph, event.key) ?? graph.current);
    else return;
    event.preventDefault();
  }

  /** @param {Element} figure @param {string} key @returns {Graph} */
  function addControls(figure, key) {
    const canvas = /** @type {SVGSVGElement} */ (figure.querySelector(".frames"));
    const frames = [...canvas.querySelectorAll("svg")].map(frameOf).sort((a, b) => a.row - b.row || a.start - b.start);
    const bar = Object.assign(document.createElement("div"), { className: "flame-bar" });
    const controls = {
      search: Object.assign(document.createElement("input"), {
        type: "search",
        placeholder: "Search functions",
        autocomplete: "off",
      }),
      reset: Object.assign(document.createElement("button"), { textContent: "Reset", disabled: true }),
      matched: document.createElement("output"),
      status: Object.assign(document.createElement("span"), {
        textContent: "Click a frame to zoom, or use the arrow keys and Enter.",
      }),
    };
    controls.search.setAttribute("aria-label", "Search functions");
    controls.status.setAttribute("aria-live", "polite");
    bar.append(...Object.values(controls));
    canvas.before(bar);
    canvas.tabIndex = 0;
    return { key, figure, canvas, frames, focus: frames[0], current: frames[0], ...controls };
  }

  for (const [index, figure] of [...document.querySelectorAll("figure.flame")].entries()) {
    const graph = addControls(figure, index ? `flame.${index + 1}` : "flame");
    /** @param {(graph: Graph, frame: Frame) => void} action @returns {(event: Event) => void} */
    const onFrame = (action) => ({ target }) => {
      const frame = graph.frames.find(({ element }) => target instanceof Node && element.contains(target));
      if (frame) action(graph, frame);
    };
    graph.canvas.addEventListener("click", onFrame(zoom));
    graph.canvas.addEventListener("pointermove", onFrame(point));
    graph.canvas.addEventListener("keydown", (event) => press(graph, event));
    graph.search.addEventListener("input", () => {
      address.set(`${graph.key}.search`, graph.search.value);
      search(graph);
    });
    address.watch(() => restore(graph));
    graph.reset.addEventListener("click", () => reset(graph));
  }
})();
