"""The OpenAPI document, made from the declarations that make the routes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, get_args, get_origin

import msgspec

from oddtable import __version__
from oddtable.web.api_shapes import PARTS, Error
from oddtable.web.operations import Operation

Json = dict[str, Any]

_ABOUT = (
    "A live table that runs the rules of four role-playing games. The manual's page on the HTTP API"
    " says which fields and actions later releases keep. They may add more to any answer."
)
_KEYS = {
    "host": "The key that the server prints when it starts.",
    "join": "A table's `join_key`.",
    "seat": "A table's `gm_key`, or a player's `key`.",
    "gm": "A table's `gm_key`.",
}
_ERRORS = {
    400: ("BadInput", "Not understood."),
    401: ("NoKey", "No key was sent."),
    403: ("NotYours", "A wrong key, or not this seat's to do."),
    404: ("NotFound", "No such table or address."),
    408: ("TooSlow", "The body stopped coming."),
    409: ("NotNow", "Not possible now. With `allowable`, a rule forbids it."),
    413: ("TooLarge", "The body is too large."),
    429: ("TooOften", "Past a rate limit. Wait for as long as `Retry-After` says, if it is there."),
    503: ("Unavailable", "The database is away, or the table is held. Send it again."),
    507: ("DiskFull", "The server's disk is full."),
}


class _Schemas:
    """msgspec names the components of all the types together, so each schema is filled in last."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, shape: Any) -> Json:
        schema: Json = {}
        self._wanted.append((shape, schema))
        return schema

    def as_json(self, shape: Any) -> Json:
        return {"application/json": {"schema": self.of(shape)}}

    def fill_in(self) -> Json:
        shapes, blanks = zip(*self._wanted, strict=True)
        template = "#/components/schemas/{name}"
        schemas, components = msgspec.json.schema_components(shapes, ref_template=template)
        for blank, schema in zip(blanks, schemas, strict=True):
            blank.update(schema)
        return components


def document(operations: Iterable[Operation]) -> Json:
    schemas = _Schemas()
    paths: dict[str, Json] = defaultdict(dict)
    for each in operations:
        paths[each.path][each.method.lower()] = _operation(each, schemas)
    responses = {
        name: {"description": meaning, "content": schemas.as_json(Error)}
        for name, meaning in _ERRORS.values()
    }
    security = {
        key: {"type": "http", "scheme": "bearer", "description": what}
        for key, what in _KEYS.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "oddtable", "version": __version__, "description": _ABOUT},
        "paths": paths,
        "components": {
            "schemas": schemas.fill_in(),
            "responses": responses,
            "securitySchemes": security,
        },
    }


def _operation(operation: Operation, schemas: _Schemas) -> Json:
    summary, _, more = operation.about.partition("\n\n")
    errors = {
        str(status): {"$ref": f"#/components/responses/{_ERRORS[status][0]}"}
        for status in sorted(_statuses(operation))
    }
    described: Json = {
        "operationId": operation.name,
        "summary": summary,
        "security": [{operation.key: []}] if operation.key else [],
        "parameters": list(_parameters(operation, schemas)),
        "responses": {"200": {"description": "Done.", "content": _answer(operation, schemas)}}
        | errors,
    }
    if more:
        described["description"] = " ".join(more.split())
    if body := operation.body or operation.file_in:
        described["requestBody"] = {"required": True, "content": schemas.as_json(body)}
    return described


def _statuses(operation: Operation) -> Iterator[int]:
    yield from (400, 413, 429, 503)
    if operation.key:
        yield from (401, 403)
    if operation.parts:
        yield from (404, 409)
    if operation.method == "POST":
        yield from (408, 507)


def _parameters(operation: Operation, schemas: _Schemas) -> Iterator[Json]:
    for name in operation.parts:
        yield {"name": name, "in": "path", "required": True, "schema": schemas.of(PARTS[name])}
    for place, shapes in (("query", operation.query), ("header", operation.headers)):
        for name, shape in shapes.items():
            if get_origin(get_args(shape)[0]) is dict:
                yield {"name": name, "in": place, "content": schemas.as_json(shape)}
            else:
                yield {"name": name, "in": place, "schema": schemas.of(shape)}


def _answer(operation: Operation, schemas: _Schemas) -> Json:
    if not operation.stream:
        return schemas.as_json(operation.answer)
    data = {
        "type": "string",
        "contentMediaType": "application/json",
        "contentSchema": schemas.of(operation.answer),
    }
    fields = {"id": {"type": "string", "pattern": "^[0-9]+$"}, "data": data}
    event = {"type": "object", "properties": fields, "required": list(fields)}
    return {"text/event-stream": {"schema": event}}
