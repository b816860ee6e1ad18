"""A probe of firn's own grants needs a running firn."""

from e2e.conftest import database, make_firn, migrated, shared_postgres

__all__ = ["database", "make_firn", "migrated", "shared_postgres"]
