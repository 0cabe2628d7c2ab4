"""The `remote` suite: a second checkout that fetches its objects from nginx on loopback."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import report
from harness.context import Context, object_name
from harness.process import BenchmarkError, Command, free_port
from harness.workloads import Workload

WANTED_SPEEDUP = 10

COLD = "cold"
UPLOADING = "cold, uploading"
FIRST_HIT = "first hit"
LATER_HIT = "later hit"

NGINX_SETTINGS = """
daemon off; master_process off; pid pid; error_log errors;
events {}
http {
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
  uwsgi_temp_path tmp; scgi_temp_path tmp;
  server { listen ADDRESS; root data; dav_methods PUT; create_full_put_path on; }
  client_max_body_size 512m;
}
"""


def run(context: Context) -> None:
    report.paragraph("## A remote cache")
    nginx = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    if nginx is None:
        report.paragraph("Skipped: nginx was not found.")
        return
    report.paragraph(
        f"The {FIRST_HIT} starts with an empty local cache, so it also hashes the compilers. "
        f"The {LATER_HIT} follows the compile of another file."
    )
    seconds = {}
    with _serving(nginx, context.new_folder()) as url:
        for workload in context.workloads:
            report.progress(f"remote: {workload.name}")
            rounds = [
                _time_round(context, workload, f"{url}/{number}")
                for number in range(context.repeats)
            ]
            seconds[workload.name] = {
                case: statistics.median(times[case] for times in rounds) for case in rounds[0]
            }
    ratios = report.comparison(seconds, FIRST_HIT)
    report.speedup_target(ratios[COLD], WANTED_SPEEDUP, "a cold compile")


@contextmanager
def _serving(nginx: str, folder: Path) -> Iterator[str]:
    address = f"127.0.0.1:{free_port()}"
    (folder / "nginx.conf").write_text(NGINX_SETTINGS.replace("ADDRESS", address))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as server:
        try:
            while not (folder / "pid").exists():
                if server.poll() is not None:
                    raise BenchmarkError(f"nginx does not start: {(folder / 'errors').read_text()}")
                time.sleep(0.01)
            yield f"http://{address}"
        finally:
            server.terminate()


def _time_round(context: Context, workload: Workload, url: str) -> dict[str, float]:
    """Each case has a checkout and a local cache of its own."""
    seconds = {}
    objects = set()
    for case in (COLD, UPLOADING, FIRST_HIT, LATER_HIT):
        checkout = context.copy_of_workloads()
        env = {
            "GPUCC_CACHE": "0" if case == COLD else "1",
            "GPUCC_CACHE_DIR": str(context.new_folder()),
            "GPUCC_BASE_DIR": str(checkout),
            "GPUCC_REMOTE_CACHE": url,
            "no_proxy": "*",
        }
        if case == LATER_HIT:
            (checkout / "other.cu").write_text(f"// {workload.name}\n")
            context.command([context.gpucc, "-c", "other.cu"], checkout, **env).output()
        statistics_command = context.command([context.gpucc, "cache", "stats"], checkout, **env)
        hits_before = _remote_hits(statistics_command)
        seconds[case] = (
            context.command(context.gpucc_compile(workload), checkout, **env).time().wall
        )
        context.command([context.gpucc, "cache", "flush"], checkout, **env).output()
        if _remote_hits(statistics_command) - hits_before != (case in (FIRST_HIT, LATER_HIT)):
            raise BenchmarkError(f"{workload.name}: the statistics do not show a {case} compile")
        objects.add((checkout / object_name(workload)).read_bytes())
    if len(objects) != 1:
        raise BenchmarkError(f"the remote cache gave another object for {workload.name}")
    return seconds


def _remote_hits(statistics_command: Command) -> int:
    return int(statistics_command.output().partition("remote full hits")[2].split()[0])
