"""Copies that refuse a change, which would otherwise be lost in silence."""

from typing import Any, NoReturn, TypeVar

_Item = TypeVar("_Item")


class Metadata(dict[str, str]):
    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError('this is a copy; use obj.set_metadata("labels", key, value) or the like')

    __setitem__ = __delitem__ = update = setdefault = pop = clear = _refuse


class Items(list[_Item]):
    def _refuse(self, *_: Any) -> NoReturn:
        raise TypeError("this is a copy; use resources.add(data) or obj.remove()")

    __setitem__ = __delitem__ = append = extend = insert = remove = pop = clear = _refuse
