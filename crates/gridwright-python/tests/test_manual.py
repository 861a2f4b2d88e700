"""The manual's examples run as they are written, one after another."""

import re

from conftest import ROOT


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, names = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL), {}
    assert blocks
    for block in blocks:
        exec(block, names)  # noqa: S102
