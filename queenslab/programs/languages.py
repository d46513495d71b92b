"""From a file in C, C++, Java or JavaScript, or an executable, to the command that runs it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from ..catalog.loading import read_source
from ..errors import InputError, quietly
from .calls import MAX_MEMORY
from .descendants import started

COMPILE_SECONDS = 60

# Newer compilers refuse what older textbooks teach, such as a call before its declaration.
_OLD_C = ("implicit-function-declaration", "implicit-int", "incompatible-pointer-types")
_JAVA_MAIN = b"([Ljava/lang/String;)V"  # how a class file spells `void main(String[])`
_JAVA_OPTIONS = (
    f"-Xmx{MAX_MEMORY * 5 // 8}",  # the rest is for the virtual machine itself
    "-Xms16m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
)
_PRINT_IN_FULL = (  # console.log would stop at 100 boards
    'Object.assign(require("util").inspect.defaultOptions, {depth: null, maxArrayLength: null});'
)


def command_for(path: Path, folder: Path) -> list[str]:
    """Whatever has to be built goes into `folder`."""
    language = LANGUAGES.get(path.suffix.lower())
    return language(path, folder) if language else [str(path.absolute())]


def source_of(path: Path) -> str:
    with quietly():  # the advice on encodings is for Python
        return read_source(path, "program")


def is_executable(path: Path) -> bool:
    if sys.platform == "win32" and path.suffix.lower() not in (".exe", ".bat", ".cmd", ".com"):
        return False
    return os.access(path, os.X_OK) and path.is_file()


def _c(path: Path, folder: Path) -> list[str]:
    compiler = _tool("C compiler", ["cc", "gcc", "clang"], "CC")
    lenient = [f"-Wno-error={warning}" for warning in _OLD_C]
    return _native([*compiler, "-std=gnu17", *lenient], path, folder)


def _cpp(path: Path, folder: Path) -> list[str]:
    compiler = _tool("C++ compiler", ["c++", "g++", "clang++"], "CXX")
    return _native([*compiler, "-std=gnu++2a"], path, folder)


def _native(compiler: Sequence[str], path: Path, folder: Path) -> list[str]:
    source, built = _copied(path, folder / f"program{path.suffix.lower()}"), folder / "program.exe"
    headers = ["-iquote", str(path.absolute().parent)]
    maths = [] if sys.platform == "win32" else ["-lm", "-pthread"]
    _compile(
        [*compiler, "-O2", "-w", *headers, source.name, "-o", built.name, *maths], path, source
    )
    return [str(built)]


def _java(path: Path, folder: Path) -> list[str]:
    javac, java = _tool("Java compiler", ["javac"]), _tool("Java runtime", ["java"])
    # A public class must be in a file of its own name, and course websites rename files.
    text = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", source_of(path))
    public = re.search(r"(?m)^public\s+(?:\w+\s+)*?class\s+(\w+)", text)
    public = public or re.search(r"\bpublic\s+(?:final\s+)?class\s+(\w+)", text)
    name = public[1] if public else "Program"
    source, classes = _copied(path, folder / f"{name}.java"), folder / "classes"
    classes.mkdir(exist_ok=True)
    options = ["-encoding", "UTF-8", "-proc:none", "-sourcepath", str(path.absolute().parent)]
    _compile([*javac, *options, "-d", classes.name, source.name], path, source)

    mains = [
        file
        for file in sorted(classes.rglob("*.class"), key=lambda file: (file.stem != name, file))
        if _JAVA_MAIN in (code := file.read_bytes()) and b"\x00\x04main" in code
    ]
    if not mains:
        raise InputError("it has no main(String[] args): add one that prints the boards")
    main = ".".join(mains[0].relative_to(classes).with_suffix("").parts)
    return [*java, *_JAVA_OPTIONS, "-cp", str(classes), main]


def _javascript(path: Path, folder: Path) -> list[str]:
    node, settings = _tool("Node.js", ["node", "nodejs"]), folder / "settings.cjs"
    settings.write_text(_PRINT_IN_FULL, encoding="ascii")
    return [*node, "--require", str(settings), str(path.absolute())]


def _tool(kind: str, names: Sequence[str], variable: str = "") -> list[str]:
    """The first of `names` on the path, unless the environment's `variable` chooses another."""
    chosen = shlex.split(os.environ.get(variable, ""), posix=sys.platform != "win32")
    commands = [chosen] if chosen else [[name] for name in names]
    for name, *options in commands:
        if found := shutil.which(name):
            return [str(Path(found).absolute()), *options]
    if chosen:
        raise InputError(f"no {kind} was found: {variable} names {chosen[0]}, which is not there")
    raise InputError(f"no {kind} was found: install one, so that {names[0]} is on the path")


def _copied(path: Path, copy: Path) -> Path:
    """Copy the source in UTF-8, however it was saved."""
    copy.write_text(source_of(path), encoding="utf-8", newline="")
    return copy


def _compile(command: Sequence[str], path: Path, copy: Path) -> None:
    log = copy.with_name("compiler.log")
    with (
        log.open("wb") as file,
        started(
            command,
            {"LC_MESSAGES": "C"},
            cwd=copy.parent,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        ) as process,
    ):
        try:
            status = process.wait(COMPILE_SECONDS)
        except subprocess.TimeoutExpired:
            raise InputError(f"it did not compile in {COMPILE_SECONDS} s") from None
    if status:
        complaint = _first_error(log.read_text(encoding="utf-8", errors="replace"))
        raise InputError(f"it does not compile: {complaint.replace(copy.name, str(path), 1)}")


def _first_error(log: str) -> str:
    if re.search(r"undefined (reference to|symbol:?) \W*(Win)?_?main\b", log, re.IGNORECASE):
        return "it has no main(); add one that prints the boards"
    found = re.search(r"undefined reference.*", log) or re.search(r"(?m)^.*\berror\b.*", log)
    return (found[0] if found else log.strip().partition("\n")[0]).strip()[:300]


LANGUAGES: dict[str, Callable[[Path, Path], list[str]]] = {
    ".c": _c,
    **dict.fromkeys((".cpp", ".cc", ".cxx"), _cpp),
    ".java": _java,
    **dict.fromkeys((".js", ".mjs", ".cjs"), _javascript),
}
