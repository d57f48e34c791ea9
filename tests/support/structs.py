"""Structs as plain data, and as copies."""

import numpy as np

from meeplecarlo.sim.kernels.structs import Records, Struct, bytes_of, fields_of, read_only, size_of


def snapshot(record, layout):
    """A read-only copy of the record's leading bytes, which shares nothing with it."""
    return layout(read_only(bytes_of(record)[: size_of(layout)].copy()))


def as_data(thing):
    if isinstance(thing, Struct):
        return {name: as_data(getattr(thing, name)) for name in fields_of(type(thing))}
    if isinstance(thing, Records):
        return [as_data(record) for record in thing]
    return thing.tolist() if isinstance(thing, np.ndarray) else thing
