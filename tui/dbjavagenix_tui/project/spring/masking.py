"""The settings whose values are known to be harmless. All others show only their names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import translate

from dbjavagenix_tui.project.spring.settings import Document

MASK = "***"

# In lower case and without hyphens. A star stands for any text.
_HARMLESS = """
    spring.datasource.url spring.datasource.*jdbcurl spring.datasource.*.url spring.flyway.url
    spring.datasource.*driverclassname spring.datasource.*username spring.datasource.type
    spring.datasource.dynamic.primary spring.datasource.dynamic.strict spring.datasource.*poolsize
    spring.datasource.*minimumidle spring.datasource.*timeout spring.datasource.*maxlifetime
    spring.application.name spring.profiles spring.profiles.* spring.config.activate.*
    spring.main.* spring.mvc.* spring.jackson.* spring.servlet.multipart.* spring.threads.*
    spring.data.web.* spring.cache.type spring.sql.init.mode spring.sql.init.*locations
    spring.jpa.database spring.jpa.databaseplatform spring.jpa.generateddl spring.jpa.hibernate.*
    spring.jpa.openinview spring.jpa.showsql spring.jpa.properties.hibernate.dialect
    spring.jpa.properties.hibernate.defaultschema spring.jpa.properties.hibernate.formatsql
    spring.flyway.enabled spring.flyway.locations spring.flyway.schemas spring.flyway.table
    spring.flyway.defaultschema spring.flyway.baseline* spring.liquibase.enabled
    spring.liquibase.changelog spring.liquibase.defaultschema
    server.port server.address server.shutdown server.servlet.contextpath server.error.*
    server.servlet.encoding.* server.compression.* server.ssl.enabled
    management.server.port management.endpoints.web.* logging.level.*
    mybatis*.mapperlocations mybatis*.configlocation mybatis*.typealiasespackage
    mybatis*.typehandlerspackage mybatis*.configuration.mapunderscoretocamelcase
    mybatis*.configuration.logimpl mybatisplus.globalconfig.dbconfig.*
    springdoc.apidocs.enabled springdoc.apidocs.path springdoc.swaggerui.enabled
    springdoc.swaggerui.path
"""
_IS_HARMLESS = re.compile("|".join(map(translate, _HARMLESS.split()))).match
_PLAIN_URL = re.compile(r"[\w:/.,\[\]${}*~-]*")
_SCHEME = re.compile(r"(?:jdbc:)?\w+:|")


def _plain_key(key: str) -> str:
    return re.sub(r"[-_]|\[\d+\]", "", key.lower()).replace("[", ".")


def masked(documents: Sequence[Document]) -> list[Document]:
    """Before placeholders are filled, so that none carries a secret into a harmless setting."""
    return [
        replace(
            each,
            entries={
                key: value if _IS_HARMLESS(_plain_key(key)) and not each.secret else MASK
                for key, value in each.entries.items()
            },
        )
        for each in documents
    ]


def without_login(key: str, value: str) -> str:
    """Cuts a URL off where a login or its parameters could start."""
    if not (_plain_key(key).endswith("url") or ":/" in value):
        return value
    kept = (_SCHEME if "@" in value else _PLAIN_URL).match(value)
    return value if kept and kept[0] == value else f"{kept[0] if kept else ''}{MASK}"
