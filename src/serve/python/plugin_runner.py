"""Loads plugins and calls their tools. Requests and answers are JSON text."""

import json
import os
import random
import sys
import traceback
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

import plugin_imports
from mcdk_assistant import ToolContext, _tools


class Plugin:
    """A loaded script. Each has its own `__main__`, import path and modules, so two can both have a `helper.py`."""

    def __init__(self, id: str, folder: str, entry: str) -> None:
        self.id = id
        self.folder = folder = os.path.realpath(folder)
        self.script = os.path.normpath(os.path.join(folder, entry))
        self.path = [*dict.fromkeys([os.path.dirname(self.script), folder]), *base_path]
        self.main = ModuleType("__main__")
        vars(self.main).update(__file__=self.script, __plugin_dir__=folder, __plugin_id__=id)
        self.modules = {"__main__": self.main}
        self.hidden: dict[str, ModuleType] = {}
        self.tools: list[tuple[dict[str, Any], _tools.Handler]] = []

    def owns(self, file: str) -> bool:
        return file.startswith(f"{self.folder}/")

    def enter(self) -> None:
        global current
        os.chdir(self.folder)
        if current is self:
            return
        if current:
            current.leave()
        current = self
        # Pyodide imports much of the library in advance, which must not hide a plugin's own `token.py`.
        siblings = (name.removesuffix(".py") for name in os.listdir(self.folder) if name.endswith(".py"))
        self.hidden = {name: sys.modules.pop(name) for name in siblings if name in sys.modules}
        sys.modules.update(self.modules)
        sys.path = self.path
        sys.argv = [self.script]
        plugin_imports.folder = self.folder

    def leave(self) -> None:
        global current
        if current is not self:
            return
        current = None
        self.path, sys.path = sys.path, list(base_path)
        for name, module in list(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            if spec and any(map(self.owns, [spec.origin or "", *(spec.submodule_search_locations or [])])):
                self.modules[name] = module
        for name in self.modules:
            sys.modules.pop(name, None)
        sys.modules.update(self.hidden)

    def load(self) -> list[dict[str, Any]]:
        _tools.registered.clear()
        with open(self.script, "rb") as file:
            source = file.read()
        exec(compile(source, self.script, "exec"), vars(self.main))
        self.tools = list(_tools.registered)
        return [definition for definition, _ in self.tools]

    def call(self, index: int, args: dict[str, Any]) -> dict[str, Any]:
        definition, handler = self.tools[index]
        context = ToolContext({"plugin_id": self.id, "plugin_dir": self.folder, "tool": definition["name"]})
        return to_result(handler(args, context))

    def explain(self, error: BaseException, tool: int | None) -> str:
        """The error, then the plugin's own lines that led to it, innermost first."""
        self.leave()
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
        with suppress(Exception):  # The plugin may have closed stderr. The caller still gets the summary.
            sys.stderr.writelines(report.format())
        places = [(frame.filename, frame.lineno, frame.line) for frame in report.stack if self.owns(frame.filename)]
        summary = "".join(report.format_exception_only()).strip()
        if isinstance(error, SyntaxError) and self.owns(error.filename or ""):
            places.append((error.filename or "", error.lineno, error.text))
            summary = f"{type(error).__name__}: {error.msg}"
        # A wrong signature or return value fails outside the handler.
        if not places and tool is not None and (code := getattr(self.tools[tool][1], "__code__", None)):
            places.append((code.co_filename, code.co_firstlineno, code.co_name))
        lines = [
            f"  at {os.path.relpath(file, self.folder)}, line {number}: {(text or '').strip()}"
            for file, number, text in reversed(places)
        ]
        return "\n".join([summary, *list(dict.fromkeys(lines))[:10]])


base_path: list[str] = []
plugins: dict[str, Plugin] = {}
current: Plugin | None = None


def to_result(value: object) -> dict[str, Any]:
    if isinstance(value, dict) and isinstance(value.get("content"), list):
        # Search hits have a text and no type.
        blocks = [{"type": "text", **block} if isinstance(block, dict) else block for block in value["content"]]
        return {**value, "content": blocks}
    if value is None:
        value = ""
    text = value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)
    return {"content": [{"type": "text", "text": text}]}


def _no_programs(command: str) -> NoReturn:
    raise OSError("A plugin cannot start other programs.")


def start(variables: str) -> None:
    # A snapshot holds the random state and the variables of the process that made it.
    random.seed()
    os.environ.clear()
    os.environ.update(json.loads(variables))
    # Its child would write into the protocol.
    os.system = _no_programs
    plugin_imports.restrict()
    base_path.extend(sys.path)


def answer(text: str) -> str:
    """Loads the plugin if the request names no tool. Gives `{"value": ...}` or `{"error": text}`."""
    request = json.loads(text)
    folder = request["folder"]
    if "tool" not in request:
        plugins[folder] = Plugin(request["id"], folder, request["entry"])
    plugin = plugins[folder]
    try:
        plugin.enter()
        value = plugin.call(request["tool"], request["args"]) if "tool" in request else plugin.load()
        return json.dumps({"value": value}, allow_nan=False)
    except BaseException as error:
        return json.dumps({"error": plugin.explain(error, request.get("tool"))})
    finally:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):  # A stream that the plugin closed has nothing left to flush.
                stream.flush()
