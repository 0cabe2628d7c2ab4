"""usage: flatten_report.py REPORT EXIT_STATUS

Checks what must hold for every report of `gpucc doctor --json`, and prints one finding a line.
"""

import json
import sys
from pathlib import Path


def main() -> None:
    report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    healthy = all(finding["status"] != "problem" for finding in report["findings"])
    assert report["ok"] is healthy
    assert sys.argv[2] == ("0" if healthy else "1")
    for finding in report["findings"]:
        assert finding["status"] in ("ok", "absent") or finding["hint"], finding
        keys = ("status", "text", "version", "path", "origin", "note", "hint")
        text = " ".join(finding[key] for key in keys if key in finding).replace("\n", " ")
        print(f"{finding['section']}/{finding['name']} {text}")


main()
