
// The page's building blocks. Text from a trace only ever becomes a text node, never markup.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const formatCount = (count) => count.toLocaleString("en");

function formatTime(seconds) {
  if (seconds < 0.0005) return "0";
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 119.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

// `colour` names a variable of page.css.
function legendItem(label, colour) {
  return element("li", {}, element("i", { style: `background: var(${colour})` }), label);
}

// A column sorts by `value(row)`. A cell holds `show(value, row)`, or else the value.
const textColumn = (title, key) => ({ title, value: (row) => row[key], isText: true });
const countColumn = (title, key) => ({ title, value: (row) => row[key], show: formatCount });
const timeColumn = (title, key) => ({ title, value: (row) => row[key], show: formatTime });

function shareColumn(allCpu) {
  const show = (share) => element("span", {}, `${share.toFixed(share > 0 && share < 9.95 ? 1 : 0)}%`,
    element("span", { className: "share" }, element("i", { style: `width: ${share}%` })));
  return { title: "Share", value: (row) => (allCpu > 0 ? (100 * row.cpu) / allCpu : 0), show };
}

const cellClass = (column) => (column.isText ? "text" : "number");

// If `details` is given, the first cell is a button that opens `details(row)` below the row.
function tableRow(columns, row, details) {
  const cells = columns.map((column) => {
    const value = column.value(row);
    return element("td", { className: cellClass(column) }, column.show?.(value, row) ?? value);
  });
  const line = element("tr", {}, ...cells);
  if (!details) return line;
  const button = element("button", { ariaExpanded: "false" }, ...cells[0].childNodes);
  button.onclick = () => {
    const opens = button.ariaExpanded === "false";
    button.ariaExpanded = String(opens);
    if (!opens) return line.nextSibling.remove();
    line.after(element("tr", { className: "details" },
      element("td", { colSpan: columns.length }, details(row))));
  };
  cells[0].append(button);
  return line;
}

// A table that a click on a heading sorts. At first it is sorted by the column titled `sortedBy`,
// and shows `limit` rows: a browser would take seconds to lay out all those of a large build.
function table(columns, rows, { sortedBy, limit = Infinity, details }) {
  const ROWS_PER_CLICK = 100;
  const body = element("tbody");
  const more = element("button", { className: "more" });
  const headings = columns.map((column) => element("th", { className: cellClass(column) },
    element("button", { onclick: () => sort(column) }, column.title)));
  let sorted;
  let shown;

  function showUpTo(count) {
    for (const row of sorted.slice(shown, count)) body.append(tableRow(columns, row, details));
    shown = Math.min(count, sorted.length);
    const left = sorted.length - shown;
    more.hidden = left === 0;
    more.textContent = left > ROWS_PER_CLICK
      ? `Show ${ROWS_PER_CLICK} more of ${formatCount(left)}` : `Show ${left} more`;
  }

  function sort(column) {
    const heading = headings[columns.indexOf(column)];
    const ascends = heading.ariaSort ? heading.ariaSort === "descending" : column.ascends ?? column.isText;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = ascends ? "ascending" : "descending";
    sorted = [...rows].sort((a, b) => {
      const [x, y] = [column.value(a), column.value(b)];
      return ((x > y) - (x < y)) * (ascends ? 1 : -1);
    });
    shown = 0;
    body.replaceChildren();
    showUpTo(limit);
  }

  more.onclick = () => showUpTo((limit = shown + ROWS_PER_CLICK));
  sort(columns.find((column) => column.title === sortedBy));
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("div", {}, element("table", {}, head, body), more);
}
