"""Large results that come out of the cache only if somebody looks at them."""

import pickle
from typing import Generic, TypeVar

T = TypeVar("T")


class Deferred(Generic[T]):
    """Holds a value. Once it has been pickled, it is unpickled only on first use."""

    def __init__(self, value: T) -> None:
        self._values, self._pickled = [value], b""

    @property
    def value(self) -> T:
        self._values = self._values or [pickle.loads(self._pickled)]
        return self._values[0]

    def __getstate__(self) -> bytes:
        self._pickled = self._pickled or pickle.dumps(self.value)
        return self._pickled

    def __setstate__(self, pickled: bytes) -> None:
        self._values, self._pickled = [], pickled
