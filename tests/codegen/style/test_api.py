"""What is learned from the controllers and services of small projects in unlike styles."""

import msgspec
import pytest

from dbjavagenix_tui.codegen.detect.style.api import learn_api
from dbjavagenix_tui.codegen.detect.style.examples import find_feature, nearest
from dbjavagenix_tui.codegen.detect.style.features import features_of
from dbjavagenix_tui.codegen.detect.style.model import Learned
from dbjavagenix_tui.codegen.recipe.model import Options
from tests.project.samples import java, project_with

IMPORTS = """
    import com.acme.core.*;
    import java.util.List;
    import org.springframework.http.*;
    import org.springframework.security.access.prepost.PreAuthorize;
    import org.springframework.web.bind.annotation.*;
"""
GUARD = "@org.springframework.security.access.prepost.PreAuthorize"
FEATURES = (("Order", "order", "订单"), ("PriceList", "price-list", "价目"), ("Tax", "tax", "税"))


def core(name, body):
    return java(f"com.acme.core.{name}", f"import java.util.List;\n{body}")


def controllers(members, head="", parent="", imports="", features=FEATURES):
    """In the source, NAME, WORD and TITLE stand for each feature's own words."""
    files = {}
    for name, word, title in features:
        source = f"""{IMPORTS}{imports}
            @RestController @RequestMapping("/shop/WORD") {head}
            public class NAMEController {parent} {{ {members} }}"""
        for mark, text in (
            ("NAME", name),
            ("WORD", word),
            ("TITLE", title),
            ("CAPS", name.upper()),
        ):
            source = source.replace(mark, text)
        files |= java(f"com.acme.web.{name}Controller", source)
    return files


def crud(guard="", returns="NAME", value="null"):
    """In the guard, VERB stands for the operation."""
    handlers = {
        "list": f"@GetMapping public List<NAME> list() {{ return {value}; }}",
        "get": f'@GetMapping("/{{id}}") public {returns} get(@PathVariable Long id) '
        f"{{ return {value}; }}",
        "add": f"@PostMapping public {returns} create(@RequestBody NAME row) {{ return {value}; }}",
        "edit": f'@PutMapping("/{{id}}") public {returns} update(@PathVariable Long id, '
        f"@RequestBody NAME row) {{ return {value}; }}",
        "drop": '@DeleteMapping("/{id}") public void delete(@PathVariable Long id) {}',
    }
    return "\n".join(f"{guard.replace('VERB', verb)} {text}" for verb, text in handlers.items())


@pytest.fixture
def learn(tmp_path):
    """Gives the options by dotted key, and the keys that are not learned."""

    def run(files, like="OrderController"):
        project = project_with(tmp_path, files)
        features = features_of(project)
        example = find_feature(features, like)
        found = list(learn_api(project, nearest(features, example), example))
        learned = [each for each in found if isinstance(each, Learned)]
        assert len({each.id for each in learned}) == len(learned)
        options = {key: value for each in learned for key, value in each.options.items()}
        nested = {}
        for key, value in options.items():
            *tables, last = key.split(".")
            table = nested
            for name in tables:
                table = table.setdefault(name, {})
            table[last] = value
        msgspec.convert(nested, Options)
        return options, [each.key for each in found if not isinstance(each, Learned)]

    return run


def test_a_project_in_our_own_style_needs_only_its_route(learn):
    assert learn(controllers(crud())) == ({"route": "/shop/{name:kebab}"}, [])


@pytest.mark.parametrize(
    ("base", "extends"),
    [
        ("public class Base { Base(Users users) {} }", False),
        ("@RequiredArgsConstructor public class Base { private final Users users; }", False),
        ("@AllArgsConstructor public class Base { private Users users; }", False),
        ("@AllArgsConstructor @NoArgsConstructor public class Base { Users users; }", True),
        ("@RequiredArgsConstructor public class Base { final int most = 9; Users users; }", True),
    ],
)
def test_a_base_class_is_extended_unless_its_constructor_needs_arguments(learn, base, extends):
    options, missing = learn(controllers(crud(), parent="extends Base") | core("Base", base))
    assert ("extends.controller" in options) is extends
    assert ("extends.controller" in missing) is not extends


