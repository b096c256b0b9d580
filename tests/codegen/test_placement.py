"""Generated files fit into what the project has set up."""

import pytest

from tests.codegen.generating import generate, make_project

SQL = """
CREATE TABLE sys_user (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE InvoiceLine (id INTEGER PRIMARY KEY, date DATE);
"""
SETTINGS = "src/main/resources/application.properties"


def java(name, header):
    return {
        f"src/main/java/com/acme/own/{name}.java": f"package com.acme.own; {header} {name} {{}}"
    }


@pytest.mark.parametrize(
    ("location", "path"),
    [
        ("", "com/acme/system/dao/SysUserDao.xml"),
        ("classpath*:mapper/**/*Mapper.xml", "mapper/system/SysUserMapper.xml"),
        ("classpath:/sql/*.xml", "sql/SysUserDao.xml"),
        ("classpath:sql/*/*-sql.xml", "sql/system/SysUserDao-sql.xml"),
        ("classpath:sql/One.xml,classpath:more/*.xml", "more/SysUserDao.xml"),
        ("classpath:../up/*.xml", "com/acme/system/dao/SysUserDao.xml"),
    ],
)
def test_xml_goes_where_the_project_looks(schema_of, tmp_path, location, path):
    project = make_project(tmp_path, {SETTINGS: f"mybatis.mapper-locations={location}"})
    made = generate(
        schema_of(SQL), tables=["sys_user"], project=project, prefix_groups={"sys_": "system"}
    )
    assert [spec.path for spec in made.specs if spec.path.endswith(".xml")] == [
        f"src/main/resources/{path}"
    ]


@pytest.mark.parametrize(
    ("scan", "package", "added"),
    [
        ("", "com.acme", ()),
        ('@MapperScan("com.acme.**.dao")', "com.acme", ()),
        ('@MapperScan("com.acme.own")', "com.acme", ("com.acme.dao",)),
        ("", "org.other", ("com.acme", "org.other.dao")),
    ],
)
def test_a_mapper_scan_is_added_only_where_the_daos_would_be_missed(
    schema_of, tmp_path, scan, package, added
):
    project = make_project(tmp_path, java("Scans", f"@Configuration {scan} class"))
    made = generate(schema_of(SQL), project=project, package=package)
    assert made.context.placement.mapper_scan == added
    assert ("DaoScanConfiguration.java" in made.names) == bool(added)


def test_a_shared_class_gives_way_to_the_projects_own(schema_of, tmp_path):
    made = generate(schema_of(SQL), project=make_project(tmp_path, java("PageResult", "class")))
    assert made.spec("GeneratedPageResult.java").template == "PageResult.java.j2"
    assert "GeneratedPageResult<SysUserResponse> list(" in made.text("SysUserService.java")


@pytest.mark.parametrize(
    ("boot", "table", "needed"),
    [("3.5", "InvoiceLine", True), ("3.5", "sys_user", False), ("4.0", "InvoiceLine", False)],
)
def test_a_naming_strategy_is_added_only_where_names_would_change(
    schema_of, tmp_path, boot, table, needed
):
    project = make_project(tmp_path, boot=boot)
    made = generate(schema_of(SQL), tables=[table], project=project, flavor="jpa")
    assert ("QuotedNamesStrategy.java" in made.names) == needed


def test_boot_2_7_gets_javax_and_no_records(schema_of, tmp_path):
    made = generate(schema_of(SQL), project=make_project(tmp_path, boot="2.7"))
    everything = "".join(made.files.values())
    assert "import javax.validation.Valid;" in everything
    for newer in ("jakarta", "record ", "List.of(", "ProblemDetail"):
        assert newer not in everything


@pytest.mark.parametrize(
    ("boot", "package"), [("3.5", "annotation"), ("4.0.0", "annotation"), ("4.0.1", "support")]
)
def test_headers_are_kept_out_of_a_filter_that_has_their_names(schema_of, tmp_path, boot, package):
    made = generate(schema_of(SQL), project=make_project(tmp_path, boot=boot))
    assert f".{package}.ExtendedServletRequestDataBinder;" in made.text(
        "InvoiceLineController.java"
    )
    assert "setHeaderPredicate" not in made.text("SysUserController.java")


def test_files_say_which_beans_they_define(schema_of):
    made = generate(schema_of(SQL), tables=["sys_user"], mapstruct=True)
    assert [spec.bean for spec in made.specs if spec.bean] == [
        "sysUserDao",
        "sysUserConverterImpl",
        "sysUserServiceImpl",
        "sysUserController",
        "crudExceptionHandler",
    ]
