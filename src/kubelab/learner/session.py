"""Starting, stopping and resetting the one lab that runs in a home, without losing work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from kubelab.checks.errors import ClusterError, InputError, KubelabError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import Lab
from kubelab.fixtures.provider import Machine, Progress, quietly
from kubelab.fixtures.selection import Choice, asked_for, choose, only_in_the_vm, resume
from kubelab.learner import ahead, identity, journal
from kubelab.learner.home import Home
from kubelab.plumbing.storage import write_atomically
lazy from kubelab.fixtures.connection import Connection
lazy from kubelab.grading import start_state


@dataclass(frozen=True)
class Session:
    home: Home
    catalog: Catalog
    progress: Progress = quietly
    warn: Progress = quietly
    detach: bool = True
    """If not, a cluster ends with the thread that started it."""
    course: Sequence[Lab] = ()
    """After a start, the next of these is set up ahead."""

    def start(self, lab: Lab, learner: str | None = None) -> None:
        """Leaves a lab that is already running as it is, unless it is wanted on another provider."""
        with self.home.locked(self.progress):
            if learner and learner != self.home.learner:
                self.change_learner(learner, own_work=False)
            if not self.home.is_running(lab) or asked_for() not in ("", self.home.machine.provider):
                self.launch(lab)

    def stop(self, *, force: bool = False) -> bool:
        """Whether there was a cluster to stop. If its work cannot be saved it runs on, unless forced."""
        with self.home.locked(self.progress):
            was_running = self.home.machine.is_running()
            try:
                self._put_away()
            except ClusterError:
                if not force:
                    raise
                self.warn("Only the work up to your last check is kept.")
                self._end()
        return was_running

    def reset(self, lab: Lab) -> None:
        """Discards the lab's answers and work, and starts it afresh. Its best check still counts."""
        with self.home.locked(self.progress):
            self.choice(lab)  # a refusal must come before anything is discarded
            if self.home.state.current == lab.id:
                self._end()
            self._put_away()
            if best := identity.best_with_owner(self.home, lab):
                self.home.keep_best(lab, best)
            self.home.discard(lab)
            self.launch(lab)

    @contextmanager
    def borrowed(self, lab: Lab) -> Iterator[Machine]:
        """A cluster in the lab's start state that may be wrecked. The learner's own is set aside meanwhile."""
        with self.home.locked(self.progress):
            self._put_away()
            try:
                yield self._fresh(lab, self.choice(lab), detach=False)
            finally:
                self.home.machine.stop()
            self.launch(lab)

    def clean(self) -> None:
        """Discards everything that kubelab keeps in the home."""
        with self.home.locked(self.progress):
            ahead.end(self.home)
            self.home.machine.stop()
            for lab in self.catalog.labs:
                self.home.discard(lab, marks=True)
            (self.home.root / "state.json").unlink(missing_ok=True)

    def change_learner(self, learner: str, *, own_work: bool) -> None:
        """Under the home's lock. See `identity.change`."""
        running = self.running_lab()
        if running:
            self._keep_journal(running)
        moved = identity.change(self.home, self.catalog.labs, learner, own_work=own_work)
        if running and running.id in (lab.id for lab in moved):
            self._end()

    def launch(self, lab: Lab) -> None:
        """Under the home's lock. Whatever runs is put away first."""
        home, work = self.home, self.home.record(lab).work
        if work and work.revision != lab.revision:
            if work.journal:
                raise InputError(
                    f"Lab {lab.number} has been revised since you worked on it, so your steps no longer fit. "
                    f"`kubelab reset {lab.number}` discards them and starts the new revision."
                )
            home.saved_machine(lab).unlink(missing_ok=True)
        choice = self.choice(lab)
        self._put_away()
        home.update(current=lab.id, courses=tuple(map(str, self.catalog.extra)))
        try:
            self.progress(f"Starting lab {lab.number}")
            self._bring_back(lab, choice)
            self._hand_out_files(lab)
            home.update(started=True, runs=str(choice))
            if asked_for() and not only_in_the_vm(lab.needs):
                home.update(provider=choice.name)
            if choice.name == "kind":
                home.update(node_image=choice.node_image)
        except BaseException:
            home.machine.stop()
            raise
        with suppress(KubelabError, OSError):  # another lab's trouble is not this one's
            if choice.name == "vm" and (following := home.next_after(lab, self.course)):
                ahead.begin(home, following)

    def running_lab(self) -> Lab | None:
        """It may belong to another course than this session's."""
        return Catalog(self.home.courses).find(self.home.state.current or "") if self.home.is_running() else None

    def choice(self, lab: Lab) -> Choice:
        """A lab with work on it stays where that was done."""
        record, state = self.home.record(lab), self.home.state
        return choose(lab.needs, record.provider if record.work or record.unread else state.provider, state.node_image)

    def _fresh(self, lab: Lab, choice: Choice, *, detach: bool) -> Machine:
        variant, folder = self.home.variant(lab), self.home.cluster_folder
        return start_state.launch(lab, variant, choice, folder, self.progress, detach=detach)

    def _bring_back(self, lab: Lab, choice: Choice) -> None:
        """The saved machine if it still fits, or else the journal on a new one."""
        home, record, saved = self.home, self.home.record(lab), self.home.saved_machine(lab)
        if saved.exists() and record.provider == choice.name:
            if resume(saved, home.cluster_folder, self.progress, detach=self.detach, needs=lab.needs):
                return
            kept = "up to your last check" if record.unread else "to the API and the kubelet"
            self.warn(f"The saved machine no longer fits this computer's cache, so your steps {kept} are done again.")
        if record.work and record.provider != choice.name and home.answers(lab).read():
            self.warn("This provider's node has another size, so check any answer that depends on it.")
        journal.replay(home, lab, self._fresh(lab, choice, detach=self.detach), self.progress, self.warn)
        saved.unlink(missing_ok=True)

    def _hand_out_files(self, lab: Lab) -> None:
        self.home.folder(lab).mkdir(parents=True, exist_ok=True)
        self.home.answers(lab).create()
        for file in lab.handouts:
            if not (copy := self.home.folder(lab) / file.name).exists():
                write_atomically(copy, lab.render(file, self.home.variant(lab)).encode())

    def _keep_journal(self, lab: Lab) -> None:
        with Connection(self.home.machine) as connection:
            journal.keep(self.home, lab, journal.open_cluster(self.home, lab, connection).history)

    def _put_away(self) -> None:
        """Ends the running cluster, but only once its work is safe."""
        try:
            if lab := self.running_lab():
                self._save(lab)
        except (KubelabError, OSError) as error:
            raise ClusterError(
                f"The running lab could not be saved, so it was left running and nothing is lost. {error}\n"
                "Try again. `kubelab stop --force` ends it, with only the work up to your last check."
            ) from error
        self._end()

    def _save(self, lab: Lab) -> None:
        """A machine that saves itself need not answer."""
        self.progress(f"Saving lab {lab.number}")
        machine, silence = self.home.machine, None
        try:
            self._keep_journal(lab)
        except ClusterError as error:
            silence = error
            self.home.note(lab, unread=True, provider=machine.provider)
        if not machine.save(self.home.saved_machine(lab)) and silence:
            raise silence

    def _end(self) -> None:
        self.home.update(started=False)
        ahead.end(self.home)
        self.home.machine.stop()
