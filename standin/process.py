"""A program running under the launcher."""

import asyncio
import contextlib
import io
import os
import re
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from standin.exchange import PATIENCE

T = TypeVar("T")
_ROOT = Path(__file__).resolve().parent.parent
# Nothing else is passed on: not a real token, a real database, or a proxy.
_INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "TMPDIR", "PYTHONDONTWRITEBYTECODE")


def count_events(log: str, opening: str) -> int:
    """The events whose message opens with this pattern. A traceback's paths and code can hold any words."""
    return len(re.findall(rf"^[\d-]+ [\d:]+ [A-Z]+ (?:{opening})", log, re.MULTILINE))


async def until(condition: Callable[[], T], patience: float = PATIENCE) -> T:
    async with asyncio.timeout(patience):
        while not (found := condition()):  # noqa: ASYNC110 (another process sets no events here)
            await asyncio.sleep(0.01)
    return found


class Process:
    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self._child, self._output, self.pid = child, io.BytesIO(), child.pid
        # Through a pipe, as under systemd: limits on the bot's files must not silence its log.
        self._copying = asyncio.create_task(self._copy())

    @classmethod
    async def start(
        cls,
        address: str,
        command: Sequence[str],
        folder: Path,
        settings: Mapping[str, str],
        under: Sequence[str],
    ) -> "Process":
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        child = await asyncio.create_subprocess_exec(
            *(*under, sys.executable, "-m", "standin.launch", address, *command),
            cwd=folder,
            env=environment | {"PYTHONPATH": str(_ROOT)} | dict(settings),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        return cls(child)

    async def _copy(self) -> None:
        assert self._child.stdout
        while chunk := await self._child.stdout.read(2**16):
            self._output.write(chunk)

    @property
    def log(self) -> str:
        """Standard output and standard error so far."""
        return self._output.getvalue().decode(errors="replace")

    def logged(self, opening: str) -> int:
        return count_events(self.log, opening)

    @property
    def exit_code(self) -> int | None:
        return self._child.returncode

    def resident_bytes(self) -> int:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    def send(self, number: signal.Signals) -> None:
        if self.exit_code is None:
            # Not Process.send_signal, which can reap the child behind asyncio's back.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def exited(self, patience: float = PATIENCE) -> int:
        async with asyncio.timeout(patience):
            await asyncio.shield(self._copying)
            return await self._child.wait()

    async def stop(self, number: signal.Signals = signal.SIGTERM) -> int:
        self.send(number)
        return await self.exited()

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)
