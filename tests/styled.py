"""Hand-written features for the demo project, in two unlike styles."""

from tests.shop import JAVA

TABLES = """
CREATE TABLE contract (id INTEGER PRIMARY KEY, title TEXT, deleted INT NOT NULL DEFAULT 0);
CREATE TABLE invoice (id INTEGER PRIMARY KEY, title TEXT, deleted INT NOT NULL DEFAULT 0,
                      version INT NOT NULL DEFAULT 0, created_at DATETIME);
CREATE TABLE refund (id INTEGER PRIMARY KEY, title TEXT);
"""
GUARDED, PLAIN = ("Badge", "Desk", "Floor", "Locker"), ("Ticket", "Venue", "Seat")
_REPLY = """package com.example.shop.common;

public class Reply<T> {
    public T data;

    public static <T> Reply<T> ok(T data) {
        Reply<T> reply = new Reply<>();
        reply.data = data;
        return reply;
    }
}
"""
_GUARDED = """package com.example.shop.admin.web;

import com.example.shop.admin.domain.NAME;
import com.example.shop.common.Reply;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/admin/WORD")
public class NAMEResource {
    @PreAuthorize("hasAuthority('WORD:read')")
    @GetMapping("/list")
    public Reply<java.util.List<NAME>> list() { return Reply.ok(null); }

    @PreAuthorize("hasAuthority('WORD:read')")
    @GetMapping("/get")
    public Reply<NAME> get(@RequestParam("id") Long id) { return Reply.ok(null); }

    @PreAuthorize("hasAuthority('WORD:add')")
    @PostMapping("/create")
    public Reply<NAME> create(@RequestBody NAME row) { return Reply.ok(row); }

    @PreAuthorize("hasAuthority('WORD:edit')")
    @PutMapping("/update")
    public Reply<NAME> update(@RequestBody NAME row) { return Reply.ok(row); }

    @PreAuthorize("hasAuthority('WORD:remove')")
    @DeleteMapping("/delete")
    public Reply<NAME> delete(@RequestParam("id") Long id) { return Reply.ok(null); }
}
"""
_PLAIN = """package com.example.shop.open.controller;

import com.example.shop.open.entity.NAME;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/api/WORDs")
public class NAMEController {
    @GetMapping
    public java.util.List<NAME> list() { return null; }

    @GetMapping("/{id}")
    public NAME get(@PathVariable Long id) { return null; }

    @PostMapping
    public NAME create(@RequestBody NAME row) { return row; }

    @PutMapping("/{id}")
    public NAME update(@PathVariable Long id, @RequestBody NAME row) { return row; }

    @DeleteMapping("/{id}")
    public void delete(@PathVariable Long id) { }
}
"""
_MAPPER = "@org.apache.ibatis.annotations.Mapper public interface"


def _filled(text, name):
    return text.replace("NAME", name).replace("WORD", name.lower())


def add_guarded(shop, *names):
    shop.write(f"{JAVA}/common/Reply.java", _REPLY)
    for name in names:
        shop.write(f"{JAVA}/admin/web/{name}Resource.java", _filled(_GUARDED, name))
        shop.add_class("admin.domain", name, "public class")
        shop.add_class("admin.mapper", f"{name}Mapper", _MAPPER)


def add_plain(shop, *names):
    for name in names:
        shop.write(f"{JAVA}/open/controller/{name}Controller.java", _filled(_PLAIN, name))
        shop.add_class("open.entity", name, "public class")
        shop.add_class("open.dao", f"{name}Dao", _MAPPER)


def keep_only(shop, like):
    """The style of that feature is then the whole project's."""
    for folder in ("admin", "open"):
        for path in (shop.root / JAVA / folder).rglob("*.java"):
            if path.stem.startswith((*GUARDED, *PLAIN)):
                path.unlink()
    if like.startswith(GUARDED):
        add_guarded(shop, *GUARDED)
    else:
        add_plain(shop, *PLAIN)


def with_features(shop):
    shop.sql(TABLES)
    shop.add_dependency("org.springframework.boot:spring-boot-starter-security")
    add_guarded(shop, *GUARDED)
    add_plain(shop, *PLAIN)
    return shop
