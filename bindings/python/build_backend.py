"""Builds the package for pip, as PEP 517 describes.

It asks the package index only for what this system lacks, so it works offline where CMake and pybind11 are installed.
The settings are `build-dir`, and any of CMake's variables, as in `pip install -C CORNET_GMP=ON`.
"""

import base64
import hashlib
import importlib
import importlib.util
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PYPROJECT = (HERE / "pyproject.toml").read_text("utf-8")
PROJECT = tomllib.loads(PYPROJECT)["project"]
VERSION = re.findall(r"project\(cornet VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]
STEM = f"{PROJECT['name'].replace('-', '_')}-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: {PROJECT["name"]}
Version: {VERSION}
Summary: {PROJECT["description"]}
License: {PROJECT["license"]["text"]}
Requires-Python: {PROJECT["requires-python"]}
Description-Content-Type: text/markdown

{(ROOT / "docs/python.md").read_text("utf-8")}"""

Settings = dict[str, str] | None


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    has_pybind11 = any(Path(prefix, "include/pybind11").is_dir() for prefix in ("/usr", "/usr/local"))
    return ["cmake>=3.22"] * (shutil.which("cmake") is None) + ["pybind11>=2.10"] * (not has_pybind11)


def compile_module(folder: Path, staging: Path, settings: dict[str, str]) -> None:
    """GMP is left out unless it is asked for, since it would be a second library, under another licence."""
    variables = {
        "CORNET_PYTHON": "ON",
        "CORNET_PROGRAM": "OFF",
        "CORNET_TESTS": "OFF",
        "CORNET_GMP": "OFF",
        "Python3_EXECUTABLE": sys.executable,
    }
    if importlib.util.find_spec("pybind11"):
        variables["PYBIND11_INCLUDE_DIR"] = importlib.import_module("pybind11").get_include()
    definitions = [f"-D{name}={value}" for name, value in (variables | settings).items()]
    for step in (
        ["-S", str(ROOT), "-B", str(folder), *definitions],
        ["--build", str(folder), "--target", "cornet_python", "--parallel", str(os.cpu_count() or 1)],
        ["--install", str(folder), "--component", "python", "--strip", "--prefix", str(staging)],
    ):
        subprocess.run(["cmake", *step], check=True)


def wheel_tag(is_self_contained: bool) -> str:
    """On Linux such a module needs only the C library, and runs wherever that is as new as it is here."""
    system = re.sub(r"[-.]", "_", sysconfig.get_platform())
    library, release = platform.libc_ver()
    if is_self_contained and library == "glibc":
        system = system.replace("linux", f"manylinux_{'_'.join(release.split('.')[:2])}")
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    return f"{python}-{python}{getattr(sys, 'abiflags', '')}-{system}"


def record_of(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    settings = dict(config_settings or {})
    tag = wheel_tag("CORNET_GMP" not in settings)
    about = f"{STEM}.dist-info"
    with tempfile.TemporaryDirectory() as scratch:
        staging = Path(scratch, "staging")
        compile_module(Path(settings.pop("build-dir", Path(scratch, "build"))), staging, settings)
        paths = [*staging.glob("cornet/*"), *HERE.glob("cornet/*.*")]
        files = {f"cornet/{path.name}": path.read_bytes() for path in sorted(paths)}
        files[f"{about}/LICENSE"] = (staging / "LICENSE").read_bytes()
    files[f"{about}/METADATA"] = METADATA.encode()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: cornet\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{about}/RECORD"] = ("".join(map(record_of, files, files.values())) + f"{about}/RECORD,,\n").encode()
    name = f"{STEM}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, contents in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    """It has the layout of the repository, with a second pyproject.toml at its top."""
    name = f"{STEM}.tar.gz"
    at_top = {"PKG-INFO": METADATA, "pyproject.toml": PYPROJECT.replace('["."]', '["bindings/python"]')}
    with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for part in ("CMakeLists.txt", "LICENSE", "bindings/python", "docs/python.md", "engine", "rules"):
            archive.add(ROOT / part, f"{STEM}/{part}", filter=lambda each: None if "__pycache__" in each.name else each)
        for path, text in at_top.items():
            entry = tarfile.TarInfo(f"{STEM}/{path}")
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return name