def test_helpers_of_a_base_class(learn):
    base = """
        public class Base {
            static final String FROM = "current";
            protected void page() { use(Web.getParameter(FROM, 1), Web.getParameter("limit", 15)); }
            protected Reply done(String message) { return null; }
            protected Reply done(Object data) { return null; }
            protected Reply changed(int rows) { return null; }
            protected String who() { return Logins.current().name(); }
            protected Grid grid(List<?> rows) {
                Grid grid = new Grid();
                grid.setStatus(0);
                grid.setItems(rows);
                grid.setCount(totalOf(rows));
                return grid;
            }
        }"""
    members = """
        @PreAuthorize("@acl.any('shop:WORD:list','shop:user:list')") @GetMapping("list")
        public Grid list(NAME filter) { page(); return grid(service.list(filter)); }
        @PreAuthorize("@acl.any('shop:WORD:see')") @GetMapping("{id}")
        public Reply get(@PathVariable Long id) { return done(service.get(id)); }
        @PreAuthorize("@acl.any('shop:WORD:add')") @Audit(title = "新增TITLE") @PostMapping
        public Reply add(@RequestBody NAME row) {
            row.setCreatedBy(who());
            return changed(service.add(row));
        }
        @PreAuthorize("@acl.any('shop:WORD:edit')") @PutMapping
        public Reply edit(@RequestBody NAME row) { return changed(service.edit(row)); }
        @PreAuthorize("@acl.any('shop:WORD:drop')") @DeleteMapping("{ids}")
        public Reply drop(@PathVariable Long[] ids) { return changed(service.drop(ids)); }"""
    options, missing = learn(
        controllers(members, parent="extends Base")
        | core("Base", base)
        | core("Audit", "public @interface Audit { String title(); }")
        | core("Logins", "public class Logins {}")
        | core("Reply", "public class Reply { public static Reply ok() { return null; } }")
        | core("Grid", "@Data public class Grid { int status; int count; List<?> items; }")
    )
    assert missing == []
    expected = {
        "operations": ["list", "get", "create", "update", "patch", "delete_many"],
        "extends.controller": "com.acme.core.Base",
        "endpoints.list.path": "/list",
        "endpoints.list.annotations": [f"""{GUARD}("@acl.any('shop:{{name:kebab}}:list')")"""],
        "endpoints.create.annotations": [
            f"""{GUARD}("@acl.any('shop:{{name:kebab}}:add')")""",
            '@com.acme.core.Audit(title = "新增{comment}")',
        ],
        "endpoints.create.returns": "nothing",
        "endpoints.update.key": "body",
        "endpoints.delete_many.path": "/{key}",
        "results.row.expression": "done({value})",
        "results.none.expression": "com.acme.core.Reply.ok()",
        "results.page.setters": ["setStatus(0)", "setItems({rows})", "setCount((int) {total})"],
        "paging.page": "current",
        "paging.size": "limit",
        "paging.first": 1,
        "paging.default_size": 15,
        "current_user": "com.acme.core.Logins.current().name()",
    }
    assert {key: options.get(key) for key in expected} == expected


