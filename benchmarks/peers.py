"""The generators that we measure against: how each is installed, configured and started."""

import subprocess
import sys
from pathlib import Path

from tests.databases import dialect

_HOME = Path(sys.prefix) / "peers"
_JOOQ, _MYBATIS_GENERATOR, _SQLACODEGEN = "3.19.40", "1.4.2", "sqlacodegen==4.0.4"
_JDBC = ("com.mysql:mysql-connector-j:9.4.0", "org.postgresql:postgresql:42.7.8")
_DRIVERS = {"mysql": "com.mysql.cj.jdbc.Driver", "postgresql": "org.postgresql.Driver"}
_PYTHON_DRIVERS = {"mysql": "mysql+pymysql", "postgresql": "postgresql+psycopg"}


def _class_path(name, artifact):
    """Maven resolves it once, so that no measured run pays for Maven."""
    saved = _HOME / name / "classpath"
    if not saved.exists():
        dependencies = "".join(
            "<dependency><groupId>{}</groupId><artifactId>{}</artifactId>"
            "<version>{}</version></dependency>".format(*each.split(":"))
            for each in (artifact, *_JDBC)
        )
        saved.parent.mkdir(parents=True, exist_ok=True)
        (saved.parent / "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>peers</groupId>"
            f"<artifactId>{name}</artifactId><version>1</version>"
            f"<dependencies>{dependencies}</dependencies></project>"
        )
        goal = ["dependency:build-classpath", f"-Dmdep.outputFile={saved}"]
        subprocess.run(["mvn", "-B", "-q", *goal], cwd=saved.parent, check=True)
    return saved.read_text()


def _jdbc_url(database):
    return f"jdbc:{dialect(database.engine)}://{database.host}:{database.port}/{database.name}"


def _schema(database):
    return "public" if database.engine == "postgresql" else database.name


def jooq(database, output):
    configuration = output.with_suffix(".xml")
    configuration.write_text(f"""<configuration>
      <jdbc>
        <driver>{_DRIVERS[dialect(database.engine)]}</driver><url>{_jdbc_url(database)}</url>
        <user>{database.user}</user><password>{database.password}</password>
      </jdbc>
      <generator>
        <database><inputSchema>{_schema(database)}</inputSchema></database>
        <generate><pojos>true</pojos><daos>true</daos></generate>
        <target><packageName>bench</packageName><directory>{output}</directory></target>
      </generator>
    </configuration>""")
    class_path = _class_path("jooq", f"org.jooq:jooq-codegen:{_JOOQ}")
    return ["java", "-cp", class_path, "org.jooq.codegen.GenerationTool", configuration]


def mybatis_generator(database, output):
    configuration = output.with_suffix(".xml")
    target = f'targetPackage="bench" targetProject="{output}"'
    scope = "schema" if database.engine == "postgresql" else "catalog"
    configuration.write_text(f"""<!DOCTYPE generatorConfiguration PUBLIC
      "-//mybatis.org//DTD MyBatis Generator Configuration 1.0//EN"
      "http://mybatis.org/dtd/mybatis-generator-config_1_0.dtd">
    <generatorConfiguration><context id="bench" targetRuntime="MyBatis3">
      <jdbcConnection driverClass="{_DRIVERS[dialect(database.engine)]}"
          connectionURL="{_jdbc_url(database)}"
          userId="{database.user}" password="{database.password}">
        <property name="nullCatalogMeansCurrent" value="true"/>
      </jdbcConnection>
      <javaModelGenerator {target}/>
      <sqlMapGenerator {target}/>
      <javaClientGenerator type="XMLMAPPER" {target}/>
      <table {scope}="{_schema(database)}" tableName="%"/>
    </context></generatorConfiguration>""")
    artifact = f"org.mybatis.generator:mybatis-generator-core:{_MYBATIS_GENERATOR}"
    runner = ["org.mybatis.generator.api.ShellRunner", "-configfile", configuration, "-overwrite"]
    return ["java", "-cp", _class_path("mybatis-generator", artifact), *runner]


def sqlacodegen(database, output):
    environment = _HOME / "sqlacodegen"
    program = environment / "bin" / "sqlacodegen"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        packages = [_SQLACODEGEN, "PyMySQL[rsa]", "psycopg[binary]"]
        subprocess.run([environment / "bin" / "pip", "install", "-q", *packages], check=True)
    kind = dialect(database.engine)
    url = database.url.replace(kind, _PYTHON_DRIVERS[kind], 1)
    return [program, url, "--outfile", output / "models.py"]


PEERS = {
    f"jOOQ {_JOOQ}": jooq,
    f"MyBatis Generator {_MYBATIS_GENERATOR}": mybatis_generator,
    _SQLACODEGEN.replace("==", " "): sqlacodegen,
}
