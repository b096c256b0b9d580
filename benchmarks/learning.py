"""The CPU time that learning the house style adds, on a made-up project of many Java files."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from dbjavagenix_tui.codegen.detect.style.learn import learn
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.project.read import read_project
from tests.codegen.style.layout_projects import JPA, single, source
from tests.project.samples import lay_out

_LIMIT = 3.0
_FILES_IN_A_FEATURE = 8


def feature(number):
    name, package = f"Thing{number}", f"com.acme.area{number // 10}"
    fields = "".join(
        f"    private String part{n};\n    public String getPart{n}() {{ return part{n}; }}\n"
        for n in range(20)
    )
    methods = "".join(
        f"    public {name}VO step{n}(Long id) {{ return Views.of(rows.findById(id)); }}\n"
        for n in range(20)
    )
    handlers = "".join(
        f"    @PreAuthorize(\"hasAuthority('thing{number}:{action}')\")\n"
        f'    @{verb}Mapping("{path}")\n'
        f"    public ResponseEntity<{name}VO> {action}({parameter}) {{\n"
        f"        return ResponseEntity.ok(service.{action}({parameter.split()[-1]}));\n    }}\n"
        for verb, path, action, parameter in (
            ("Get", "", "list", f"{name}Query query"),
            ("Get", "/{id}", "get", "@PathVariable Long id"),
            ("Post", "", "create", f"@RequestBody {name}Form form"),
            ("Put", "", "update", f"@RequestBody {name}Form form"),
            ("Delete", "/{id}", "delete", "@PathVariable Long id"),
        )
    )
    classes = {
        "": ("@Entity public class", f"{{\n{fields}}}"),
        "Repository": ("public interface", f"extends JpaRepository<{name}, Long> {{}}"),
        "Service": ("public interface", "{}"),
        "ServiceImpl": ("@Service public class", f"implements {name}Service {{\n{methods}}}"),
        **dict.fromkeys(("Form", "VO", "Query"), ("public class", f"{{\n{fields}}}")),
        "Controller": (
            f'@RestController @RequestMapping("/thing{number}") public class',
            f"{{\n{handlers}}}",
        ),
    }
    files = {}
    for suffix, (head, body) in classes.items():
        files |= source(f"{package}.{name}{suffix}", f"{head} {name}{suffix} {body}")
    return files


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=5000)
    files = single(JPA)
    for number in range(parser.parse_args().files // _FILES_IN_A_FEATURE):
        files |= feature(number)
    with tempfile.TemporaryDirectory() as folder:
        project = read_project(lay_out(Path(folder), files))
        started = time.process_time()
        style = learn(project, [], Flavor.JPA)
        seconds = time.process_time() - started
    found = f"{len(style.features)} features, {len(style.learned)} conventions"
    print(f"{len(project.types)} classes, {found}: {seconds:.2f} s of CPU")
    if seconds > _LIMIT:
        sys.exit(f"The limit is {_LIMIT:.0f} s.")


if __name__ == "__main__":
    main()
