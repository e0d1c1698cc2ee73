from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures import programs


def images(figures: Figures) -> list[programs.Program]:
    return [
        programs.batch("ledger:4.0", records=figures.ledger, buffers=figures.buffers),
        programs.batch("reports:2.7", records=figures.reports),
    ]


def confirm(cluster: Cluster, figures: Figures) -> None:
    [ledger], [reports] = (cluster.deployment(name).pods for name in ("ledger", "reports"))
    expect(ledger.was_killed, "the kernel to kill ledger")
    expect("OutOfMemoryError" in reports.container("app").log, "reports to run out of heap")
