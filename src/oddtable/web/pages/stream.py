from oddtable.web import store


def panels(table_id: str, seat: str, query: dict[str, str]) -> dict[str, str]:
    return {"seq": str(store.load(table_id).seq)}
