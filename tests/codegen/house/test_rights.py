"""No check of a right and no scope of rows is lost without a question."""

import pytest

DELETE = "rows.delete(id);"


def test_a_check_in_a_handler_s_body_stays_and_gets_the_table_s_permission(desks):
    desks.change("DeskResource", DELETE, f'Gate.checkPermission("desk:purge");\n        {DELETE}')
    assert "contract:purge" in desks.follow()["permissions"]
    assert 'Gate.checkPermission("contract:purge");' in desks.read("ContractResource")


@pytest.mark.parametrize(
    "check",
    [
        "if (!rows.one(id).getCaption().equals(Auth.currentUser())) throw new Error();",
        "if (rows.one(id).getWeight() > 9 && !Gate.hasRole(BOSS)) throw new Error();",
        "String me = Session.name(); if (!me.equals(rows.one(id).getCaption())) throw new Error();",
    ],
)
def test_a_check_that_needs_the_feature_s_own_column_is_asked_about(desks, check):
    desks.change("DeskResource", DELETE, f"{check}\n        {DELETE}")
    assert "rows.one(id).get" in desks.question()
    desks.shop.run("generate", expect=1)
    desks.shop.run("generate", "--decline", "unlike")
    assert DELETE in desks.read("ContractResource")


def test_a_condition_that_hides_rows_is_asked_about(desks):
    desks.change("DeskMapper", "desk ORDER", "desk WHERE weight > 0 ORDER")
    assert "`weight > 0`" in desks.question()


@pytest.mark.parametrize("code", ["wanted.setWeight(1);", 'query.eq("weight", 1);'])
def test_a_fixed_value_that_narrows_a_list_is_asked_about(desks, code):
    old = "return Reply.ok(rows.all());"
    desks.change("DeskResource", old, f"Desk wanted = new Desk(); {code} {old}")
    assert code in desks.question()


def test_the_caller_as_a_constructor_s_argument_is_asked_about(desks):
    desks.add("Desk", "Desk(String caption, Integer weight) { this.caption = caption; }")
    new = "rows.insert(new Desk(Auth.currentUser(), row.getWeight()));"
    desks.change("DeskResource", "rows.insert(row);", new)
    assert "Auth.currentUser()" in desks.question()


def test_a_scope_stays_and_a_table_without_its_column_is_asked_about(desks):
    desks.add("Desk", "private Long shopId;")
    desks.change("DeskMapper", "desk ORDER", "desk WHERE shop_id = #{shopId} ORDER")
    desks.shop.sql("ALTER TABLE refund ADD shop_id INTEGER")
    desks.follow(table="refund")
    assert "FROM refund WHERE shop_id = #{shopId} ORDER" in desks.read("RefundMapper")
    assert "what it does with shop_id" in desks.question()


def test_a_table_without_a_scope_s_column_can_follow_once_that_is_declined(desks):
    desks.add("Desk", "private Long deptId;")
    desks.add("Desk", "public void setDeptId(Long deptId) { this.deptId = deptId; }")
    desks.change("DeskResource", "rows.insert(", "row.setDeptId(Session.dept());\n rows.insert(")
    assert "`row.setDeptId(Session.dept());`" in desks.question()
    desks.shop.run("generate", "--decline", "unlike")
    assert "Dept" not in desks.read("ContractResource")
    desks.shop.sql("ALTER TABLE refund ADD dept_id INTEGER")
    desks.follow(table="refund")
    assert "row.setDeptId(Session.dept());" in desks.read("RefundResource")


def test_a_scope_s_column_that_the_feature_only_sets_is_asked_about(desks):
    desks.add("Desk", "private Long deptId;")
    desks.change("DeskResource", "rows.insert(", "row.setDeptId(Session.dept());\n rows.insert(")
    desks.shop.sql("ALTER TABLE contract ADD dept_id INTEGER")
    assert "rows of one dept_id" in desks.question()


def test_another_feature_s_permission_is_not_copied(desks):
    desks.change(
        "DeskResource", "hasAuthority('desk:read')", "hasAnyAuthority('desk:read', 'floor:read')"
    )
    assert "floor:read" not in desks.follow()["permissions"]
    desks.shop.run("undo")
    desks.change("DeskResource", "'desk:add'", "'floor:add'")
    assert "floor:add" in desks.question()


