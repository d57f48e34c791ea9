"""SOAP (Vyas et al. 2024): Adam, run in the eigenbases of a matrix's gradients, by rows and by columns."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...sim.learning.network import Matrix

_MOMENTUM: Final = 0.9
_MEMORY: Final = 0.99
_STEPS_A_BASIS: Final = 20
_TINY: Final = 1e-12  # numbers that decay below single precision's range are very slow to work with


def fresh_memory(rows: int, columns: int) -> dict[str, Matrix]:
    sides = {"rows": rows, "columns": columns}
    memory = {name: np.zeros((rows, columns), np.float32) for name in ("mean", "square")}
    memory |= {name: np.zeros((size, size), np.float32) for name, size in sides.items()}
    return memory | {f"{name}_basis": np.eye(size, dtype=np.float32) for name, size in sides.items()}


def _flushed(matrix: Matrix) -> Matrix:
    matrix[np.abs(matrix) < _TINY] = 0
    return matrix


def _turn_bases(memory: dict[str, Matrix]) -> None:
    old_rows, old_columns = memory["rows_basis"], memory["columns_basis"]
    for side in ("rows", "columns"):
        basis = np.linalg.eigh(_flushed(memory[side]).astype(np.float64))[1]
        memory[f"{side}_basis"] = _flushed(basis.astype(np.float32))
    by_rows = _flushed(np.square(memory["rows_basis"].T @ old_rows))
    by_columns = _flushed(np.square(old_columns.T @ memory["columns_basis"]))
    memory["square"] = by_rows @ memory["square"] @ by_columns
    _flushed(memory["mean"])


def direction(memory: dict[str, Matrix], gradient: Matrix, step: int) -> Matrix:
    """For this step, from 1. Its entries are at most about 1."""
    memory["mean"] += (1 - _MOMENTUM) * (gradient - memory["mean"])
    memory["rows"] += (1 - _MEMORY) * (gradient @ gradient.T - memory["rows"])
    memory["columns"] += (1 - _MEMORY) * (gradient.T @ gradient - memory["columns"])
    if step % _STEPS_A_BASIS == 0 or step in (1, 2, 4, 8):
        _turn_bases(memory)
    rows, columns = memory["rows_basis"], memory["columns_basis"]
    memory["square"] += (1 - _MEMORY) * (np.square(rows.T @ gradient @ columns) + _TINY - memory["square"])
    turned = rows.T @ memory["mean"] @ columns / np.sqrt(memory["square"] / (1 - _MEMORY**step))
    found: Matrix = rows @ turned @ columns.T
    return found
