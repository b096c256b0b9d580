"""What `check` and `generate` say of files that are wrong although the generator has no news."""

import shutil

import pytest

from tests.shop import JAVA

ENTITY = f"{JAVA}/entity/Category.java"


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        (ENTITY, "private String name;", "private String name; String name;", "has name twice"),
        (
            f"{JAVA}/dto/CategoryResponse.java",
            "code,\n        String name",
            "name,\n        String code",
            "passes the value of code to CategoryResponse as name",
        ),
    ],
)
def test_check_fails_on_what_a_merge_by_hand_left_wrong(shop, path, old, new, said):
    shop.run("generate", "--tables", "category")
    shop.replace(path, old, new)
    assert said in shop.run("check", expect=1).stderr
    assert said in shop.json("check", expect=1)["faults"][0]
    assert said in shop.run("generate").stderr


def test_adopted_files_say_what_they_lack(shop):
    shop.run("generate", "--tables", "category")
    shop.replace(f"{JAVA}/dao/CategoryDao.java", "int insert(Category entity);", "")
    shop.replace(f"{JAVA}/service/CategoryService.java", "\n}\n", "\n    void mine();\n}\n")
    shutil.rmtree(shop.root / ".dbjavagenix")
    shop.sql("ALTER TABLE category ADD COLUMN short_name TEXT")
    assert "would be adopted without the column short_name" in shop.run("generate", expect=1).stderr
    said = [each.split(". No")[0] for each in shop.json("generate", "--keep-mine")["warnings"]]
    lacks = {each.split()[0].rpartition("/")[2]: each.partition("without ")[2] for each in said}
    files = ["Category", "CategoryConverter", "CategoryServiceImpl"]
    files += ["CategoryRequest", "CategoryResponse", "CategoryFilter"]
    assert lacks == {
        "CategoryDao.java": "insert",
        "CategoryDao.xml": "the column short_name",
        **{f"{name}.java": "the column short_name" for name in files},
    }


def test_a_file_past_the_size_limit_stops_only_a_run_that_would_merge_it(shop):
    shop.run("generate", "--tables", "category")
    shop.replace(ENTITY, "\n}\n", "\n" + "    static { log(1); }\n" * 100_000 + "}\n")
    shop.run("check")
    shop.sql("ALTER TABLE category ADD COLUMN slug TEXT")
    before = shop.snapshot()
    assert "more than 2,000,000 characters" in shop.run("generate", expect=2).stderr
    assert shop.snapshot() == before
