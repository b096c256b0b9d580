"""What Maven 4 lets a pom leave out."""

import pytest

from dbjavagenix_tui.project.read import find_root, read_project
from tests.project.samples import WEB, application, boot_parent, dependencies, lay_out, pom


def child(name, *needs):
    return f"<project><parent/><artifactId>{name}</artifactId>{dependencies(*needs)}</project>"


def build(root, model="4.1.0", listed=""):
    top = pom("top", boot_parent(), "<packaging>pom</packaging>", listed).replace("4.0.0", model)
    poms = {"web/pom.xml": child("web", "com.acme:core"), "core/pom.xml": child("core", WEB)}
    return lay_out(root, {"pom.xml": top, **poms, **application(module="web")})


def test_subprojects_need_no_list_and_take_their_group_from_the_pom_above(tmp_path):
    project = read_project(find_root(build(tmp_path) / "web"))
    assert (project.module.name, project.module.siblings) == ("web", ("core",))
    assert [each.key for each in project.module.dependencies] == [WEB]
    assert (project.boot_version, project.module.tokens["project.version"]) == ("3.5.16", "1")


@pytest.mark.parametrize(("model", "listed"), [("4.0.0", ""), ("4.1.0", "<subprojects/>")])
def test_the_older_model_and_an_empty_list_find_none(model, listed, tmp_path):
    assert find_root(build(tmp_path, model, listed) / "web") == tmp_path / "web"
