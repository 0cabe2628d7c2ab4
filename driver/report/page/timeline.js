
// Every step as a bar over time. It is drawn on a canvas, as a large build has 100,000 steps.

const AXIS_HEIGHT = 22;
const STEP_COLOURS = 6; // page.css has --step-0 to --step-5.
const SHORTEST_VIEW = 0.01;

// Gives rows in which no two steps overlap. A step stays in the row of its job's last step if that
// is free, so that one compile reads from left to right.
function packIntoRows(steps) {
  const rows = [];
  const rowOfJob = new Map();
  for (const step of [...steps].sort((a, b) => a.start - b.start)) {
    const isFree = (row) => row !== undefined && row.at(-1).end <= step.start;
    let row = isFree(rowOfJob.get(step.job)) ? rowOfJob.get(step.job) : rows.find(isFree);
    if (!row) rows.push((row = []));
    row.push(step);
    rowOfJob.set(step.job, row);
  }
  return rows;
}

// The distance between marks on the axis: 1, 2 or 5 times a power of ten, or a round part of an hour.
function tickDistance(atLeast) {
  const power = 10 ** Math.floor(Math.log10(atLeast));
  const clock = atLeast > 10 ? [15, 30, 60, 120, 300, 600, 900, 1800, 3600] : [];
  return [...clock, power, 2 * power, 5 * power, 10 * power].find((each) => each >= atLeast);
}

// As a clock shows it, with as many decimals as marks that are `distance` apart need.
function formatTick(seconds, distance) {
  const decimals = Math.max(0, -Math.floor(Math.log10(distance) + 1e-9));
  const rounded = Number(seconds.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals);
  return rounded < 60 ? `${rest} s` : `${Math.floor(rounded / 60)}:${rest < 10 ? "0" : ""}${rest}`;
}

class Timeline {
  #canvas = byId("timeline");
  #colours = new Map(); // By step name.
  #rows;
  #rowHeight;
  #length;
  #view; // The times at the canvas's left and right edges.
  #drag = null; // The same for a drag that is under way, in pixels.
  #selected = null; // The jobs that are not dimmed, or null for all.

  constructor(steps, onPick) {
    this.#rows = packIntoRows(steps);
    this.#rowHeight = Math.max(Math.min(22, 480 / this.#rows.length), Math.min(2, 2000 / this.#rows.length));
    this.#canvas.style.height = `${AXIS_HEIGHT + Math.ceil(this.#rows.length * this.#rowHeight)}px`;
    this.#length = Math.max(addUp(steps).end, SHORTEST_VIEW);
    this.#chooseColours(steps);
    this.#listen(onPick);
    this.#show(0, this.#length);
  }

  select(jobs) {
    this.#selected = jobs && new Set(jobs);
    this.#draw();
  }

