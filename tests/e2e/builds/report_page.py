"""What report-page.sh checks in the browser. It runs in that test's folder."""

import json
import os
import re
import subprocess
from pathlib import Path

from browser import Browser

FIRST_FILE = "#files tbody button"


def rows(browser, section):
    """The cells of a section's table, by the first cell's text."""
    cells = browser.each(
        f"{section} > div > table > tbody > tr", "[...e.cells].map((c) => c.textContent)"
    )
    return {row[0]: row[1:] for row in cells}


def totals(browser):
    return dict(zip(browser.texts("#totals dt"), browser.texts("#totals dd"), strict=True))


def keep_picture(browser, name):
    if folder := os.environ.get("SCREENSHOTS"):
        browser.screenshot(f"{folder}/{name}.png")


def open_page_of(browser, name, traces):
    Path(name).mkdir()
    for number, events in enumerate(traces):
        trace = {"traceEvents": events, "otherData": {"directory": "/project"}}
        Path(f"{name}/gpucc-{number:x}.json").write_text(json.dumps(trace))
    command = [os.environ["GPUCC"], "report", name, f"--html={name}.html"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    browser.open(f"{name}.html")


def event(source, step, target, start, length, reused=False, **more):
    """An event with only the members that gpucc has always written, and `more`."""
    start, length = round(start * 1e6), round(length * 1e6)
    cpu = {"cpu_us": 0, "saved_us": length} if reused else {"cpu_us": length, "saved_us": 0}
    args = {"source": source, "target": target, "reused": reused, **cpu, **more}
    place = {"ph": "X", "pid": 1, "tid": 0, "ts": 1_700_000_000_000_000 + start, "dur": length}
    return {"name": f"{step} {target}".strip(), "cat": step, "args": args, **place}


def check_real_build(browser):
    browser.open("real.html")
    assert totals(browser)["Commands"] == "7"
    assert totals(browser)["Full hits"] == "1 of 6"
    outcomes = ["Full hit: 1", "Some steps reused: 1", "Nothing reused: 4"]
    assert browser.texts("#outcomes li") == outcomes, browser.texts("#outcomes li")
    reasons = {cause: row[0] for cause, row in rows(browser, "#reasons").items()}
    assert reasons == {
        "a header changed": "2",
        "the source changed": "1",
        "the cache is off": "1",
        "nvcc ran whole": "1",
    }, reasons

    files = rows(browser, "#files")
    assert files["a.c"][0].endswith("common.h changed"), files
    assert files["whole.cu"][0].startswith("--keep: "), files
    assert (files["same.c"][0], files["app"][0]) == ("full hit", "link"), files
    # The counts of steps that ran and were reused are the text report's.
    text = Path("text").read_text()
    for section in ("#files", "#steps", "#targets"):
        for label, (*_, ran, reused, _) in rows(browser, section).items():
            assert re.search(rf" {ran} +{reused} +[\d.]+  {re.escape(label)}$", text, re.M), label
    assert "sm_80" in rows(browser, "#targets")
    keep_picture(browser, "real")

    browser.type("#filter", "K.CU")
    assert list(rows(browser, "#files")) == ["k.cu"]
    browser.click(FIRST_FILE)
    steps = rows(browser, "#files .details td")
    assert steps["ptxas sm_80"][0] == "reused", steps
    assert "changed" in steps["host compile"][0], steps
    keep_picture(browser, "one-file")


def check_names_stay_text(browser):
    browser.open("names.html")
    names = ["x</script><img src=x onerror=alert(1)>", "<!--<script>", "\"q' &amp; \\ @DATA@"]
    names += ["bad\ufffd\ufffd", "two\nlines", "__proto__"]
    files = rows(browser, "#files")
    assert set(files) == {f"{name}.c" for name in names}, files
    assert files[f"{names[0]}.c"][0] == f"it is new to the cache; {names[0]}.c changed", files
    browser.each("[aria-expanded]", "e.click()")
    assert browser.each("img, script", "e.tagName") == ["SCRIPT", "SCRIPT"]


def check_trace_without_reasons(browser):
    old = [event("k.cu", "cicc", "compute_80", 0, 6), event("k.cu", "ptxas", "sm_80", 6, 2, True)]
    open_page_of(browser, "old", [old, [event("b.cu", "cicc", "compute_90", 8, 2, worker="w1")]])
    assert rows(browser, "#reasons") == {"the trace does not say": ["2", "8.0 s", "100%"]}
    assert rows(browser, "#targets")["sm_80"] == ["6.0 s", "75%", "8.0 s", "1", "1", "2.0 s"]
    assert list(rows(browser, "#places")) == ["this machine", "worker w1"]
    assert totals(browser)["Elapsed"] == "10.0 s"

    # The three steps share one row, which is the lower half of the canvas.
    browser.hover(browser.point("#timeline", 0.3, 0.75))
    assert browser.texts("#tooltip > *")[:2] == ["k.cu", "cicc compute_80: 6.0 s, 6.0 s of CPU"]
    browser.drag(browser.point("#timeline", 0.7, 0.75), browser.point("#timeline", 0.99, 0.75))
    assert browser.each("#timeline", "e.ariaLabel") == ["The steps from 7.0 s to 9.9 s"]
    browser.click("#timeline", 0.5, 0.75)
    assert [row for row in rows(browser, "#files") if row.endswith(".cu")] == ["b.cu"]
    browser.click("#status button")
    browser.click("#whole")
    assert browser.each("#timeline", "e.ariaLabel") == ["The steps from 0 to 10.0 s"]

    pixel = "[...e.getContext('2d').getImageData(e.width / 2 - 9, e.height - 4, 1, 1).data]"
    looks = {}
    for scheme in ("dark", "light"):
        browser.prefer(scheme)
        page = browser.each("body", "getComputedStyle(e).backgroundColor")[0]
        looks[scheme] = int(re.findall(r"\d+", page)[0]), browser.each("#timeline", pixel)[0]
    assert looks["dark"][0] < 64 < 192 < looks["light"][0], looks
    assert looks["dark"][1] != looks["light"][1] and looks["dark"][1][3] == 255, looks


def check_large_build(browser):
    steps = [("preprocess", "host", 0.1), ("cudafe++", "", 0.8), ("host compile", "", 1.1)]
    for arch in (80, 90, 100):
        steps += [("preprocess", f"compute_{arch}", 0.1), ("cicc", f"compute_{arch}", 1.5)]
        steps += [("ptxas", f"sm_{arch}", 0.4)]
    clocks = [0.0] * 32
    traces = []
    for number in range(5000):
        core = clocks.index(min(clocks))
        miss = {"miss": "a header changed", "miss_detail": f"h{number % 5}.h changed"}
        traces.append([])
        for name, target, seconds in steps:
            length = seconds * (30 if number == 4321 else 1 + number % 7)
            source = f"src/part{number % 50}/file{number}.cu"
            traces[-1].append(event(source, name, target, clocks[core], length, **miss))
            clocks[core] += length
    open_page_of(browser, "large", traces)
    assert Path("large.html").stat().st_size < 5e6
    assert browser.evaluate("document.querySelectorAll('*').length") < 2000
    assert totals(browser)["Commands"] == "5,000"
    assert browser.texts(FIRST_FILE)[0] == "part21/file4321.cu"
    for scheme in ("dark", "light"):
        browser.prefer(scheme)
        keep_picture(browser, f"large-{scheme}")

    browser.click("#files .more")
    assert len(rows(browser, "#files")) == 110
    browser.click("#files th button")
    assert browser.texts(FIRST_FILE)[0] == "part0/file0.cu"
    browser.click("#reasons tbody button")
    browser.click("#reasons .details tbody button")
    assert browser.texts("#status")[0].startswith("Showing 1,000 of 5,000")
    browser.resize(400, 2000)
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
    keep_picture(browser, "narrow")


def check_empty_trace(browser):
    open_page_of(browser, "empty", [[]])
    assert browser.texts("#status") == ["The traces hold no steps."]


with Browser() as tab:
    check_real_build(tab)
    check_names_stay_text(tab)
    check_trace_without_reasons(tab)
    check_large_build(tab)
    check_empty_trace(tab)
    assert not tab.errors, tab.errors
    pages = [url.rpartition("/")[2] for url in tab.requests]
    assert pages == [f"{name}.html" for name in ("real", "names", "old", "large", "empty")], pages
