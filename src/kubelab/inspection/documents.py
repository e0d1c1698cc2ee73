"""What kubectl wrote into one file: JSON or YAML, one document or the whole of `cluster-info dump`."""

import codecs
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
lazy import yaml

from kubelab.checks.quantity import Gi, Mi, format_bytes
from kubelab.inspection import schema

MAX_FILE_SIZE = Gi
MAX_YAML_SIZE = 32 * Mi
MAX_YAML_DEPTH = 100

_REFUSAL = re.compile(rb"(?:Error from server|error: |Forbidden|Unauthorized|Unable to connect|The connection to).*")
_CHATTER = re.compile(rb"(?:(?:Warning: |[IWE]\d{4} \d\d:).*\n)*")
"""What `2>&1` puts before kubectl's output: the server's warnings and the client's log."""
_LOG_START, _LOG_END = b"==== START logs for container ", b"==== END logs for container "


class Unreadable(Exception):
    """The file is not what kubectl writes."""


class Blank(Exception):
    """The command that should have filled the file failed."""


def read_documents(path: Path) -> list[Any]:
    """Each is for `decode`. JSON stays unparsed until then, so that only the fields in use take memory."""
    content = _read(path)
    if chatter := _CHATTER.match(bytes(content[:Mi])):
        del content[: chatter.end()]
    if not (start := bytes(content[:4096]).lstrip()):
        raise Blank("is empty")
    if refusal := _REFUSAL.match(start):
        raise Blank(f"holds only an error ({refusal[0].decode(errors='replace').strip()[:200]})")
    content = _without_logs(content)
    if start.startswith(b"{"):
        cuts = [0, *(found.end() for found in re.finditer(rb"\n\}\s*(?=\{)", content)), len(content)]
        documents = [msgspec.Raw(memoryview(content)[begin:end]) for begin, end in pairwise(cuts)]
    else:
        documents = _load_yaml(content)
    if not documents:
        raise Blank("is empty")
    if (header := decode(documents[0], schema.Header)).get("kind") == "Status":
        raise Blank(f"holds only an error ({header.get('message', 'no message')[:200]})")
    return documents


def decode(document: Any, kind: Any) -> Any:
    try:
        if isinstance(document, msgspec.Raw):
            return msgspec.json.decode(document, type=kind, dec_hook=schema.decode_text)
        return msgspec.convert(document, kind, dec_hook=schema.decode_text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(error) from error


def _read(path: Path) -> bytearray:
    """As UTF-8, though PowerShell's `>` writes UTF-16. In pieces, so that a large file is held only once."""
    content = bytearray()
    try:
        with path.open("rb") as file:
            pieces = iter(lambda: file.read(Mi), b"")
            for text in codecs.iterdecode(pieces, json.detect_encoding(file.peek()), errors="replace"):
                content += text.encode()
                if max(len(content), path.stat().st_size) > MAX_FILE_SIZE:
                    raise Unreadable(f"it is larger than {format_bytes(MAX_FILE_SIZE)}, so take fewer pods")
    except OSError as error:
        raise Unreadable(error.strerror) from error
    return content


def _without_logs(content: bytearray) -> bytearray:
    """A log need not end its last line, and may itself hold JSON."""
    kept, position = bytearray(), 0
    while (start := content.find(b"\n" + _LOG_START, max(0, position - 1))) >= 0:
        kept += content[position : start + 1]
        end = content.find(_LOG_END, start)
        position = (end >= 0 and content.find(b"\n", end) + 1) or len(content)
    return kept + content[position:].partition(b"Cluster info dumped to ")[0] if position else content


def _load_yaml(content: bytearray) -> list[Any]:
    class Loader(yaml.CSafeLoader):
        """Go leaves `=`, `<<` and text that resembles a date unquoted."""

    Loader.yaml_implicit_resolvers = {
        first: [each for each in resolvers if not each[0].endswith((":value", ":merge", ":timestamp"))]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }
    if len(content) > MAX_YAML_SIZE:
        raise Unreadable(f"it is not JSON, and YAML is read only up to {format_bytes(MAX_YAML_SIZE)}")
    text, depth = bytes(content), 0
    try:
        for event in yaml.parse(text, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_DEPTH or isinstance(event, yaml.AliasEvent):
                raise Unreadable(f"it uses a YAML alias, or nests over {MAX_YAML_DEPTH} deep")
        documents = [each for each in yaml.load_all(text, Loader) if each is not None]
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:  # the last three from explicit tags
        raise Unreadable(f"it is neither JSON nor YAML ({' '.join(str(error).split())})") from error
    if not all(isinstance(each, dict) for each in documents):
        raise Unreadable("it holds no Kubernetes object, as when kubectl prints a table")
    return documents
