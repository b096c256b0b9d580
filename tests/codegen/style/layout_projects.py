"""Small projects in unlike styles, and what is learned from them."""

from dbjavagenix_tui.codegen.detect.conventions import library_conventions
from dbjavagenix_tui.codegen.detect.style.learn import learn
from dbjavagenix_tui.codegen.options import check_options
from dbjavagenix_tui.codegen.recipe.file import parse_options
from dbjavagenix_tui.codegen.recipe.keys import nested
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.project.read import read_project
from dbjavagenix_tui.schema.model import Table
from tests.project import samples
from tests.project.samples import WEB, application, java, lay_out, pom

JPA = "org.springframework.boot:spring-boot-starter-data-jpa"
MYBATIS = "org.mybatis.spring.boot:mybatis-spring-boot-starter:3.0.5"
PLUS = "com.baomidou:mybatis-plus-spring-boot3-starter:3.5.12"
IMPORTS = """
import jakarta.persistence.*;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.stereotype.*;
import org.springframework.web.bind.annotation.*;
"""


def single(*libraries, head="@SpringBootApplication"):
    build = pom("shop", samples.boot_parent(), samples.dependencies(WEB, *libraries))
    return {"pom.xml": build} | application(head=head)


def source(name, body, module="."):
    return java(name, IMPORTS + body, f"{module}/src/main/java")


def sliced(word, name, table=""):
    """JPA, with a package for each feature, no service interface and little that is public."""
    inner, table = f"com.acme.{word}.internal", table or word
    return (
        source(
            f"{inner}.{name}Entity",
            f'@Entity @Table(name = "{table}") class {name}Entity {{\n  @Id Long id;\n}}',
        )
        | source(
            f"{inner}.{name}Repository",
            f"interface {name}Repository extends JpaRepository<{name}Entity, Long> {{}}",
        )
        | source(f"{inner}.{name}Service", f"@Service class {name}Service {{}}")
        | source(
            f"com.acme.{word}.web.{name}Resource", f"@RestController class {name}Resource {{}}"
        )
    )


def layered():
    """MyBatis with XML, and controllers in another module than the rest."""
    child, scan = samples.child_of("shop"), '@SpringBootApplication @MapperScan("com.acme.**.dao")'
    files = {
        "pom.xml": pom("shop", samples.boot_parent(), samples.modules("app", "stock")),
        "app/pom.xml": pom("app", child, samples.dependencies(WEB, "com.acme:stock:1")),
        "stock/pom.xml": pom("stock", child, samples.dependencies(MYBATIS)),
        **application(module="app", head=scan),
        **source(
            "com.acme.stock.Row",
            "import java.util.Date;\npublic class Row {\n"
            '\t@JsonFormat(pattern = "dd.MM.yyyy HH:mm") private Date created;\n}',
            "stock",
        ),
    }
    for word, name in (("depot", "Bin"), ("depot", "Shelf"), ("buying", "Vendor")):
        for package, simple, body in (
            ("model", name, f"class {name} extends com.acme.stock.Row {{\n\tLong id;\n}}"),
            ("dao", f"{name}Dao", f"interface {name}Dao {{}}"),
            ("service", f"I{name}Service", f"interface I{name}Service {{}}"),
            ("service", f"{name}ServiceImpl", f"class {name}ServiceImpl {{}}"),
        ):
            files |= source(f"com.acme.stock.{package}.{simple}", f"public {body}", "stock")
        controller = f"@RestController public class {name}Controller {{}}"
        files |= source(f"com.acme.web.{word}.{name}Controller", controller, "app")
        table = name.lower()
        files[f"stock/src/main/resources/sql/{name}Dao.xml"] = f"""
            <mapper namespace="com.acme.stock.dao.{name}Dao">
              <select id="find">select * from {table} t where t.gone = 'N'
                <if test="code != null and code != ''">and code = #{{code}}</if></select>
              <update id="save">update {table}
                <set><if test="code != null">code = #{{code}}</if></set> where id = #{{id}}</update>
              <update id="removeOne">update {table} set gone = 'Y' where id = #{{id}}</update>
            </mapper>"""
    return files


def plus(base="public interface Store<T> extends BaseMapper<T> { default void touch() {} }"):
    """MyBatis-Plus, with a base for its mappers and each feature below each layer."""
    mapper = "import com.baomidou.mybatisplus.core.mapper.BaseMapper;\n"
    files = single(PLUS, "org.projectlombok:lombok") | source("com.acme.Store", mapper + base)
    for word, name in (("fleet", "Truck"), ("staff", "Driver")):
        files |= source(
            f"com.acme.po.{word}.{name}PO",
            f'import org.audit.Tracked;\nimport org.audit.Level;\n@TableName("t_{name.lower()}")\n'
            f'@Tracked(Level.FULL) @org.audit.Topic("{name}s")\npublic class {name}PO {{\n'
            '    @TableLogic(value = "1", delval = "0") Integer isActive;\n}',
        )
        files |= source(
            f"com.acme.mapper.{word}.{name}Mapper",
            f"public interface {name}Mapper extends com.acme.Store<{name}PO> {{}}",
        )
        for suffix in ("Form", "VO", "Query"):
            body = f"public class {name}{suffix} {{}}"
            files |= source(f"com.acme.rest.{word}.vo.{name.lower()}.{name}{suffix}", body)
        controller = f"@RestController public class {name}Controller {{}}"
        files |= source(f"com.acme.rest.{word}.{name}Controller", controller)
    return files


def project_of(root, files):
    return read_project(lay_out(root, files))


def learned(root, files, like="", tables=("invoice",)):
    """The options, which have passed the recipe's checks, and the keys that were not learned."""
    project = project_of(root, files)
    flavor = Flavor(library_conventions(project)["flavor"].value)
    style = learn(project, [Table(name, "", name, ()) for name in tables], flavor, like)
    options = {key: value for each in style.learned for key, value in each.options.items()}
    check_options(parse_options(nested({"flavor": flavor.value} | options)))
    return options, [each.key for each in style.not_learned]


def section(options, name):
    return nested(options).get(name, {})
