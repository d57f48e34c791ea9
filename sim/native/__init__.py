"""Turns kernels into machine code. All use of numba's and LLVM's internals is in this package."""
