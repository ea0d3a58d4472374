"""Cornet, a tiny, fast, embeddable Prolog.

>>> engine = Engine()
>>> engine.consult_text("parent(ann, bob). parent(ann, cy).")
[]
>>> [answer["Child"] for answer in engine.query("parent(P, Child)", {"P": "ann"})]
['bob', 'cy']
"""

from ._core import parse
from ._core import version as __version__
from ._engine import Engine, Statistics
from ._errors import (
    BudgetError,
    ConversionError,
    Error,
    HaltError,
    LoadError,
    Message,
    Position,
    StopError,
    UsageError,
)
from ._explanation import Explanation
from ._query import Query
from ._terms import Answer, Prepared, Reference, String, Tagged, Term, Variable

__all__ = [
    "Answer",
    "BudgetError",
    "ConversionError",
    "Engine",
    "Error",
    "Explanation",
    "HaltError",
    "LoadError",
    "Message",
    "Position",
    "Prepared",
    "Query",
    "Reference",
    "Statistics",
    "StopError",
    "String",
    "Tagged",
    "Term",
    "UsageError",
    "Variable",
    "__version__",
    "parse",
]

# Tracebacks and pickles then name each class as its users do, and pickles outlast any change to the modules here.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
