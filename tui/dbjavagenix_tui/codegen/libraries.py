"""The Java libraries that generated code uses, and which versions fit each Boot line."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from msgspec import Struct

from dbjavagenix_tui.project.build import BOOT_GROUP
from dbjavagenix_tui.project.model import Dependency, Project, Scope, Version, version_of

_MYBATIS = "org.mybatis.spring.boot:mybatis-spring-boot-starter"
_PLUS_2 = "com.baomidou:mybatis-plus-boot-starter"
_PLUS_3 = "com.baomidou:mybatis-plus-spring-boot3-starter"
_PLUS_4 = "com.baomidou:mybatis-plus-spring-boot4-starter"
_SPRINGDOC = "org.springdoc:springdoc-openapi-starter-webmvc-ui"


class BootLine(Struct, frozen=True):
    """What to add on one line of Spring Boot, as `group:artifact:version`."""

    latest: str
    web: str
    mybatis: str
    mybatis_plus: str
    springdoc: str


def _boot2(latest: str, mybatis: str, springdoc: str) -> BootLine:
    docs = f"org.springdoc:springdoc-openapi-ui:{springdoc}"
    return BootLine(latest, "web", f"{_MYBATIS}:{mybatis}", f"{_PLUS_2}:3.5.16", docs)


def _boot3(latest: str, springdoc: str) -> BootLine:
    plus = f"{_PLUS_3}:3.5.18"
    return BootLine(latest, "web", f"{_MYBATIS}:3.0.5", plus, f"{_SPRINGDOC}:{springdoc}")


def _boot4(latest: str, mybatis: str, springdoc: str) -> BootLine:
    plus = f"{_PLUS_4}:3.5.17"
    return BootLine(latest, "webmvc", f"{_MYBATIS}:{mybatis}", plus, f"{_SPRINGDOC}:{springdoc}")


BOOT_LINES: dict[Version, BootLine] = {
    (2, 3): _boot2("2.3.12.RELEASE", "2.1.4", "1.5.13"),
    (2, 4): _boot2("2.4.13", "2.1.4", "1.5.13"),
    (2, 5): _boot2("2.5.15", "2.2.2", "1.5.13"),
    (2, 6): _boot2("2.6.15", "2.2.2", "1.8.0"),
    (2, 7): _boot2("2.7.18", "2.3.2", "1.8.0"),
    (3, 2): _boot3("3.2.12", "2.5.0"),
    (3, 3): _boot3("3.3.13", "2.6.0"),
    (3, 4): _boot3("3.4.13", "2.8.17"),
    (3, 5): _boot3("3.5.16", "2.9.1"),
    (4, 0): _boot4("4.0.10", "4.0.1", "3.0.3"),
    (4, 1): _boot4("4.1.3", "4.1.0", "3.1.1"),
    (4, 2): _boot4("4.2.0", "4.1.0", "3.2.0"),
}

# Spring 5.2 cannot scan the class files of a later Java.
NEWEST_JAVA_OF_BOOT_2_3 = 15
# Earlier releases cannot name the class of a lambda on JDK 15 and later.
PLUS_FOR_JDK_15: Version = (3, 4)
# The first line whose Jackson reads a record.
RECORDS_FROM: Version = (2, 5)

# Older Boot lines manage drivers that cannot return a generated key.
SQLITE_JDBC = "3.50.3.0"
LOMBOK = Dependency("org.projectlombok", "lombok", "1.18.48")
MAPSTRUCT_PROCESSOR = Dependency("org.mapstruct", "mapstruct-processor", "1.6.3")
LOMBOK_BINDING = Dependency("org.projectlombok", "lombok-mapstruct-binding", "0.2.0")


# Patterns of `group:artifact` that are, or are known to bring, each library.
BCRYPT = "new org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder().encode({value})"
RESOURCE_SERVERS = ("org.springframework.*:spring-*oauth2-resource-server",)
SPRING_SECURITY = (
    "org.springframework.boot:spring-boot-starter-security*",
    "org.springframework.boot:spring-boot-starter-oauth2-*",
    "org.springframework.security:spring-security-config",
    "org.springframework.security:spring-security-web",
)
PLUS_STARTERS = (_PLUS_2, _PLUS_3, _PLUS_4, "com.github.yulichang:mybatis-plus-join-boot-starter")
MYBATIS_STARTERS = (
    _MYBATIS,
    "com.github.pagehelper:pagehelper-spring-boot-starter",
    "tk.mybatis:mapper-spring-boot-starter",
)
JPA_STARTERS = (f"{BOOT_GROUP}:spring-boot-starter-data-jpa",)
OPENAPI = ("org.springdoc:springdoc-openapi-*", "com.github.xiaoymin:knife4j-openapi3-*")
SWAGGER_2 = (
    "io.springfox:springfox-swagger2",
    "io.springfox:springfox-boot-starter",
    "com.github.xiaoymin:knife4j-spring-boot-starter",
    "com.github.xiaoymin:knife4j-micro-spring-boot-starter",
    "com.github.xiaoymin:knife4j-openapi2-*",
    "com.spring4all:swagger-spring-boot-starter",
)
MAPSTRUCT = ("org.mapstruct:mapstruct", "org.mapstruct:mapstruct-jdk8")


class Need(Struct, frozen=True):
    purpose: str
    dependency: Dependency
    provided_by: tuple[str, ...] = ()
    package: str = ""
    """Code that imports from it shows that some other library brings this one."""
    doubt: str = ""
    """What may still go wrong then, where the package is only an API."""

    @property
    def title(self) -> str:
        """At the start of a sentence: `The web starter`, but `Lombok`."""
        return f"The {self.purpose}" if " " in self.purpose else self.purpose

    def found_in(self, dependencies: Iterable[Dependency]) -> Dependency | None:
        """Only a library that is merely run may be on the run-time class path alone."""
        hidden = {Scope.TEST, Scope.RUNTIME} - {self.dependency.scope}
        visible = (dependency for dependency in dependencies if dependency.scope not in hidden)
        return first_match(visible, (self.dependency.key, *self.provided_by))


def first_match(dependencies: Iterable[Dependency], patterns: Iterable[str]) -> Dependency | None:
    patterns = tuple(patterns)
    matches = (d for d in dependencies if any(fnmatchcase(d.key, each) for each in patterns))
    return next(matches, None)


def used_library(project: Project, patterns: Iterable[str]) -> Dependency | None:
    """The first match among the target module's dependencies, leaving out those of its tests."""
    used = (each for each in project.target.dependencies if each.scope is not Scope.TEST)
    return first_match(used, patterns)


