"""The dependencies and annotation processors that the generated code needs in the build."""

import re

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.libraries import (
    LOMBOK,
    LOMBOK_BINDING,
    MAPSTRUCT,
    MAPSTRUCT_PROCESSOR,
    OPENAPI,
    SPRING_SECURITY,
    SWAGGER_2,
    Need,
    coordinates,
    line_for,
)
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.jdbc import JDBC_PREFIX
from dbjavagenix_tui.project.build import BOOT_GROUP
from dbjavagenix_tui.project.model import Dependency, Scope, Version

_WEB = tuple(
    f"{BOOT_GROUP}:spring-boot-starter-{name}"
    for name in ("web", "webmvc", "data-rest", "hateoas", "web-services")
)
_MVC = "org.springframework.web.servlet"
_VALIDATION = (f"{BOOT_GROUP}:spring-boot-starter-validation", "org.hibernate*:hibernate-validator")
_SWAGGER_2 = Need(
    "Swagger 2 library",
    coordinates("io.swagger:swagger-annotations:1.6.14"),
    SWAGGER_2,
    "io.swagger.annotations",
)
_CRYPTO = Need(
    "password hashing library",
    coordinates("org.springframework.security:spring-security-crypto"),
    (*SPRING_SECURITY, "org.springframework.security:spring-security-core"),
    "org.springframework.security.crypto",
)


def _driver(name: str, key: str, *others: str) -> Need:
    return Need(f"{name} driver", coordinates(key, Scope.RUNTIME), others)


# By the word after `jdbc:`, since a MariaDB server is reached through either of two drivers.
_DRIVERS = {
    "mysql": _driver("MySQL", "com.mysql:mysql-connector-j", "mysql:mysql-connector-java"),
    "mariadb": _driver("MariaDB", "org.mariadb.jdbc:mariadb-java-client"),
    "postgresql": _driver("PostgreSQL", "org.postgresql:postgresql"),
    "h2": _driver("H2", "com.h2database:h2"),
    "sqlite": _driver("SQLite", "org.xerial:sqlite-jdbc"),
}
# Boot before 2.7 manages the driver's version under its old name.
_OLD_MYSQL = _driver("MySQL", "mysql:mysql-connector-java", "com.mysql:mysql-connector-j")


def driver_of(jdbc_url: str) -> str | None:
    found = re.match(rf"{JDBC_PREFIX}(\w+)", jdbc_url)
    return found[1] if found and found[1] in _DRIVERS else None


def needs(options: Options, layers: set[Layer], boot: Version, driver: str | None) -> list[Need]:
    """What the code for these layers needs. Without a driver, no database is known yet."""
    line = line_for(boot)
    web = coordinates(f"{BOOT_GROUP}:spring-boot-starter-{line.web}")
    mapstruct = Dependency("org.mapstruct", "mapstruct", MAPSTRUCT_PROCESSOR.version)
    flavor = FLAVORS[options.flavor]
    has_dtos = Layer.DTO in layers
    candidates = (
        (Layer.CONTROLLER in layers, Need("web starter", web, _WEB, _MVC)),
        (has_dtos, _validation(boot)),
        (True, flavor.starter(line)),
        (
            options.openapi and has_dtos,
            Need("OpenAPI starter", coordinates(line.springdoc), OPENAPI, "org.springdoc"),
        ),
        (Layer.SERVICE in layers and _CRYPTO.package in options.hash_password, _CRYPTO),
        (options.swagger2 and has_dtos, _SWAGGER_2),
        (
            options.mapstruct and Layer.MAPPER in layers,
            Need("MapStruct", mapstruct, MAPSTRUCT, "org.mapstruct"),
        ),
        (options.lombok, Need("Lombok", coordinates(LOMBOK.key, Scope.PROVIDED), (), "lombok")),
    )
    found = [need for wanted, need in candidates if wanted]
    if not driver:
        return found
    jdbc = _OLD_MYSQL if driver == "mysql" and boot < (2, 7) else _DRIVERS[driver]
    return [*found, *flavor.driver_needs(boot, driver), jdbc]


def needs_of_tests(boot: Version, spring_security: bool) -> list[Need]:
    starter, modular = f"{BOOT_GROUP}:spring-boot-starter", boot >= (4,)
    mvc = coordinates(f"{starter}-{'webmvc-' * modular}test", Scope.TEST)
    own = "org.springframework.security:spring-security-test"
    security = coordinates(f"{starter}-security-test" if modular else own, Scope.TEST)
    classic = f"{starter}-test-classic"
    return [
        Need("test starter", mvc, (classic,)),
        *[Need("test library of Spring Security", security)] * spring_security,
    ]


def _validation(boot: Version) -> Need:
    package = f"{'jakarta' if boot >= (3,) else 'javax'}.validation"
    doubt = "no request is validated unless it brings a validator too"
    return Need("validation starter", coordinates(_VALIDATION[0]), _VALIDATION, package, doubt)


def processors(options: Options, layers: set[Layer]) -> list[Dependency]:
    """Annotation processors, in the order in which they must run."""
    mapstruct = options.mapstruct and Layer.MAPPER in layers
    candidates = (
        (options.lombok, LOMBOK),
        (options.lombok and mapstruct, LOMBOK_BINDING),
        (mapstruct, MAPSTRUCT_PROCESSOR),
    )
    return [processor for wanted, processor in candidates if wanted]