def test_a_wrapper_from_a_library_and_a_query_class(learn):
    members = """
        @PostMapping("/search")
        public Rest<Chunk<NAME>> search(@RequestBody NAMEQuery query) {
            return fine(service.search(query));
        }
        @GetMapping("/detail")
        public Rest<NAME> detail(@RequestParam("id") Long key) { return fine(service.get(key)); }
        @PostMapping("/save")
        public Rest<Long> saveNAME(@RequestBody NAME row) { return fine(service.save(row)); }
        @PostMapping("/remove")
        public Rest<Boolean> remove(@RequestParam Long id) { return fine(service.remove(id)); }"""
    files = controllers(members, imports="import org.lib.Rest; import static org.lib.Rest.fine;")
    for name, _, _ in FEATURES:
        files |= core(f"{name}Query", f"public class {name}Query extends Query {{}}")
    options, missing = learn(
        files
        | core("Query", "@Data public class Query { int pageIndex = 1; int pageSize = 25; }")
        | core("Chunk", "public record Chunk<T>(List<T> rows, int total, Long page) {}")
    )
    assert missing == []
    expected = {
        "endpoints.list.verb": "POST",
        "endpoints.list.filter": "body",
        "endpoints.get.key": "query",
        "endpoints.get.key_name": "id",
        "endpoints.create.name": "save{name}",
        "endpoints.create.returns": "key",
        "endpoints.delete.path": "/remove",
        "results.row.type": "org.lib.Rest<{type}>",
        "results.row.expression": "org.lib.Rest.fine({value})",
        "results.none.expression": "org.lib.Rest.fine(true)",
        "results.page.expression": (
            "new com.acme.core.Chunk<>({rows}, (int) {total}, (long) {page} + 1)"
        ),
        "results.page.wrapped": True,
        "paging.page": "getPageIndex()",
        "extends.filter": "com.acme.core.Query",
    }
    assert {key: options.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "members",
    [
        crud("@PreAuthorize(Rights.CAPS_VERB)"),
        crud('@PreAuthorize("@owners.check(#id)")'),
        crud(value='Rights.checkPermission("WORD")').replace(
            "id) {}", 'id) { Rights.checkPermission("WORD"); }'
        ),
    ],
    ids=["a constant of the feature", "a parameter", "a call in the body"],
)
def test_an_operation_whose_guard_cannot_be_learned_is_left_out(learn, members):
    options, missing = learn(controllers(members) | core("Rights", "public class Rights {}"))
    assert options["operations"] == []
    operations = ("list", "get", "create", "update", "delete")
    assert missing == [f"endpoints.{each}.annotations" for each in operations]


@pytest.mark.parametrize(("meta", "kept"), [("", False), ("@AuthenticationPrincipal", True)])
def test_a_parameter_that_the_project_resolves_to_a_user_is_a_guard(learn, meta, kept):
    members = crud().replace("@PathVariable", "@SignedUser String who, @PathVariable")
    mark = core("SignedUser", f"{meta} public @interface SignedUser {{}}")
    options, missing = learn(controllers(members) | mark)
    assert ("operations" not in options) == kept
    assert ("endpoints.update.annotations" not in missing) == kept


def test_a_path_that_one_feature_alone_has_is_not_copied(learn):
    files = {}
    for name in ("Order", "Tariff", "Coupon"):
        word = f"/{name.lower()}s"
        members = crud().replace('Mapping("/{', f'Mapping("{word}/{{')
        members = members.replace("Mapping public", f'Mapping("{word}") public')
        files |= controllers(members, features=[(f"ShopAdmin{name}", "v1", "")])
    options, missing = learn(files, "ShopAdminOrderController")
    assert "orders" not in str(options)
    assert "endpoints.get.path" in missing


def test_of_both_kinds_of_swagger_the_one_on_the_endpoints_counts(learn):
    imports = "import io.swagger.annotations.Api; import io.swagger.v3.oas.annotations.tags.Tag;"
    assert learn(controllers(crud(), "@Api", imports=imports))[0]["swagger2"]


def test_a_constant_of_the_controller_is_replaced_by_its_value(learn):
    members = 'static final String MAY = "hasAuthority(\'WORD:";' + crud(
        '@PreAuthorize(MAY + "VERB\')")'
    )
    options, _ = learn(controllers(members))
    expected = f"""{GUARD}("hasAuthority('{{name:kebab}}:drop')")"""
    assert options["endpoints.delete.annotations"] == [expected]