def line_for(boot: Version) -> BootLine:
    """The line itself or, for one that is not listed, the nearest of the same generation."""
    return BOOT_LINES[min(BOOT_LINES, key=lambda at: (abs(at[0] - boot[0]), abs(at[1] - boot[1])))]


def coordinates(text: str, scope: Scope = Scope.COMPILE) -> Dependency:
    group, artifact, *version = text.split(":")
    return Dependency(group, artifact, version[0] if version else None, scope)


class Misfit(Struct, frozen=True):
    """Versions of a library, from `low` to below `high`, that fail on some lines of Boot."""

    pattern: str
    boot_low: Version
    boot_high: Version
    low: Version
    high: Version
    effect: str
    replacement: str
    """The field of BootLine that holds what to use instead."""

    def applies(self, dependency: Dependency, boot: Version) -> bool:
        version = version_of(dependency.version or "")
        any_version = (self.low, self.high) == (_ANY, _END)
        return (
            fnmatchcase(dependency.key, self.pattern)
            and self.boot_low <= boot < self.boot_high
            and (any_version or (bool(version) and self.low <= version < self.high))
        )


_ANY: Version = (0,)
_END: Version = (9999,)
_NO_START = "the application does not start"
_NO_DOCS = "/v3/api-docs fails"
_SPRINGDOC_2 = "org.springdoc:springdoc-openapi-starter-*"

MISFITS = (
    Misfit(_MYBATIS, _ANY, (3,), (3,), _END, _NO_START, "mybatis"),
    Misfit(_MYBATIS, (3,), (3, 2), _ANY, (3,), _NO_START, "mybatis"),
    Misfit(_MYBATIS, (3, 2), (4,), _ANY, (3, 0, 3), _NO_START, "mybatis"),
    Misfit(_MYBATIS, (3,), (4,), (4,), _END, _NO_START, "mybatis"),
    Misfit(_MYBATIS, (4,), _END, _ANY, (4,), _NO_START, "mybatis"),
    Misfit(_PLUS_2, (3, 2), _END, _ANY, _END, _NO_START, "mybatis_plus"),
    Misfit(_PLUS_3, _ANY, (3,), _ANY, _END, _NO_START, "mybatis_plus"),
    Misfit(_PLUS_3, (3, 2), (4,), _ANY, (3, 5, 5), _NO_START, "mybatis_plus"),
    Misfit(_PLUS_3, (4,), _END, _ANY, _END, _NO_START, "mybatis_plus"),
    Misfit(_PLUS_4, _ANY, (4,), _ANY, _END, _NO_START, "mybatis_plus"),
    Misfit(_PLUS_4, (4,), _END, _ANY, (3, 5, 15), _NO_START, "mybatis_plus"),
)

DOCS_MISFITS = (
    Misfit("org.springdoc:springdoc-openapi-ui", (3,), _END, _ANY, _END, _NO_DOCS, "springdoc"),
    Misfit(_SPRINGDOC_2, _ANY, (3,), _ANY, _END, _NO_DOCS, "springdoc"),
    Misfit(_SPRINGDOC_2, (3,), (3, 4), (2, 7), _END, _NO_DOCS, "springdoc"),
    Misfit(_SPRINGDOC_2, (3, 4), (4,), _ANY, (2, 7), _NO_DOCS, "springdoc"),
    Misfit(_SPRINGDOC_2, (3, 4), (4,), (3,), _END, _NO_DOCS, "springdoc"),
    Misfit(_SPRINGDOC_2, (4,), _END, _ANY, (3,), _NO_DOCS, "springdoc"),
    Misfit(OPENAPI[1], (3, 4), _END, _ANY, (4, 6), _NO_DOCS, "springdoc"),
)
