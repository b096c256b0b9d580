"""In a project that guards its endpoints, new ones are guarded or asked about."""

import re

import pytest

from tests.shop import JAVA, Shop, run

PRE_AUTHORIZE = "@org.springframework.security.access.prepost.PreAuthorize"
TABLE = ("generate", "--tables", "category", "--decline", "style")


def add(shop, name, header, body, base=""):
    text = f"package com.example.shop;\n\n{header} class {name} {base} {{\n{body}\n}}\n"
    shop.write(f"{JAVA}/{name}.java", text)


def controller(shop, marks="", body="", route="/api/reports"):
    method = f'{marks} @GetMapping("{route}") String read() {{ {body} return ""; }}'
    add(shop, "ReportController", "@RestController", method)


def rules(shop, calls, before="", more=""):
    chain = (
        f"Object chain(HttpSecurity http) {{ http{before}.authorizeHttpRequests(r -> r{calls}); }}"
    )
    constants = (
        'static final String API = "/api"; static final String[] OPEN = {"/login", "/docs/**"};'
    )
    add(shop, "Rules", "@Configuration", f"{constants}\n{chain}\n{more}")


def question(shop):
    said = shop.run(*TABLE, expect=1).stderr
    assert not (shop.root / JAVA / "controller/CategoryController.java").exists()
    [line] = [each for each in said.splitlines() if each.startswith("question guards: ")]
    return line


@pytest.mark.parametrize(
    ("marks", "body"),
    [
        (f"{PRE_AUTHORIZE}(\"hasRole('A')\")", ""),
        ('@RequirePermission("a")', ""),
        ("@LoginRequired", ""),
        ("@IsAdmin", ""),
        ("", 'StpUtil.checkPermission("a");'),
        ("", 'if (!request.isUserInRole("A")) return null;'),
        ("", "if (!mine()) throw new ResponseStatusException(HttpStatus.FORBIDDEN);"),
    ],
)
def test_a_check_in_a_controller_is_asked_about(shop, marks, body):
    controller(shop, marks, body)
    assert "ReportController.java checks one" in question(shop)


@pytest.mark.parametrize(
    "method",
    [
        '@Secured("ROLE_A") void read() {}',
        'void read() { if (!mine()) throw new AccessDeniedException("no"); }',
        "void read() { rights.requireAdmin(); }",
    ],
)
def test_so_is_one_in_a_service(shop, method):
    controller(shop)
    add(shop, "Reports", "@Service", method)
    assert "Reports.java checks one" in question(shop)


def test_so_is_one_that_was_added_to_a_generated_controller(shop):
    shop.run("generate", "--tables", "sys_role")
    path = f"{JAVA}/controller/SysRoleController.java"
    shop.replace(path, "@RestController", f"{PRE_AUTHORIZE}(\"hasRole('A')\")\n@RestController")
    assert "SysRoleController.java checks one" in question(shop)


@pytest.mark.parametrize(
    ("marks", "body"),
    [
        (f'{PRE_AUTHORIZE}("permitAll()")', ""),
        ("", 'roles.checkRoleNameUnique("hasRole(a)"); // checkPermission()\n'),
    ],
)
def test_what_only_looks_like_a_check_is_not(shop, marks, body):
    controller(shop, marks, body)
    assert "The endpoints have no authentication." in shop.run(*TABLE).stderr


