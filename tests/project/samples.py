"""Small projects on disk, and the pieces of build files that the tests vary."""

from textwrap import dedent

from dbjavagenix_tui.project.model import Dependency, Scope
from dbjavagenix_tui.project.read import read_project

BOOT = "org.springframework.boot"
WEB = f"{BOOT}:spring-boot-starter-web"
RESOURCES = "src/main/resources"

VALIDATION = Dependency(BOOT, "spring-boot-starter-validation")
MYBATIS = Dependency("org.mybatis.spring.boot", "mybatis-spring-boot-starter", "3.0.5")
MAPSTRUCT = Dependency("org.mapstruct", "mapstruct", "1.6.3")
LOMBOK = Dependency("org.projectlombok", "lombok", scope=Scope.PROVIDED)
DRIVER = Dependency("org.postgresql", "postgresql", scope=Scope.RUNTIME)
PROCESSORS = (
    Dependency("org.projectlombok", "lombok", "1.18.48"),
    Dependency("org.projectlombok", "lombok-mapstruct-binding", "0.2.0"),
    Dependency("org.mapstruct", "mapstruct-processor", "1.6.3"),
)


def lay_out(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return root


def java(name, body, folder="src/main/java"):
    """One source file, for a qualified class name."""
    package = name.rpartition(".")[0]
    return {f"{folder}/{name.replace('.', '/')}.java": f"package {package};\n{dedent(body)}"}


def application(name="com.acme.ShopApplication", module=".", head="@SpringBootApplication"):
    simple = name.rpartition(".")[2]
    body = f"""
        import org.springframework.boot.SpringApplication;
        import org.springframework.boot.autoconfigure.SpringBootApplication;

        {head}
        public class {simple} {{
            public static void main(String[] args) {{
                SpringApplication.run({simple}.class, args);
            }}
        }}
    """
    return java(name, body, f"{module}/src/main/java")


def element(name, coordinates, more=""):
    """From `group:artifact:version:scope`, whose last parts may be empty or left out."""
    parts = zip(("groupId", "artifactId", "version", "scope"), coordinates.split(":"), strict=False)
    inner = "".join(f"<{key}>{value}</{key}>" for key, value in parts if value)
    return f"<{name}>{inner}{more}</{name}>"


def dependencies(*entries):
    listed = (each if each.startswith("<") else element("dependency", each) for each in entries)
    return "<dependencies>" + "".join(f"\n    {each}" for each in listed) + "\n  </dependencies>"


def management(*entries):
    return f"<dependencyManagement>{dependencies(*entries)}</dependencyManagement>"


def imported(coordinates):
    return element("dependency", coordinates, "<type>pom</type><scope>import</scope>")


def boot_parent(version="3.5.16"):
    return element("parent", f"{BOOT}:spring-boot-starter-parent:{version}", "<relativePath/>")


def boot_bom(version="3.5.16", *others):
    return management(imported(f"{BOOT}:spring-boot-dependencies:{version}"), *others)


def child_of(artifact, version="1"):
    return element("parent", f"com.acme:{artifact}:{version}")


def modules(*names):
    listed = "".join(f"<module>{name}</module>" for name in names)
    return f"<packaging>pom</packaging><modules>{listed}</modules>"


def properties(values):
    return "<properties>" + "".join(f"<{k}>{v}</{k}>" for k, v in values.items()) + "</properties>"


def default_profile(*parts, others=""):
    default = "<activation><activeByDefault>true</activeByDefault></activation>"
    return f"<profiles><profile>{default}{''.join(parts)}</profile>{others}</profiles>"


def plugin(coordinates):
    return f"<build><plugins>{element('plugin', coordinates)}</plugins></build>"


def compiler(configuration, version="", managed=False):
    coordinates = f"org.apache.maven.plugins:maven-compiler-plugin:{version}"
    declared = element("plugin", coordinates, f"<configuration>{configuration}</configuration>")
    plugins = f"<plugins>{declared}</plugins>"
    inner = f"<pluginManagement>{plugins}</pluginManagement>" if managed else plugins
    return f"<build>{inner}</build>"


def paths(*entries, attribute=""):
    listed = "".join(element("path", each) for each in entries)
    return f"<annotationProcessorPaths {attribute}>{listed}</annotationProcessorPaths>"


def pom(artifact, *parts, version="1"):
    own = f"<groupId>com.acme</groupId><artifactId>{artifact}</artifactId>"
    lines = ["<modelVersion>4.0.0</modelVersion>", f"{own}<version>{version}</version>", *parts]
    return "<project>" + "".join(f"\n  {line}" for line in lines) + "\n</project>\n"


def project_with(root, files, **choices):
    """Reads these files, laid over a plain Boot web project with one module."""
    plain = {"pom.xml": pom("shop", boot_parent(), dependencies(WEB)), **application()}
    if any(name.endswith((".gradle", ".kts")) for name in files):
        del plain["pom.xml"]
    return read_project(lay_out(root, plain | files), **choices)


def libraries(module):
    return {each.artifact: (each.version, each.scope.value) for each in module.dependencies}


def processors(module):
    return [(each.artifact, each.version) for each in module.processors]
