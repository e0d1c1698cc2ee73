"""The command line. Each command is imported only to be run, so that the light ones answer at once."""

import atexit
import errno
import gc
import io
import signal
import sys
from importlib import import_module
from types import FrameType

import click

from kubelab.checks.errors import KubelabError
from kubelab.plumbing.escaping import printable

_MODULES = {
    "learn": "list start answer check reset stop",
    "guide": "brief hint solution debrief play",
    "reach": "kubectl ssh shell top env",
    "web": "web serve",
    "upkeep": "setup doctor clean image",
    "demo": "demo",
    "author": "new handout validate",
    "submit": "submit",
    "teach": "course grade",
    "autograder": "autograder",
    "inspect": "inspect",
}
_MODULE_OF = {command: module for module, commands in _MODULES.items() for command in commands.split()}
_RENAMED = {"list": "list_labs"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """For an unknown name it loads them all, so that click can suggest one."""
        for name in [cmd_name] if cmd_name in _MODULE_OF else _MODULE_OF:
            self.add_command(getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), _RENAMED.get(name, name)))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="kubelab")
def kubelab() -> None:
    """Hands-on labs for Kubernetes resource failures, graded on a real kubelet.

    Exit status: 0 all passed, 1 goals unmet, 2 wrong usage or input, 3 error.
    """


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise KeyboardInterrupt


def main() -> None:
    # Most of a command's objects are its imports, which the collector would search again and again, and at the exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):  # clean up as after Ctrl-C
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, _interrupt)
    try:
        sys.exit(kubelab.main(standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        _fail("Interrupted.", 130)
    except KubelabError as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        fix = "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Check the path and its permissions"
        _fail(f"{error}. {fix}, and run the command again.", 3)


def _fail(message: str, status: int) -> None:
    click.echo(f"kubelab: {printable(message)}", err=True)
    sys.exit(status)