def test_a_handler_that_is_open_while_its_neighbours_are_not_is_asked_about(desks):
    for name in ("Ticket", "Venue", "Seat"):
        (desks.shop.root / desks.path(f"{name}Controller")).unlink()
    desks.change("DeskResource", "@PreAuthorize(\"hasAuthority('desk:remove')\")", "")
    assert "a check on DELETE /admin/desk/delete" in desks.question()


def test_a_url_rule_for_the_feature_s_route_is_asked_about(desks):
    rules = """@Bean SecurityFilterChain rules(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(a -> a.requestMatchers("/admin/*/delete").denyAll()
            .requestMatchers("/admin/de*/**").hasRole("BOSS").anyRequest().authenticated()).build();
    }"""
    desks.shop.write(
        "src/main/java/com/example/shop/Rules.java",
        f"package com.example.shop;\n@Configuration class Rules {{\n{rules}\n}}\n",
    )
    assert "the URL rules guard GET /admin/desk/list better" in desks.question()


@pytest.mark.parametrize(
    "column", ["password", "deleted", "logic_deleted", "del_yn", "is_admin", "user_role"]
)
def test_a_column_that_the_feature_cannot_protect_is_asked_about(desks, column):
    desks.shop.sql(f"ALTER TABLE contract ADD {column} TEXT")
    assert column in desks.question()


def test_a_secret_is_never_returned(desks):
    desks.shop.sql("ALTER TABLE contract ADD password TEXT")
    desks.follow("--decline", "unlike")
    assert "Access.WRITE_ONLY)\n    private String password;" in desks.read("Contract")


def test_an_owner_in_the_recipe_is_asked_about_although_the_feature_tests_the_column(desks):
    desks.add("Desk", "private String owner;")
    desks.change("DeskMapper", "desk ORDER", "desk WHERE owner = #{owner} ORDER")
    desks.shop.sql("ALTER TABLE contract ADD owner TEXT")
    desks.shop.write("dbjavagenix.toml", '[table.contract]\nowner = "owner"\n')
    asked = [each["id"] for each in desks.follow(expect=1)["suggestions"] if each["required"]]
    assert asked == ["scope:contract"]
    assert not list(desks.shop.root.rglob("ContractResource.java"))


@pytest.mark.parametrize("caller", ["BaseContext.getCurrentId()", "userInfo.getUserId()"])
def test_a_list_of_the_caller_s_rows_stays_one(desks, caller):
    desks.add("Desk", "private Long userId;")
    desks.change("DeskMapper", "desk ORDER", "desk WHERE user_id = #{userId} ORDER")
    desks.change("DeskMapper", "all()", "all(Long userId)")
    desks.change("DeskResource", "rows.all()", f"rows.all({caller})")
    desks.shop.sql("ALTER TABLE contract ADD user_id INTEGER")
    desks.follow()
    assert f"rows.all({caller})" in desks.read("ContractResource")
    assert "WHERE user_id = #{userId}" in desks.read("ContractMapper")


def test_a_filter_whose_value_no_request_gives_is_asked_about(desks):
    query = "new QueryWrapper<Desk>().eq(weight != null, Desk::getWeight, weight)"
    desks.add("DeskResource", f"List<Desk> some(Integer weight) {{ return rows.find({query}); }}")
    desks.change("DeskResource", "rows.all())", "some(Limits.lightest()))")
    assert "Limits.lightest()" in desks.question()


@pytest.mark.parametrize("name", ["DataScope", "DataPermission"])
def test_a_scope_by_the_feature_s_own_table_is_asked_about(desks, name):
    listing = '@GetMapping("/list")'
    desks.change("DeskResource", listing, f'@{name}(deskAlias = "d")\n    {listing}')
    assert f"a scope of their own in place of `@{name}(" in desks.question()


def test_a_list_for_one_value_in_its_path_does_not_become_a_list_of_all(desks):
    query = "new QueryWrapper<Desk>().eq(weight != null, Desk::getWeight, weight)"
    head = '@GetMapping("/list/{weight}") List<Desk> some(@PathVariable Integer weight)'
    desks.add("DeskResource", f"{head} {{ return Db.find({query}); }}")
    assert "GET /admin/desk/list/{weight}" in desks.follow()["not_learned"][0]["text"]
    assert "some(" not in desks.read("ContractResource")
