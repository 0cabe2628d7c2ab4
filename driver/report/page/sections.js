
// Fills the page's sections with the jobs that pass the filter.

const data = JSON.parse(byId("data").textContent);
const allJobs = readBuild(data);
const allSteps = allJobs.flatMap((job) => job.steps);
const timeline = new Timeline(allSteps, (step) => showFile(step.file));

function showTotals(jobs, total, compiles) {
  const elapsed = Math.max(0, total.end - total.start);
  const hits = compiles.filter((job) => job.outcome === "hit").length;
  const figures = {
    "Elapsed": formatTime(elapsed),
    "CPU time": formatTime(total.cpu),
    "CPU time saved": formatTime(total.saved),
    "Full hits": `${formatCount(hits)} of ${formatCount(compiles.length)}`,
    "Mean busy cores": elapsed > 0 ? (total.cpu / elapsed).toFixed(1) : "0",
    "Commands": formatCount(new Set(jobs.map((job) => job.command)).size),
  };
  byId("totals").replaceChildren(...Object.entries(figures).map(([label, figure]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, figure))));
}

function showOutcomes(compiles) {
  const groups = groupBy(compiles, (job) => job.outcome);
  const parts = Object.entries(OUTCOMES).filter(([key]) => groups.has(key))
    .map(([key, outcome]) => ({ ...outcome, count: groups.get(key).length }));
  byId("outcomes").replaceChildren(
    element("div", { className: "stack" }, ...parts.map(({ count, colour }) =>
      element("i", { style: `flex: ${count} 0 2px; background: var(${colour})` }))),
    element("ul", { className: "legend" }, ...parts.map(({ label, count, colour }) =>
      legendItem(`${label}: ${formatCount(count)}`, colour))));
}

// A reason opens to its details, such as the headers that changed. Each of those sets the filter.
function showReasons(compiles, allCpu) {
  const rowsBy = (jobs, key) => [...groupBy(jobs, (job) => job[key] || job.cause)].map(([label, some]) =>
    ({ label, jobs: some, count: some.length, ...addUp(some.flatMap((job) => job.steps)) }));
  const figures = [countColumn("Compiles", "count"), timeColumn("CPU", "cpu"), shareColumn(allCpu)];
  const detail = {
    ...textColumn("In detail", "label"),
    show: (label) => element("button", { onclick: () => setFilter(label) }, label),
  };
  const options = { sortedBy: "CPU", limit: data.top };
  const details = (row) => table([detail, ...figures], rowsBy(row.jobs, "detail"), options);
  const rows = rowsBy(compiles.filter((job) => job.outcome !== "hit"), "cause");
  const columns = [textColumn("No full hit, because", "label"), ...figures];
  byId("reasons").replaceChildren(rows.length > 0 ? table(columns, rows, { ...options, details }) : "");
}

function describeJobs(jobs) {
  return [...groupBy(jobs, (job) => job.detail || job.cause || OUTCOMES[job.outcome].label.toLowerCase())]
    .map(([text, same]) => (same.length > 1 ? `${text} (${same.length} times)` : text)).join("; ");
}

function stepsOfFile({ steps }) {
  const columns = [
    textColumn("Step", "title"),
    { title: "Cache", isText: true, value: (step) => (step.reused ? "reused" : step.remark) },
    { ...timeColumn("Start", "start"), ascends: true },
    { title: "Wall", value: (step) => step.end - step.start, show: formatTime },
    { title: "CPU", value: (step) => (step.reused ? 0 : step.cpu), show: formatTime },
    { title: "Saved", value: (step) => (step.reused ? step.cpu : 0), show: formatTime },
  ];
  return table(columns, steps, { sortedBy: "Start", limit: 100 });
}

function showCosts(steps, allCpu) {
  // Rows that took no CPU time stay in this order, with the largest saving first.
  const rowsBy = (key) => [...groupBy(steps, (step) => step[key])]
    .map(([label, some]) => ({ label, steps: some, ...addUp(some) }))
    .sort((a, b) => b.saved - a.saved);
  const figures = [timeColumn("CPU", "cpu"), shareColumn(allCpu), timeColumn("Wall", "wall"),
    countColumn("Ran", "ran"), countColumn("Reused", "reused"), timeColumn("Saved", "saved")];
  const show = (id, labels, rows, options) =>
    byId(id).replaceChildren(table([...labels, ...figures], rows, { sortedBy: "CPU", ...options }));

  const files = rowsBy("file");
  for (const row of files) row.outcome = describeJobs(new Set(row.steps.map((step) => step.job)));
  show("files", [textColumn("File", "label"), textColumn("Cache", "outcome")], files,
    { limit: data.top, details: stepsOfFile });
  show("steps", [textColumn("Step", "label")], rowsBy("name"), { limit: data.top });
  show("targets", [textColumn("Target", "label")], rowsBy("targetLabel"), { limit: 100 });
  show("places", [textColumn("Place", "label")], rowsBy("place"), { limit: data.top });
}

function showJobs(jobs) {
  const steps = jobs.flatMap((job) => job.steps);
  const total = addUp(steps);
  const compiles = jobs.filter((job) => job.outcome !== "link");
  const isFiltered = jobs.length < allJobs.length;
  const counts = `${formatCount(jobs.length)} of ${formatCount(allJobs.length)}`;
  byId("status").replaceChildren(...(isFiltered
    ? [`Showing ${counts} compiles and links. `, element("button", { onclick: () => setFilter("") }, "Show all")]
    : [allJobs.length === 0 ? "The traces hold no steps." : ""]));
  showTotals(jobs, total, compiles);
  showOutcomes(compiles);
  showReasons(compiles, total.cpu);
  showCosts(steps, total.cpu);
  timeline.select(isFiltered ? jobs : null);
}

function showMatches(text) {
  const wanted = text.toLowerCase();
  showJobs(allJobs.filter((job) =>
    [job.file, job.cause, job.detail].some((field) => field.toLowerCase().includes(wanted))));
}

function setFilter(text) {
  byId("filter").value = text;
  showMatches(text);
}

function showFile(file) {
  byId("filter").value = file;
  showJobs(allJobs.filter((job) => job.file === file));
  byId("files").querySelector("[aria-expanded]")?.click();
}

const started = allSteps.length > 0 ? new Date(data.start / 1000).toLocaleString() : "";
byId("subtitle").textContent = [data.folder, started].filter(Boolean).join(" · ");
byId("cluster").hidden = allSteps.every((step) => step.place === "this machine");
byId("filter").oninput = (event) => showMatches(event.target.value);
showJobs(allJobs);
