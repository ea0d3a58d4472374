"""A host in Python, through ctypes. Usage: python3 python_host.py PATH/TO/libcornet.so"""

import ctypes
import sys
from collections.abc import Iterator
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_size_t, c_void_p
from typing import Any

OK = 0


class Text(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("size", c_size_t))


class Binding(ctypes.Structure):
    _fields_ = (("name", Text), ("value", c_void_p))


SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "engine_new": (c_int, [c_void_p, c_void_p]),
    "engine_free": (None, [c_void_p]),
    "error_text": (c_char_p, [c_void_p]),
    "consult_text": (c_int, [c_void_p, Text, Text]),
    "prepare": (c_int, [c_void_p, Text, c_void_p]),
    "prepared_free": (None, [c_void_p]),
    "query_open": (c_int, [c_void_p, c_void_p, POINTER(Binding), c_size_t, c_void_p, c_void_p]),
    "query_next": (c_int, [c_void_p, c_void_p]),
    "query_close": (c_int, [c_void_p]),
    "answer_get": (c_void_p, [c_void_p, Text]),
    "answer_free": (None, [c_void_p]),
    "integer": (c_void_p, [c_int64]),
    "term_integer": (c_int, [c_void_p, c_void_p]),
}


def text(value: str) -> Text:
    data = value.encode()
    return Text(data, len(data))


class Engine:
    """Rules over integers."""

    def __init__(self, library: str, rules: str) -> None:
        self.c = ctypes.CDLL(library)
        for name, (result, parameters) in SIGNATURES.items():
            function = getattr(self.c, f"cornet_{name}")
            function.restype, function.argtypes = result, parameters
        self.handle = c_void_p()
        self.check(self.c.cornet_engine_new(None, byref(self.handle)))
        self.check(self.c.cornet_consult_text(self.handle, text(rules), text("rules")))

    def close(self) -> None:
        self.c.cornet_engine_free(self.handle)

    def check(self, status: int) -> int:
        if status < 0:
            raise RuntimeError(self.c.cornet_error_text(self.handle).decode() or f"status {status}")
        return status

    def values(self, wanted: str, goal: str, **given: int) -> Iterator[int]:
        prepared, query, answer, value = c_void_p(), c_void_p(), c_void_p(), c_int64()
        self.check(self.c.cornet_prepare(self.handle, text(goal), byref(prepared)))
        bindings = (Binding * len(given))()
        for i, (name, n) in enumerate(given.items()):
            bindings[i] = Binding(text(name), self.c.cornet_integer(n))
        try:
            self.check(self.c.cornet_query_open(self.handle, prepared, bindings, len(given), None, byref(query)))
            while self.check(self.c.cornet_query_next(query, byref(answer))) == OK:
                status = self.c.cornet_term_integer(self.c.cornet_answer_get(answer, text(wanted)), byref(value))
                self.c.cornet_answer_free(answer)
                self.check(status)
                yield value.value
        finally:
            self.c.cornet_query_close(query)
            self.c.cornet_prepared_free(prepared)


if __name__ == "__main__":
    engine = Engine(sys.argv[1], "divisor(N, D) :- between(1, N, D), N mod D =:= 0.")
    print(list(engine.values("D", "divisor(N, D)", N=28)))
    engine.close()
