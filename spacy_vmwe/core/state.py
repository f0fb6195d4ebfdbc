"""Learned tables that are saved inside a thinc model, as msgpack and never as pickles."""

from typing import Any

import srsly
from thinc.api import Model, deserialize_attr, serialize_attr


class State:
    """An object in `Model.attrs` whose `stored` fields travel with the weights."""

    def stored(self) -> dict[str, Any]:
        """By default, the attributes that are not private."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def prepare(self) -> None:
        """Rebuild whatever is derived from the stored fields."""

    def restore(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self.prepare()


@serialize_attr.register(State)
def _serialize(_: State, state: State, name: str, model: Model) -> bytes:
    return srsly.msgpack_dumps(state.stored())


@deserialize_attr.register(State)
def _deserialize(state: State, data: bytes, name: str, model: Model) -> State:
    state.restore(srsly.msgpack_loads(data))  # type: ignore[arg-type]
    return state
