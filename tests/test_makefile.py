import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_too_old_a_python_is_refused_before_anything_is_made(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.version_info = (3, 9, 6)", encoding="utf-8")
    venv = tmp_path / "venv"
    result = subprocess.run(
        ["make", f"{venv}/bin/python", f"VENV={venv}", f"PYTHON={sys.executable}"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode and not venv.exists()
    assert "needs Python 3.11 or later" in result.stderr and "is 3.9." in result.stderr