def test_a_role_stays_as_it_is_in_a_feature_of_that_name(learn):
    head = """@PreAuthorize("hasRole('ROLE_ADMIN')")"""
    files = controllers(crud(), head=head, features=[("Role", "role", "")])
    options, _ = learn(files, "RoleController")
    assert options["annotations.controller"] == [f"""{GUARD}("hasRole('ROLE_ADMIN')")"""]


def test_operations_without_an_example_borrow_a_guard_or_are_left_out(learn):
    members = """
        @PreAuthorize("hasAuthority('WORD:read')") @GetMapping
        public List<NAME> list() { return null; }"""
    options, missing = learn(controllers(members))
    assert options["operations"] == ["list", "get"]
    assert options["endpoints.get.annotations"] == options["endpoints.list.annotations"]
    assert missing == [f"endpoints.{each}.annotations" for each in ("create", "update", "delete")]


def test_the_example_is_guarded_though_its_neighbours_are_not(learn):
    guarded = controllers(crud("""@PreAuthorize("hasRole('CLERK')")"""), features=FEATURES[:1])
    options, _ = learn(controllers(crud()) | guarded)
    assert options["endpoints.create.annotations"] == [f"""{GUARD}("hasRole('CLERK')")"""]


@pytest.mark.parametrize(
    ("thrown", "expected"),
    [
        ('new Fault("No such row: " + id)', 'new com.acme.core.Fault("{comment} not found")'),
        ("new Fault(Codes.CAPS_GONE)", 'new com.acme.core.Fault("{comment} not found")'),
        (
            "new Problem(Codes.CAPS_GONE, id)",
            'new com.acme.core.Problem(404, "{comment} not found")',
        ),
        ("new OrderGoneException()", None),
        ('new Checked("It is gone")', None),
    ],
)
def test_what_a_missing_row_throws(learn, thrown, expected):
    options, missing = learn(
        controllers(crud(value=f"repository.findById(1L).orElseThrow(() -> {thrown})"))
        | core("Codes", "public class Codes {}")
        | core("Fault", "public class Fault extends Error { public Fault(String message) {} }")
        | core("Problem", "public class Problem { public Problem(int code, String message) {} }")
        | core("OrderGoneException", "public class OrderGoneException extends RuntimeException {}")
        | core("Checked", "public class Checked extends Exception { public Checked(String s) {} }")
    )
    assert options.get("not_found") == expected
    assert missing == ([] if expected else ["not_found"])


@pytest.mark.parametrize(("limit", "expected"), [("", False), ('("com.acme.web.old")', None)])
def test_only_an_advice_for_the_whole_application_replaces_ours(learn, limit, expected):
    advice = f"@RestControllerAdvice{limit} class Advice {{ @ExceptionHandler void on() {{}} }}"
    options, _ = learn(controllers(crud()) | core("Advice", advice))
    assert options.get("error_handler") is expected


def test_controllers_that_return_views_are_no_examples(learn):
    files = controllers(crud(returns="String"))
    views = {path: text.replace("@RestController", "@Controller") for path, text in files.items()}
    assert learn(views) == ({}, [])


def test_a_wrapper_that_is_filled_after_new_keeps_its_type_argument(learn):
    files = controllers(crud(returns="Box<NAME>", value="new Box<NAME>().with(service.find())"))
    box = "public class Box<T> { public Box<T> with(T data) { return this; } }"
    options, _ = learn(files | core("Box", box))
    assert options["results.row.expression"] == "new com.acme.core.Box<{type}>().with({value})"


def test_swagger_2_does_not_bring_openapi_3(learn):
    files = controllers(crud(), "@Api", imports="import io.swagger.annotations.Api;")
    options = learn(files)[0]
    assert (options["swagger2"], options["openapi"]) == (True, False)
