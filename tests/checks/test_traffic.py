"""The load generator's own reports, as a goal reads them."""

from datetime import UTC, datetime

import msgspec
import pytest

from kubelab.checks import Converging, Unmet
from kubelab.checks.journal.history import HISTORY, History
from kubelab.checks.journal.steps import Write
from kubelab.checks.objects.container import Container
from kubelab.checks.objects.traffic import Traffic
from kubelab.checks.transport.view import View
from kubelab.fixtures.programs import generator

OK, DOWN, SILENT = [("", 0.012)] * 5, [("", 0.4), ("web/: connection refused", 0)], []


def stamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def traffic(seconds, ready_at=0, restarts=0, writes=()):
    """The reports are at 101.5, 102.5 and so on."""
    lines = []
    for number, requests in enumerate(seconds):
        generator.finished.extend(requests)
        lines.append(f"{stamp(101.5 + number)} {generator.report()}")
    pod = {
        "metadata": {"name": "load", "namespace": "shop"},
        "status": {
            "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": stamp(ready_at)}],
            "containerStatuses": [{"name": "app", "restartCount": restarts}],
        },
    }
    view = View(None, "shop")
    view.show(
        {
            "the end of the log of shop/load/app": "\n".join(lines[-20:]),
            "/api/v1/namespaces/shop/pods": {"items": [pod]},
            HISTORY: msgspec.to_builtins(History({}, list(writes), {}, "", "", 0)),
        }
    )
    return Traffic(Container(view, pod, pod["status"]["containerStatuses"][0]))


def test_five_good_seconds_pass_whatever_went_before():
    seen = traffic([DOWN] * 15 + [OK] * 5)
    seen.succeeds()
    assert (seen.success_rate.value, seen.latency.value) == (100, 12)


@pytest.mark.parametrize("seconds", [[OK] * 4, [OK] * 19 + [DOWN], [OK] * 14 + [DOWN] * 6, [DOWN] * 14])
def test_a_short_look_or_one_stall_is_no_verdict(seconds):
    with pytest.raises(Converging):
        traffic(seconds).succeeds()


@pytest.mark.parametrize(("seconds", "rate"), [([DOWN] * 15, 50), ([SILENT] * 15, 0), ([OK, OK, DOWN] * 6, 89)])
def test_failures_that_go_on_fail(seconds, rate):
    with pytest.raises(Unmet, match=f"is {rate}; expected at least 100"):
        traffic(seconds).succeeds()


def test_a_failure_says_how_requests_fail():
    with pytest.raises(Unmet, match="1 x web/: connection refused"):
        traffic([DOWN] * 15).succeeds()


@pytest.mark.parametrize("seconds", [[OK] * 20, [DOWN] * 20], ids=["successes", "failures"])
@pytest.mark.parametrize(
    "change", [{"ready_at": 117}, {"writes": [(117, Write("delete", "v1", "services", "web", "shop"))]}], ids=str
)
def test_what_came_before_a_change_does_not_count(seconds, change):
    with pytest.raises(Converging, match="Watching"):
        traffic(seconds, **change).succeeds()


def test_a_label_is_no_change_and_nor_is_a_crash_loop():
    label = Write("update", "v1", "pods", "web", "shop", body={"metadata": {}})
    with pytest.raises(Unmet):
        traffic([DOWN] * 20, ready_at=117, restarts=2, writes=[(117, label)]).succeeds()