  #chooseColours(steps) {
    const longest = [...groupBy(steps.filter((step) => !step.reused), (step) => step.name)]
      .map(([name, some]) => ({ name, wall: addUp(some).wall }))
      .sort((a, b) => b.wall - a.wall);
    longest.slice(0, STEP_COLOURS).forEach(({ name }, i) => this.#colours.set(name, `--step-${i}`));
    const entries = [...this.#colours];
    if (longest.length > STEP_COLOURS) entries.push(["other steps", "--other"]);
    if (steps.some((step) => step.reused)) entries.push(["reused", "--reused"]);
    byId("legend").append(...entries.map((entry) => legendItem(...entry)));
  }

  #listen(onPick) {
    const canvas = this.#canvas;
    // Scales the view by `factor`, and moves its middle by `shift` times its width.
    const change = (factor, shift) => () => {
      const [from, to] = this.#view;
      const middle = (from + to) / 2 + shift * (to - from);
      this.#show(middle - (factor * (to - from)) / 2, middle + (factor * (to - from)) / 2);
    };
    byId("zoom-in").onclick = change(0.5, 0);
    byId("zoom-out").onclick = change(2, 0);
    byId("earlier").onclick = change(1, -0.5);
    byId("later").onclick = change(1, 0.5);
    byId("whole").onclick = () => this.#show(0, this.#length);

    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#drag = [event.offsetX, event.offsetX];
    };
    canvas.onpointermove = (event) => {
      this.#describe(this.#drag ? undefined : this.#stepAt(event), event);
      if (!this.#drag) return;
      this.#drag[1] = event.offsetX;
      this.#draw();
    };
    canvas.onpointerup = (event) => {
      if (!this.#drag) return;
      const [left, right] = this.#drag.sort((a, b) => a - b);
      this.#drag = null;
      if (right - left > 4) return this.#show(this.#timeAt(left), this.#timeAt(right));
      const step = this.#stepAt(event);
      if (step) onPick(step);
      else this.#draw();
    };
    canvas.onpointerleave = () => this.#describe();
    canvas.onpointercancel = () => {
      this.#drag = null;
      this.#draw();
    };
    new ResizeObserver(() => this.#draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw());
  }

  #show(from, to) {
    const span = Math.min(Math.max(to - from, SHORTEST_VIEW), this.#length);
    from = Math.min(Math.max(from, 0), this.#length - span);
    this.#view = [from, from + span];
    byId("zoom-in").disabled = span <= SHORTEST_VIEW;
    byId("zoom-out").disabled = byId("whole").disabled = span >= this.#length;
    byId("earlier").disabled = from <= 0;
    byId("later").disabled = from >= this.#length - span;
    this.#canvas.ariaLabel = `The steps from ${formatTime(from)} to ${formatTime(from + span)}`;
    this.#draw();
  }

  #timeAt(x) {
    const [from, to] = this.#view;
    return from + ((to - from) * x) / this.#canvas.clientWidth;
  }

  // A step that is narrower than a pixel can still be pointed at.
  #stepAt({ offsetX: x, offsetY: y }) {
    const row = this.#rows[Math.floor((y - AXIS_HEIGHT) / this.#rowHeight)] ?? [];
    const within = (pixels) => row.find((step) =>
      step.end >= this.#timeAt(x - pixels) && step.start <= this.#timeAt(x + pixels));
    return within(0) ?? within(2);
  }

  #describe(step, event) {
    const tooltip = byId("tooltip");
    tooltip.hidden = !step;
    if (!step) return;
    const cpu = `${step.reused ? "saved " : ""}${formatTime(step.cpu)} of CPU`;
    const why = step.remark || step.job.detail;
    tooltip.replaceChildren(
      element("b", {}, step.file),
      element("p", {}, `${step.title}: ${formatTime(step.end - step.start)}${step.cpu > 0 ? `, ${cpu}` : ""}`),
      element("p", { className: "quiet" }, step.reused ? "reused" : why));
    tooltip.style.left = "0"; // Its width is measured where the window's edge cannot squeeze it.
    const fit = (wanted, size, room) => `${Math.max(0, Math.min(wanted, room - size - 20))}px`;
    tooltip.style.left = fit(event.clientX + 14, tooltip.offsetWidth, innerWidth);
    tooltip.style.top = fit(event.clientY + 14, tooltip.offsetHeight, innerHeight);
  }

  #draw() {
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0) return;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const style = getComputedStyle(canvas);
    const known = {};
    const colour = (name) => (known[name] ??= style.getPropertyValue(name));
    const [from, to] = this.#view;
    const xOf = (time) => ((time - from) / (to - from)) * width;

    const distance = tickDistance(((to - from) * 90) / width);
    for (let tick = Math.ceil(from / distance); tick * distance <= to; ++tick) {
      const x = Math.round(xOf(tick * distance));
      pen.fillStyle = colour("--line");
      pen.fillRect(x, 0, 1, height);
      pen.fillStyle = colour("--quiet");
      const label = formatTick(tick * distance, distance);
      if (x + 4 + pen.measureText(label).width < width) pen.fillText(label, x + 4, 9);
    }
    this.#rows.forEach((row, index) => this.#drawRow(pen, row, index, { width, xOf, colour }));
    if (this.#drag) {
      pen.globalAlpha = 0.2;
      pen.fillStyle = colour("--text");
      pen.fillRect(this.#drag[0], 0, this.#drag[1] - this.#drag[0], height);
    }
  }

  #drawRow(pen, row, index, { width, xOf, colour }) {
    const top = AXIS_HEIGHT + index * this.#rowHeight;
    const thickness = this.#rowHeight - (this.#rowHeight > 4 ? 1.5 : 0);
    let painted = 0;
    for (const step of row) {
      const left = Math.max(0, Math.floor(xOf(step.start)));
      const end = Math.min(width, Math.floor(xOf(step.end)));
      const right = Math.max(left + 1, end);
      const isDimmed = this.#selected !== null && !this.#selected.has(step.job);
      const isSoughtOut = this.#selected !== null && !isDimmed;
      // Many steps may fall on one pixel. It goes to the one at its right edge, so that each kind
      // of step gets its fair share. A step that ends sooner only fills a pixel that is empty.
      if (end < 0 || left > width || (end === left && right <= painted && !isSoughtOut)) continue;
      painted = right;
      pen.globalAlpha = isDimmed ? 0.15 : 1;
      pen.fillStyle = colour(step.reused ? "--reused" : this.#colours.get(step.name) ?? "--other");
      pen.fillRect(left, top, right - left - (right - left > 3 ? 1 : 0), thickness);
      if (right - left < 30 || thickness < 13) continue;
      const name = step.file.slice(step.file.lastIndexOf("/") + 1);
      const label = [`${name}: ${step.title}`, name].find((text) => pen.measureText(text).width < right - left - 8);
      pen.fillStyle = "#0b0e13";
      if (label) pen.fillText(label, left + 4, top + thickness / 2 + 0.5);
    }
    pen.globalAlpha = 1;
  }
}
