"""answers.yaml: the learner edits it by hand or through `kubelab answer`, and both keep the other's work."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from kubelab.checks.answers.parsing import KINDS, word
from kubelab.checks.errors import InputError
from kubelab.course.entries import typed_text
from kubelab.course.lab import Question
from kubelab.plumbing.escaping import printable
from kubelab.plumbing.storage import write_atomically

MAX_BYTES = 16 * 1024
MAX_ANSWER = 500
MAX_DEPTH = 3
HEADER = "# kubelab answers, format 1. Type each after its colon and a space, or run: kubelab answer KEY VALUE\n"


@dataclass(frozen=True)
class AnswerFile:
    path: Path
    questions: Mapping[str, Question]

    def create(self) -> None:
        if self.questions and not self.path.exists():
            blanks = "".join(f"\n# {question.ask}\n{key}:\n" for key, question in self.questions.items())
            write_atomically(self.path, (HEADER + blanks).encode())

    def read(self) -> dict[str, str]:
        """Every value as it was typed: YAML's own guesses at types would turn 010 into 8."""
        texts = {key: self._text_of(key, value) for key, (_, value) in self._entries(self._content()).items()}
        return {key: text for key, text in texts.items() if text}

    def record(self, typed_key: str, value: str) -> str:
        """Changes one answer and nothing else in the file. Returns the key as the lab spells it."""
        key = self._key(typed_key)
        self._require_form(key, value)
        if printable(value) != value:
            raise InputError(f"{key} must be plain text, and {value[:60]!r} holds a control character.")
        choices = self.questions[key].choices  # not when reading, so that an answer stored earlier still opens
        if choices and word(value) not in (word(spelling) for choice in choices for spelling in choice):
            raise InputError(f"{key} must be one of {', '.join(first for first, *_ in choices)}, not {value[:60]!r}.")
        self.create()
        content = self._content()
        plain = re.fullmatch(r"-?\w([\w ,./-]*\w)?", value, re.ASCII)
        scalar = value if plain else yaml.dump(value, default_style='"', width=10**6, allow_unicode=True).strip()
        if entry := self._entries(content).get(key):
            name, old = entry
            end = len(content[: old.end_mark.index].rstrip()) if old.value else old.end_mark.index
            content = f"{content[: name.end_mark.index]}: {scalar}{content[end:]}"
        else:
            content = f"{content.rstrip()}\n{key}: {scalar}\n"
        self._entries(content)
        write_atomically(self.path, content.encode())
        return key

    def _content(self) -> str:
        if not self.path.exists():
            return ""
        if self.path.stat().st_size > MAX_BYTES:
            raise self._fault(f"it is over {MAX_BYTES // 1024} KiB. Keep only the answers")
        raw = self.path.read_bytes()
        try:
            return typed_text(raw)
        except yaml.YAMLError, UnicodeError:
            raise self._fault("it is not plain text. Save it as UTF-8") from None

    def _entries(self, content: str) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        found: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        parser, depth = yaml.BaseLoader(content), 0
        try:
            while event := parser.get_event():  # type: ignore[no-untyped-call]
                depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
                if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
                    raise self._fault(f"it uses an alias, or nests over {MAX_DEPTH} deep. Write each as `key: value`")
            documents = list(yaml.compose_all(content, yaml.BaseLoader))
        except yaml.MarkedYAMLError as error:
            line = (error.context_mark or error.problem_mark).line + 1  # type: ignore[union-attr]
            raise self._fault(f"line {line}: {error.problem}. Write each as `key: value`, with a space") from None
        except OverflowError, ValueError:  # PyYAML does not check an escape such as \UFFFFFFFF
            typed = content.split("\n")[min(parser.line, content.count("\n"))].partition(":")[0].strip()[:60]
            raise self._fault(
                f"line {parser.line + 1}: {typed} has an escape that is no character. Remove it"
            ) from None
        for typed_key, name, value in (entry for root in documents if root.value for entry in self._flatten(root, "")):
            key = self._key(typed_key, f"{self.path}, line {name.start_mark.line + 1}: ")
            if key in found and found[key][1].value and value.value:
                raise self._fault(f"line {name.start_mark.line + 1} answers {key} a second time. Keep one of the two")
            if value.value or key not in found:
                found[key] = name, value
        return found

    def _flatten(self, node: yaml.Node, prefix: str) -> Iterator[tuple[str, yaml.Node, yaml.Node]]:
        """`api: {qos: …}` means `api.qos`."""
        if not isinstance(node, yaml.MappingNode):
            raise self._fault(f"line {node.start_mark.line + 1} is not `key: value`. Put a space after the colon")
        for name, value in node.value:
            if isinstance(value, yaml.MappingNode):
                yield from self._flatten(value, f"{prefix}{name.value}.")
            else:
                yield f"{prefix}{name.value}", name, value

    def _text_of(self, key: str, node: yaml.Node) -> str:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        if not all(isinstance(item, yaml.ScalarNode) for item in items):
            raise self._fault(f"line {node.start_mark.line + 1}: the answer to {key} is nested. Write it on one line")
        text = ", ".join(item.value.strip() for item in items)
        if text:
            self._require_form(key, text, f"{self.path}, line {node.start_mark.line + 1}: ")
        return text

    def _key(self, typed: str, where: str = "") -> str:
        for key in self.questions:
            if word(key).replace(".", "") == word(typed).replace(".", ""):
                return key
        asked = f"It asks for: {', '.join(self.questions)}." if self.questions else "It asks for none."
        raise InputError(f"{where}This lab has no answer called {typed[:60]!r}. {asked}")

    def _require_form(self, key: str, text: str, where: str = "") -> None:
        try:
            if not 0 < len(text.strip()) <= MAX_ANSWER:
                raise ValueError(f"1 to {MAX_ANSWER} characters")
            if re.search("[\ud800-\udfff]", text):
                raise ValueError("text without a stray byte")
            KINDS[self.questions[key].kind](text)
        except ValueError as form:
            raise InputError(f"{where}{key} must be {form}, not {text[:60]!r}.") from None

    def _fault(self, problem: str) -> InputError:
        return InputError(f"{self.path} cannot be read: {problem}.")
