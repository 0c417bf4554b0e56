"""What the figures were measured on. Linux only, as is weighing a process."""

import os
import platform
import re
import sqlite3
import subprocess
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median

from benchmarks.report import duration


def _sync_seconds(folder: Path) -> float:
    """Overwriting one page and syncing it: the least that a commit can cost."""
    times = []
    with tempfile.TemporaryFile(dir=folder) as file:
        for _ in range(200):
            time.sleep(0.002)
            began = time.perf_counter()
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)


def describe(folder: Path) -> str:
    model = re.search(r"(?m)^model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    file_system = subprocess.check_output(["df", "--output=fstype", folder], text=True).split()[-1]
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{memory / 2**30:.1f} GiB, {file_system} with a {duration(_sync_seconds(folder))} sync, "
        f"load {os.getloadavg()[0]:.1f} at the start. {platform.freedesktop_os_release()['PRETTY_NAME']}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"discord.py {version('discord.py')}."
    )