@pytest.mark.parametrize(
    ("calls", "said"),
    [
        (".requestMatchers(OPEN).permitAll().anyRequest().authenticated()", "ask for a login"),
        ('.antMatchers(API + "/**").hasRole("A").anyRequest().permitAll()', "limit who may"),
        (
            '.requestMatchers(mvc.pattern("/api/admin/**")).hasAuthority("A")'
            '.requestMatchers(EndpointRequest.to("health")).permitAll()'
            '.requestMatchers(HttpMethod.OPTIONS, "/**").permitAll()'
            '.requestMatchers(mvc.pattern("/api/**")).authenticated()',
            "ask for a login",
        ),
        (
            ".requestMatchers(HttpMethod.GET).permitAll().anyRequest().authenticated()",
            "let anyone call some or all",
        ),
        (".anyRequest().permitAll()", "let anyone call some or all"),
    ],
)
def test_url_rules_that_treat_the_route_like_its_neighbours_are_enough(shop, calls, said):
    controller(shop)
    rules(shop, calls)
    note = f"No endpoint checks a permission. The URL rules in {JAVA}/Rules.java {said}"
    assert note in shop.run(*TABLE).stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (['.requestMatchers("/api/reports/**").authenticated()'], "let anyone GET /api/categories"),
        (
            ['.requestMatchers("/admin/**").hasRole("A").anyRequest().permitAll()'],
            "let anyone POST",
        ),
        (
            ['.requestMatchers("/api/reports").hasRole("A").anyRequest().authenticated()'],
            "ask a role for most routes",
        ),
        (['.requestMatchers("/api/c*/{id}").permitAll().anyRequest().denyAll()'], "let anyone GET"),
        ([".requestMatchers(open()).permitAll().anyRequest().authenticated()"], "is not clear"),
        ([".anyRequest().access(manager)"], "is not clear"),
        ([".anyRequest().authenticated()", '.securityMatcher("/api/reports/**")'], "let anyone"),
        (
            [
                ".anyRequest().authenticated()",
                "",
                'Object open() { return web -> web.ignoring().requestMatchers("/api/cat*/**"); }',
            ],
            "let anyone",
        ),
    ],
)
def test_other_url_rules_are_asked_about(shop, arguments, said):
    controller(shop)
    rules(shop, *arguments)
    assert said in question(shop)


@pytest.mark.parametrize(
    ("base", "body"),
    [
        ("implements HandlerInterceptor", "boolean preHandle() { response.setStatus(401); }"),
        ("implements Filter", "void doFilter() { response.sendError(SC_UNAUTHORIZED); }"),
        ("implements Filter", "void doFilter() { if (request.getSession(false) == null) return; }"),
        ("", "ShiroFilterFactoryBean filter() { return null; }"),
    ],
)
def test_so_is_a_gate_whose_rules_are_not_read(shop, base, body):
    add(shop, "Gate", "@Component", body, base)
    assert f"it is not clear whether {JAVA}/Gate.java guards /api/categories" in question(shop)
    assert "It is not clear whether" in shop.run("generate", "--decline", "guards").stderr


@pytest.mark.parametrize(
    ("annotation", "enabled", "said"),
    [
        (f'{PRE_AUTHORIZE}("permitAll()")', True, "The endpoints have no authentication."),
        ("@jakarta.annotation.security.PermitAll", True, "The endpoints have no authentication."),
        (f'{PRE_AUTHORIZE}("isAuthenticated()")', True, "checks a permission or a login."),
        (f'{PRE_AUTHORIZE}("hasRole(A)")', True, "Every endpoint checks a permission."),
        (f'{PRE_AUTHORIZE}("hasRole(A)")', False, "has no @EnableMethodSecurity"),
    ],
)
def test_the_note_is_true_of_the_annotations(shop, annotation, enabled, said):
    add(shop, "Rules", "@Configuration" + " @EnableMethodSecurity" * enabled, "")
    option = f"[options]\ncontroller_annotations = ['{annotation}']\n"
    shop.replace("dbjavagenix.toml", "[options]\n", option)
    assert said in shop.run(*TABLE).stderr


def test_a_new_project_guards_each_endpoint_by_its_route(shop, tmp_path):
    flags = "--package", "com.example.shop", "--url", shop.root / "demo.db"
    assert "curl -u user:PASSWORD" in run("new", tmp_path / "app", *flags).stderr
    app = Shop(tmp_path / "app")
    with (app.root / "dbjavagenix.toml").open("a") as recipe:
        recipe.write('\n[table.category]\nroute = "shop/kinds"\n')
    said = app.run("generate", "--tables", "category").stderr
    assert "grant: ADMIN, SCOPE_kinds:read, SCOPE_kinds:write" in said
    assert "Every endpoint checks a permission." in said
    assert "address" not in app.read("src/main/resources/application.yml")


def test_the_demo_and_a_project_without_security_listen_on_loopback(shop, tmp_path):
    run("new", tmp_path / "app", "--package", "a.b", "--url", "a.db", "--no-security")
    for each in (shop, Shop(tmp_path / "app")):
        assert "server:\n  address: 127.0.0.1\n" in each.read("src/main/resources/application.yml")
        assert re.findall(r"<artifactId>(.*security.*)<", each.read("pom.xml")) == [
            "spring-security-crypto"
        ]
