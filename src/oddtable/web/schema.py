"""Which migrations a database has had. Django is asked directly: its command starts slowly."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from oddtable.errors import Refusal

APP = "web"


class Schema:
    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(connection)
        loader = self._executor.loader
        known = {name for app, name in loader.disk_migrations if app == APP}
        applied = {name for app, name in loader.applied_migrations if app == APP}
        if applied - known:
            raise Refusal(
                "A newer oddtable has upgraded these tables. Upgrade this one too,"
                " or go back to the copy made before that upgrade."
            )
        self.latest = max(known)
        self.version = max(applied, default="")  # none, in an empty database

    def migrate(self, to: str = "") -> ProjectState:
        return self._executor.migrate([(APP, to or self.latest)])
