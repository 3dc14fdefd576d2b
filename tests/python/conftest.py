"""What the tests of the Python package share. `CLOBBER` names the command's binary."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def cases():
    """Gives the cases of a file in ../shared/data, or skips the test."""

    def read(name):
        path = ROOT.parent / "shared" / "data" / f"{name}.jsonl"
        if not path.exists():
            pytest.skip(f"../shared/data/{name}.jsonl is absent")
        found = [json.loads(line) for line in path.read_text().splitlines()]
        assert found
        return found

    return read


@pytest.fixture
def command():
    """Runs the command, and gives what it prints."""
    binary = os.path.abspath(os.environ.get("CLOBBER", ROOT / "target" / "debug" / "clobber"))

    def run(*arguments, status=0):
        done = subprocess.run([binary, *arguments], capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
