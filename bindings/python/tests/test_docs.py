"""The manual's examples run as they are written."""

import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["python.md", "cluster.md"])
def test_a_page_prints_what_it_says(page, checkout):
    text = (checkout / "docs" / page).read_text()
    code, printed = (
        "".join(re.findall(rf"^```{fence}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE))
        for fence in ("python", "text")
    )
    assert printed
    Path("example.py").write_text(code)
    ran = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout == printed
