"""Ranked search over Chinese, English and mixed text, held in memory."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import _switchboard  # type: ignore  # The host provides it.


class Hit(TypedDict):
    text: str
    file: str
    line_start: int
    line_end: int
    score: float


class MemoryIndex:
    """Documents from a folder, from `add_doc`, or both. Every `mode` handles every language."""

    mode: str

    def __init__(self, mode: str = "zh") -> None:
        self.mode = mode
        self._index: Any = _switchboard.createIndex()

    def add_doc(
        self,
        id: object,
        text: object,
        metadata: Mapping[str, Any] | None = None,
        file: str = "",
        line_start: int = 1,
    ) -> None:
        """Adds one document. Without `file`, its place is `file` and `line_start` of `metadata`."""
        if metadata and not file:
            file, line_start = metadata.get("file", ""), metadata.get("line_start", line_start)
        self._index.addDoc(str(id), str(text), str(file), int(line_start))

    def set_dir(self, root: object, glob: Sequence[str] | None = None, chunk: str = "markdown_heading") -> None:
        """Searches the files under `root` that match `glob`: Markdown and text files by default."""
        # `chunk` changes nothing, as in MCDK-ASSISTANT: Markdown is always cut at its headings.
        globs = [glob] if isinstance(glob, str) else list(glob or [])
        self._index.setDir(os.getcwd(), str(root), *map(str, globs))

    def build(self) -> None:
        """Indexes now, rather than at the first search."""
        self._index.build()

    def invalidate(self) -> None:
        """Has the next search read everything again."""
        self._index.invalidate()

    def rebuild(self) -> None:
        self.invalidate()
        self.build()

    def search(self, keyword: object, top_k: int = 6) -> list[Hit]:
        """The best sections first. `file` is relative to the root, and lines count from 1."""
        hits: list[Hit] = json.loads(self._index.search(str(keyword), int(top_k)))
        return hits


def build_index_from_dir(
    root: object,
    glob: Sequence[str] | None = None,
    mode: str = "zh",
    chunk: str = "markdown_heading",
    lazy: bool = True,
) -> MemoryIndex:
    """An index of a folder, which follows changes to its files. If `lazy`, the first search builds it."""
    index = MemoryIndex(mode)
    index.set_dir(root, glob, chunk)
    if not lazy:
        index.build()
    return index
