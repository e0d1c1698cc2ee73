"""The benchmark's rows as Markdown."""

import statistics
from dataclasses import dataclass

from common import Row, table

BY_LAB = ["first start", "cached start", "reset", "check, first", "check, failing", "check, passing", "stop", "resume"]


def spread(values: list[float]) -> str:
    """The median, and the range if there are several."""
    digits = 2 if max(values, default=0) < 10 else 0
    extremes = f" ({min(values):.{digits}f}-{max(values):.{digits}f})" if len(values) > 1 else ""
    return f"{statistics.median(values):.{digits}f}{extremes}" if values else "not run"


@dataclass
class Tables:
    rows: list[Row]

    def pick(self, what: str, lab: str = "", of: str = "wall") -> list[float]:
        return [row[of] for row in self.rows if row["what"] == what and lab in ("", row["lab"])]

    @property
    def labs(self) -> list[str]:
        return sorted({row["lab"] for row in self.rows if row["what"] == "reset"})

    def by_lab(self) -> None:
        lines = []
        for lab in self.labs:
            saved, idle = self.pick("stop", lab, "saved")[0] / 10**6, self.pick("idle", lab, "percent")[0]
            own = str(self.pick("idle", lab, "own")[0])
            lines.append([lab, *(spread(self.pick(each, lab)) for each in BY_LAB), f"{saved:.0f}", f"{idle:.0f}%", own])
        table(["Lab", *BY_LAB, "stopped, MB", "idle", "own memory, MiB"], lines)

    def by_command(self) -> None:
        lines = []
        for what in dict.fromkeys(row["what"] for row in self.rows if "cpu" in row):
            peaks = (f"{max(self.pick(what, of=of)) / 1024:.0f}" for of in ("memory", "vm"))
            lines.append([what, spread(self.pick(what)), spread(self.pick(what, of="cpu")), *peaks])
        table(["Command", "Seconds", "CPU seconds", "Its peak, MiB", "The VM's"], lines)

    def against_kind(self) -> None:
        """Without a lab's own run on kind, the creation alone is its baseline, and the ratios are lower bounds."""
        if not (creations := self.pick("kind create")):
            return
        print(f"kind create cluster: {spread(creations)} s\n")
        lines, graded = [], {}
        for lab in self.labs:
            ready, work = statistics.median(creations) + sum(self.pick("kind set-up", lab)), self.pick("kind work", lab)
            graded[lab] = ready + sum(work)
            pairs = {"reset": ready, "cached start": ready, "first start": ready, "grade --replay": graded[lab]}
            ours = {what: self.pick(what, lab) for what in pairs}
            ratios = (f"{pairs[what] / statistics.median(ours[what]):.1f}" if ours[what] else "" for what in pairs)
            lines.append([lab, *(f"{'' if work else 'over '}{each:.0f}" for each in (ready, graded[lab])), *ratios])
        table(["Lab", "kind: ready, s", "kind: graded, s", "reset", "cached start", "first start", "replay"], lines)
        self._classes(graded)

    def _classes(self, on_kind: dict[str, float]) -> None:
        lines = []
        for row in (row for row in self.rows if "jobs" in row):
            jobs, theirs = sum(row["jobs"].values()), sum(on_kind[lab] * count for lab, count in row["jobs"].items())
            figures = (jobs, row["built"], row["wall"], 3600 * jobs / row["wall"], 3600 * jobs / theirs)
            lines.append([row["what"], *(f"{each:.0f}" for each in figures), f"{theirs / row['wall']:.1f}"])
        table(["", "Distinct lab submissions", "First starts", "Seconds", "An hour", "On kind", "Ratio"], lines)
