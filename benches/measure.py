"""Runs commands, checks their answers, and measures time and peak memory."""

import shlex
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Word = str | Path


class BenchmarkError(Exception):
    """A figure cannot be given, as when a command gave the wrong answer."""


@dataclass(frozen=True)
class Answer:
    """An exit code, and text that the output holds: exactly `times` times, or else at least once."""

    status: int
    text: str
    times: int | None = None

    def check(self, status: int, output: bytes) -> str | None:
        """Says what is wrong, if anything is."""
        found = output.count(self.text.encode())
        if status != self.status:
            return f"exit {status}, not {self.status}"
        if found == 0 if self.times is None else found != self.times:
            return f"{self.text!r} is in the output {found} times"
        return None


@dataclass(frozen=True)
class Command:
    words: Sequence[Word]
    answer: Answer
    folder: Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def run(command: Command, wrapper: Sequence[Word] = ()) -> float:
    """The wall time of the whole process, from its start until its output has been read."""
    words = [str(word) for word in [*wrapper, *command.words]]
    start = time.perf_counter()
    done = subprocess.run(words, cwd=command.folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if fault := command.answer.check(done.returncode, done.stdout + done.stderr):
        ending = (done.stdout[-500:] + done.stderr[-500:]).decode(errors="replace")
        raise BenchmarkError(f"{shlex.join(words)}: {fault}\n{ending}")
    return seconds


def once(command: Command) -> Cost:
    # A child of Python starts with Python's peak as its own, so a small parent has to ask.
    report = command.folder / "peak-memory.txt"
    seconds = run(command, ["time", "--quiet", "--format=%M", f"--output={report}"])
    kibibytes = int(report.read_text())
    report.unlink()
    return Cost(seconds, kibibytes * 1024)


def side_by_side(commands: Sequence[Command], runs: int) -> list[Cost]:
    """Medians, after a first run that gives the memory. The commands take turns, so that noise hits them alike."""
    peaks = [once(command).peak_bytes for command in commands]
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    return [Cost(statistics.median(times), peak) for times, peak in zip(zip(*rounds, strict=True), peaks, strict=True)]


def median(command: Command, runs: int) -> Cost:
    return side_by_side([command], runs)[0]
