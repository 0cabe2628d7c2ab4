// Turns the page's data into steps and compiles, and adds them up. Times are in seconds.
"use strict";

const FULL_HIT = "full hit";
const OUTCOMES = {
  hit: { label: "Full hit", colour: "--reused" },
  partly: { label: "Some steps reused", colour: "--partly" },
  compiled: { label: "Nothing reused", colour: "--other" },
  link: { label: "Link" },
};

// Gives a Map from each key to the items that have it.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function addUp(steps) {
  const total = { cpu: 0, wall: 0, saved: 0, ran: 0, reused: 0, start: Infinity, end: 0 };
  for (const step of steps) {
    total[step.reused ? "saved" : "cpu"] += step.cpu;
    total[step.reused ? "reused" : "ran"] += 1;
    total.wall += step.end - step.start;
    total.start = Math.min(total.start, step.start);
    total.end = Math.max(total.end, step.end);
  }
  return total;
}

// The order of the numbers is that of PageData() in html_page.cc.
function readStep([start, length, cpu, reused, ...numbers], texts) {
  const [file, name, target, targetLabel, place, remark, cause, detail, fallback] =
    numbers.map((number) => texts[number]);
  return {
    start: start / 1e6, end: (start + length) / 1e6, cpu: cpu / 1e6, reused: reused === 1,
    title: target ? `${name} ${target}` : name,
    file, name, targetLabel, place, remark, cause, detail, fallback,
  };
}

function outcomeOf(steps) {
  if (steps.some((step) => step.name === FULL_HIT)) return "hit";
  if (steps.some((step) => /\b(nv)?link\b/.test(step.name))) return "link";
  return steps.some((step) => step.reused) ? "partly" : "compiled";
}

// Many compiles share a cause, such as "a header changed". The detail names the header.
function whyNoFullHit(steps) {
  const whole = steps.find((step) => step.fallback);
  if (whole) return { cause: "nvcc ran whole", detail: whole.fallback };
  const { cause, detail } = steps[0];
  return { cause: cause || detail || "the trace does not say", detail: detail || cause };
}

// A job is what one command did for one file: a compile or a link.
function makeJob(steps, command) {
  const outcome = outcomeOf(steps);
  const isMiss = outcome === "partly" || outcome === "compiled";
  const why = isMiss ? whyNoFullHit(steps) : { cause: "", detail: "" };
  const job = { file: steps[0].file, command, steps, outcome, ...why, ...addUp(steps) };
  for (const step of steps) step.job = job;
  return job;
}

// Gives the build's jobs, in the order in which they started.
function readBuild({ commands, texts }) {
  return commands.flatMap((rows, command) => {
    const files = groupBy(rows.map((row) => readStep(row, texts)), (step) => step.file);
    return [...files.values()].map((steps) => makeJob(steps, command));
  }).sort((a, b) => a.start - b.start);
}
