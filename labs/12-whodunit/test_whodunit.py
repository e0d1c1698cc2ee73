from kubelab.checks import Answers, Figures, goal

CAUSES = {
    "limit": ("limit", "limit-oom"),
    "node_oom": ("node-oom",),
    "eviction": ("pressure", "node-pressure"),
    "drain": ("eviction-api", "drain"),
    "preemption": ("preemption", "preempted"),
    "quota": ("quota",),
}
"""The words for each cause. The first is the brief's."""


def explain(name: str, answers: Answers, figures: Figures) -> None:
    [cause] = (cause for cause in CAUSES if figures[cause] == name)
    near = {word: "Read its status, its conditions and the events." for words in CAUSES.values() for word in words}
    near["limit"] = "Exit code 137 only means SIGKILL, whoever sent it. Could it have reached its limit?"
    choices = ", ".join(words[0] for words in CAUSES.values())
    answers[name].is_one_of(*CAUSES[cause], near=near, hint=f"Answer with one of: {choices}.")


@goal()
def test_alder(answers: Answers, figures: Figures) -> None:
    """You explained alder."""
    explain("alder", answers, figures)


@goal()
def test_birch(answers: Answers, figures: Figures) -> None:
    """You explained birch."""
    explain("birch", answers, figures)


@goal()
def test_cedar(answers: Answers, figures: Figures) -> None:
    """You explained cedar."""
    explain("cedar", answers, figures)


@goal()
def test_hazel(answers: Answers, figures: Figures) -> None:
    """You explained hazel."""
    explain("hazel", answers, figures)


@goal()
def test_larch(answers: Answers, figures: Figures) -> None:
    """You explained larch."""
    explain("larch", answers, figures)


@goal()
def test_rowan(answers: Answers, figures: Figures) -> None:
    """You explained rowan."""
    explain("rowan", answers, figures)
