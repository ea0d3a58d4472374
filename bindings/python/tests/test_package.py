"""The package as users get it, and what its manual shows. These need the wheel that `./dev wheel` has written."""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import cornet

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "examples"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=1500, **options).stdout


def install_and_run(tmp_path, requirement):
    """In a new environment outside the checkout, which is given no package index."""
    run(sys.executable, "-m", "venv", tmp_path / "new")
    run(tmp_path / "new/bin/pip", "install", "--no-index", "--no-cache-dir", requirement, cwd=tmp_path)
    script = shutil.copy(EXAMPLES / "grown.py", tmp_path)
    assert run(tmp_path / "new/bin/python", script, cwd=tmp_path) == (EXAMPLES / "grown.out").read_text()
    (package,) = tmp_path.glob("new/lib/*/site-packages/cornet")
    return package


def test_the_wheel_is_self_contained(tmp_path):
    (wheel,) = ROOT.glob("dist/cornet_prolog-*.whl")
    package = install_and_run(tmp_path, wheel)
    (module,) = package.glob("_core.*.so")
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "--dynamic", module))
    assert needed and all(re.match(r"ld-linux|lib(c|m|gcc_s)\.so", name) for name in needed)
    assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
    (notices,) = package.parent.glob("cornet_prolog-*.dist-info/LICENSE")
    assert "pybind11" in notices.read_text()


def test_pip_installs_from_git(tmp_path):
    """The repository is made from the files as they stand, so that changes not yet committed are tested too."""
    origin = tmp_path / "origin"
    for part in ("bindings/python", "docs", "engine", "rules"):
        shutil.copytree(ROOT / part, origin / part)
    for part in ("CMakeLists.txt", "LICENSE"):
        shutil.copy(ROOT / part, origin)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for step in (("init", "--quiet"), ("add", "."), (*identity, "commit", "--quiet", "--message=Snapshot")):
        run("git", *step, cwd=origin)
    install_and_run(tmp_path, f"git+{origin.as_uri()}#subdirectory=bindings/python")


def test_the_source_archive_has_what_a_build_needs(tmp_path):
    name = runpy.run_path(ROOT / "bindings/python/build_backend.py")["build_sdist"](tmp_path)
    with tarfile.open(tmp_path / name) as archive:
        archive.extractall(tmp_path)
    top = tmp_path / f"cornet_prolog-{cornet.__version__}"
    assert 'backend-path = ["bindings/python"]' in (top / "pyproject.toml").read_text()
    assert runpy.run_path(top / "bindings/python/build_backend.py")["METADATA"] == (top / "PKG-INFO").read_text()
    parts = (
        "-DCORNET_PYTHON=ON",
        "-DCORNET_PROGRAM=OFF",
        "-DCORNET_TESTS=OFF",
        f"-DPython3_EXECUTABLE={sys.executable}",
    )
    run("cmake", "-S", top, "-B", tmp_path / "build", *parts)


def test_a_cluster_finds_what_one_engine_does():
    example = runpy.run_path(EXAMPLES / "cluster.py")
    alone = [
        answer["Expression"]
        for place in range(1, 10)
        for answer in example["search"](list(range(10, 0, -1)), place, 2016)
    ]
    printed = run(sys.executable, EXAMPLES / "cluster.py", env={**os.environ, "DASK_LOGGING__DISTRIBUTED": "error"})
    assert len(alone) > 1 and printed.splitlines() == [f"{cornet.Term('=', each, 2016)}" for each in alone]
    assert all(eval(str(each)) == pytest.approx(2016) for each in alone)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual(page):
    text = (ROOT / page).read_text()
    scripts = re.findall(r"^```python\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    session = "\n".join(re.findall(r"^```pycon\n(.*?)^```$", text, re.MULTILINE | re.DOTALL))
    assert scripts and all(script in (EXAMPLES / "grown.py").read_text() for script in scripts)
    names = runpy.run_path(EXAMPLES / "grown.py")
    assert doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, names, page, page, 0)).failed == 0


def test_the_docstring():
    assert doctest.testmod(cornet) == (0, 3)
