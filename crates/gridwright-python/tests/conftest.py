"""Levels and the command line, for all the tests. They run against the installed package."""

import functools
import json
import os
import subprocess
from pathlib import Path

import pytest

import gridwright

ROOT = Path(__file__).parents[3]
GAMES = ["dungeon", "words", "robots", "collect", "adventure"]


def cases(name):
    """Small levels whose answers were found by exhaustive search in a separate model of the rules."""
    lines = (ROOT / "crates/gridwright/tests/cases" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


@functools.cache
def mixed_pool(game):
    """Made and written levels, which differ in size and in their actions, channels and features."""
    files = sorted((ROOT / "crates/gridwright/tests/cases").glob(f"{game}*.jsonl"))
    written = [gridwright.Level.from_toml(case["level"]) for file in files for case in cases(file.stem)[:12]]
    size = (16, 16) if game == "dungeon" else None
    return gridwright.Pool([*gridwright.Pool.make(game, 2 if game == "words" else 8, size=size), *written])


def env_id(game):
    return f"gridwright/{game.title()}-v0"


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def pool(game):
    return mixed_pool(game)


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the `gridwright` that `cargo build` made, in the test's own folder."""
    monkeypatch.chdir(tmp_path)
    binary = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/gridwright"
    return lambda line, text="": subprocess.run(
        [binary, *line.split()], input=text, capture_output=True, text=True, check=False
    )
