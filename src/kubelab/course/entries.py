"""YAML that people type, read as text and never guessed at, so that each fault can name its line and its fix."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches
from typing import NamedTuple, Self

import yaml

from kubelab.checks.errors import InputError

MAX_BYTES = 2**20
MAX_DEPTH = 6
TIME_FORM = "a time such as 2027-03-08 23:59, with the year first"

_TIME = re.compile(
    r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?(?:[ T]+(\d\d?)(:\d\d(?::\d\d)?) ?([AP]M)? ?(Z|[+-]\d\d:?\d\d)?)?"
)


def parse_time(text: str) -> datetime:
    """A date alone means the last minute of that day."""
    if parts := _TIME.fullmatch(text.strip().upper()):
        year, month, day, hour, rest, half, offset = parts.groups("")
        with suppress(ValueError):
            if half:
                hour = str(datetime.strptime(hour + half, "%I%p").hour)
            time = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{hour or 23:0>2}{rest or ':59'}{offset}")
            if 2000 <= time.year < 2200:
                return time
    raise ValueError(TIME_FORM)


def typed_text(content: bytes) -> str:
    """Text that is pasted from a page or a mail has no-break spaces, which to YAML are letters."""
    return content.decode(yaml.reader.Reader(content).encoding or "utf-8").removeprefix("\ufeff").replace("\xa0", " ")


class Entry(NamedTuple):
    """A key with its value, or an item of a list."""

    file: str
    line: int
    key: str
    node: yaml.Node

    @classmethod
    def root(cls, file: str, content: bytes) -> Self:
        if len(content) > MAX_BYTES:
            raise InputError(f"{file} is over {MAX_BYTES // 2**20} MiB. Check that it is the right file.")
        try:
            text, depth = typed_text(content), 0
            for event in yaml.parse(text, yaml.CBaseLoader):
                depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
                if depth > MAX_DEPTH:
                    raise InputError(f"{file} nests over {MAX_DEPTH} levels deep. Check its indentation and brackets.")
            node = yaml.compose(text, yaml.CBaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise InputError(
                f"{file}, line {line}: {error.problem}. Write `key: value`, indent with spaces, "
                "and put quotes around a text that holds a colon."
            ) from None
        except yaml.YAMLError, UnicodeError:
            raise InputError(f"{file} is not plain text. Save it as UTF-8.") from None
        if node is None:
            raise InputError(f"{file} is empty. Check that it is the right file, and that it was saved.")
        return cls(file, 1, "the file", node)

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.line}"

    def fault(self, problem: str) -> InputError:
        return InputError(f"{self.where}: {problem}")

    @property
    def blank(self) -> bool:
        return self.node.value in ("", "~", "null")

    def pairs(self) -> Iterator[Entry]:
        if not self.blank and not isinstance(self.node, yaml.MappingNode):
            raise self.fault(f"{self.key} must hold `key: value` lines, with a space after each colon.")
        for name, value in () if self.blank else self.node.value:
            key = Entry(self.file, name.start_mark.line + 1, "a key", name)
            yield key._replace(key=key.text(), node=value)

    def named(self) -> Iterator[Entry]:
        """The pairs of a mapping, or of a list whose items are names or pairs."""
        for item in self.items() if isinstance(self.node, yaml.SequenceNode) else [self]:
            if item is not self and isinstance(item.node, yaml.ScalarNode):
                yield item._replace(key=item.text()).holding("")
            else:
                yield from item.pairs()

    def holding(self, text: str) -> Entry:
        return self._replace(node=yaml.ScalarNode("", text))

    def fields(self, *known: str, required: Sequence[str] = ()) -> dict[str, Entry]:
        """By their keys as `known` spells them. A key without a value is as good as left out."""
        found: dict[str, Entry] = {}
        for entry in self.pairs():
            key = re.sub(r"[\s-]+", "_", entry.key.casefold())
            if key not in known and entry.blank and getattr(self.node, "flow_style", False):
                raise entry.fault(
                    f"{entry.key[:60]!r} has no key. Between braces, put quotes around a value with a comma."
                )
            if key not in known:
                guess = "".join(f" Did you mean `{each}`?" for each in get_close_matches(key, known, 1))
                raise entry.fault(f"{entry.key[:60]!r} is not a key here.{guess} The keys are {', '.join(known)}.")
            if key in found:
                raise entry.fault(f"{key} is also on line {found[key].line}. Keep one of the two.")
            found[key] = entry
        given = {key: entry for key, entry in found.items() if not entry.blank}
        if lacking := [key for key in required if key not in given]:
            raise self.fault(f"this entry needs `{lacking[0]}:`. Add it.")
        return given

    def items(self) -> Iterator[Entry]:
        if not isinstance(self.node, yaml.SequenceNode):
            raise self.fault(f"{self.key} must be a list. Begin each entry with `- `.")
        for node in self.node.value:
            yield Entry(self.file, node.start_mark.line + 1, f"an entry of {self.key}", node)

    def one_or_more(self) -> list[Entry]:
        return (list(self.items()) if isinstance(self.node, yaml.SequenceNode) else []) or [self]

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.fault(f"{self.key} must be one value. Put it on one line, in quotes if it holds brackets.")
        return " ".join(self.node.value.split())

    def read[T](self, parse: Callable[[str], T]) -> T:
        """`parse` raises an InputError, or a ValueError with the form that it wants."""
        text = self.text()
        try:
            return parse(text)
        except ValueError as form:
            raise self.fault(f"{self.key} must be {form}, not {text[:60]!r}.") from None
        except InputError as error:
            raise self.fault(str(error)) from None

    def number(self, most: float = 10_000) -> float:
        def parse(text: str) -> float:
            if not re.fullmatch(r"\d{1,9}([.,]\d\d?)?", text) or (value := float(text.replace(",", "."))) > most:
                raise ValueError(f"a number from 0 to {most:g}, with two decimals at most")
            return value

        return self.read(parse)

    def percentage(self) -> float:
        return self.holding(self.text().removesuffix("%")).number(100)

    def count(self, least: int = 1) -> int:
        def parse(text: str) -> int:
            if not re.fullmatch(r"\d{1,5}", text) or int(text) < least:
                raise ValueError(f"a whole number from {least} to 99999")
            return int(text)

        return self.read(parse)

    def choice[T](self, options: dict[str, T]) -> T:
        def parse(text: str) -> T:
            if text.casefold() not in options:
                raise ValueError(" or ".join(options))
            return options[text.casefold()]

        return self.read(parse)
