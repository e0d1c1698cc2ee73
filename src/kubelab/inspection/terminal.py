"""A report for people. Lines are laid out here: rich's tables are too slow for 10,000 pods."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from kubelab.checks.quantity import format_bytes, format_millis
from kubelab.inspection.budget import Budget
from kubelab.inspection.pods import PodReport
from kubelab.inspection.report import NodeReport, Report
from kubelab.inspection.verdicts import Death

Line = tuple[str, str]
"""Text and its style."""

PIPE_WIDTH, MIN_WIDTH = 120, 40
MIN_BAR, MAX_BAR = 10, 40
BESIDE_THE_BAR = 72
CANDIDATES_SHOWN = 3
_WIDE_COLUMNS = 2
"""The last ones of the pods' table, which get a line of their own where it would not fit."""


def show(report: Report, console: Console) -> None:
    width = max(MIN_WIDTH, console.width) if console.is_terminal else PIPE_WIDTH
    for node in report.nodes:
        _print(console, [(node.status, "bold"), ("", "")], width if console.is_terminal else None)  # scripts split it
        _print(console, _node(node, width - 2), width)
    _print(console, _section("On no listed node", _deaths(report.unplaced)), width)
    _print(console, _section("Missing from this report", ((text, "yellow") for text in report.missing)), width)
    if not report.nodes:
        _print(console, [("No nodes were found.", "")], width)


def _print(console: Console, lines: Iterable[Line], width: int | None) -> None:
    """Segments carry no markup, and the codec spells out control characters: a cluster's text stays text."""
    segments = []
    for text, style in lines:
        for part in _wrapped(text.encode("unicode_escape").decode(), width):
            segments += [Segment(part, Style.parse(style)), Segment.line()]
    console.print(Segments(segments), crop=False)


def _wrapped(text: str, width: int | None) -> list[str]:
    if width is None or len(text) <= width:
        return [text]
    indent = " " * min(len(text) - len(text.lstrip()) + 2, width // 2)
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def _node(node: NodeReport, width: int) -> Iterator[Line]:
    yield from _section("Memory", _fences(node.budget, width))
    yield from _section("Load", _load(node))
    yield from _section("Pods, first to be evicted first" if node.eviction_order else "Pods", _pods(node.pods, width))
    yield from _section("First to be evicted for disk or PIDs", _pressure(node))
    yield from _section("Dead, restarting or missing", _deaths(node.deaths))
    yield from _section("Findings", ((f"- {text}", "") for text in node.findings))
    yield from _section("Missing for this node", ((text, "yellow") for text in node.missing))


def _section(title: str, lines: Iterable[Line]) -> list[Line]:
    body = [(f"  {text}", style) for text, style in lines]
    return [(title, "bold cyan"), *body, ("", "")] if body else []


def _fences(budget: Budget, width: int) -> Iterator[Line]:
    capacity, used = budget.capacity_bytes, budget.pods_working_set_bytes
    if not capacity:
        return
    evicts = "the kubelet evicts" + (", or sooner" if budget.node_working_set_bytes is None else "")
    fences = [
        ("Allocatable", budget.allocatable_bytes, "the scheduler stops adding requests"),
        ("Soft eviction", budget.soft_eviction_bytes, "the kubelet evicts after the grace period"),
        ("Eviction", budget.eviction_bytes, evicts),
        ("kubepods limit", budget.kubepods_limit_bytes, "the kernel kills"),
    ]
    span = max(MIN_BAR, min(width - BESIDE_THE_BAR, MAX_BAR))
    bar = list(("#" * round(span * min(used or 0, capacity) / capacity)).ljust(span, "."))
    rows = []
    for label, size, meaning in fences:
        if size is not None:
            column = min(span * size // capacity, span - 1)
            bar[column] = "|"
            rows.append((label, " " * (column + 1) + "^", format_bytes(size), meaning))
        elif label != "Soft eviction":
            rows.append((label, "", "-", "not set, or unknown"))
    for text in _columns([("Pods use", f"[{''.join(bar)}]", _size(used), f"of {format_bytes(capacity)}"), *rows]):
        yield text, ""


def _load(node: NodeReport) -> Iterator[Line]:
    for resource, sums in node.commitments.items():
        unit = format_millis if resource == "cpu" else format_bytes
        requests, limits = f"requests {unit(sums.requests)}", f"limits {unit(sums.limits)}"
        if sums.allocatable:
            requests += f" ({sums.requests / sums.allocatable:.0%} of Allocatable)"
            limits += f" ({sums.overcommit:.0%}{', overcommitted' if sums.limits > sums.allocatable else ''})"
        yield f"{resource}: {requests}, {limits}, pods without a limit: {sums.unlimited_pods}", ""
    for resource, psi in node.psi.items():
        stalls = (f"{kind} {each['avg10']:g}/{each['avg60']:g}/{each['avg300']:g}" for kind, each in psi.items())
        yield f"{resource} PSI: {', '.join(stalls)} (% of the last 10/60/300 s stalled)", ""


def _pods(pods: list[PodReport], width: int) -> Iterator[Line]:
    rows = [
        (
            str(pod.eviction_rank or "-"),
            pod.key,
            pod.qos,
            str(pod.priority),
            _size(pod.working_set_bytes),
            format_bytes(pod.request_bytes),
            format_bytes(pod.limit_bytes) if pod.limit_bytes else "none",
            ", ".join(f"{name}={'-' if score is None else score}" for name, score in pod.oom_score_adj.items()),
            pod.eviction_reason,
        )
        for pod in pods
    ]
    if not rows:
        return
    table = [("#", "POD", "QOS", "PRIORITY", "USES", "REQUEST", "LIMIT", "OOM ADJ", "WHY"), *rows]
    header, *body = _columns(table)
    if max(map(len, [header, *body])) <= width:
        yield header, "dim"
        yield from ((text, "") for text in body)
        return
    header, *body = _columns([row[:-_WIDE_COLUMNS] for row in table])
    if fits := max(map(len, [header, *body])) <= width:
        yield header, "dim"
    for text, (rank, key, qos, priority, uses, request, limit, scores, reason) in zip(body, rows, strict=True):
        if fits:
            yield text, ""
        else:  # a wrapped table would part the figures from their headings
            yield f"{rank:<3}  {key}", ""
            yield f"     {qos}, priority {priority}, uses {uses}, request {request}, limit {limit}", ""
        yield f"     {reason}; oom_score_adj {scores}", "dim"


def _pressure(node: NodeReport) -> Iterator[Line]:
    for signal, order in node.pressure_orders.items():
        unit: Callable[[int], str] = "{} processes".format if signal.startswith("pid") else format_bytes
        first = [
            f"{each.pod} ({'not measured' if each.usage is None else unit(each.usage)})"
            for each in order[:CANDIDATES_SHOWN]
        ]
        if first:
            yield f"{signal}: {', '.join(first)}", ""


def _deaths(deaths: list[Death]) -> Iterator[Line]:
    for death in deaths:
        container = f", container {death.container}" if death.container else ""
        name = f"{death.namespace}/{death.name}".removeprefix("/")
        yield f"{death.kind} {name}{container}: {death.layer}: {death.cause}", "red"
        yield from ((f"  {text}", "") for text in death.evidence)


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows]


def _size(size: int | None) -> str:
    return "?" if size is None else format_bytes(size)
