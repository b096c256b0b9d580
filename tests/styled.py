"""Hand-written features for the demo project, in two unlike styles."""

import re

from tests.shop import JAVA

TABLES = """
CREATE TABLE contract (id INTEGER PRIMARY KEY, title TEXT, pages INT);
CREATE TABLE invoice (id INTEGER PRIMARY KEY, title TEXT, amount INT);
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
import com.example.shop.admin.mapper.NAMEMapper;
import com.example.shop.common.Reply;
import java.util.List;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/admin/WORD")
public class NAMEResource {
    private final NAMEMapper rows;

    public NAMEResource(NAMEMapper rows) {
        this.rows = rows;
    }

    @PreAuthorize("hasAuthority('WORD:read')")
    @GetMapping("/list")
    public Reply<List<NAME>> list() {
        return Reply.ok(rows.all());
    }

    @PreAuthorize("hasAuthority('WORD:read')")
    @GetMapping("/get")
    public Reply<NAME> get(@RequestParam("id") Long id) {
        return Reply.ok(rows.one(id));
    }

    @PreAuthorize("hasAuthority('WORD:add')")
    @PostMapping("/create")
    public Reply<NAME> create(@RequestBody NAME row) {
        rows.insert(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('WORD:edit')")
    @PutMapping("/update")
    public Reply<NAME> update(@RequestBody NAME row) {
        rows.update(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('WORD:remove')")
    @DeleteMapping("/delete")
    public Reply<NAME> delete(@RequestParam("id") Long id) {
        rows.delete(id);
        return Reply.ok(null);
    }
}
"""
_PLAIN = """package com.example.shop.open.controller;

import com.example.shop.open.dao.NAMEDao;
import com.example.shop.open.entity.NAME;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/api/WORDs")
public class NAMEController {
    @org.springframework.beans.factory.annotation.Autowired NAMEDao rows;

    @GetMapping
    public java.util.List<NAME> list() { return rows.all(); }

    @GetMapping("/{id}")
    public NAME get(@PathVariable Long id) { return rows.one(id); }

    @PostMapping
    public NAME create(@RequestBody NAME row) { rows.insert(row); return row; }

    @PutMapping("/{id}")
    public void update(@PathVariable Long id, @RequestBody NAME row) { rows.update(row); }

    @DeleteMapping("/{id}")
    public void delete(@PathVariable Long id) { rows.delete(id); }
}
"""
_ENTITY = """package com.example.shop.ENTITIES;

public class NAME {
    private Long id;
    private String caption;
    private Integer weight;

    public Long getId() { return id; }
    public void setId(Long id) { this.id = id; }
    public String getCaption() { return caption; }
    public void setCaption(String caption) { this.caption = caption; }
    public Integer getWeight() { return weight; }
    public void setWeight(Integer weight) { this.weight = weight; }
}
"""
_DAO = """package com.example.shop.DAOS;

import com.example.shop.ENTITIES.NAME;
import java.util.List;
import org.apache.ibatis.annotations.*;

@Mapper
public interface NAMESUFFIX {
    @Select("SELECT id, caption, weight FROM WORD ORDER BY weight")
    List<NAME> all();

    @Select("SELECT id, caption, weight FROM WORD WHERE id = #{id}")
    NAME one(Long id);

    @Insert("INSERT INTO WORD (caption, weight) VALUES (#{caption}, #{weight})")
    void insert(NAME row);

    @Update("UPDATE WORD SET caption = #{caption}, weight = #{weight} WHERE id = #{id}")
    void update(NAME row);

    @Delete("DELETE FROM WORD WHERE id = #{id}")
    void delete(Long id);
}
"""


def _add(shop, name, controller, entities, daos, suffix):
    for text in (controller, _ENTITY, _DAO):
        text = text.replace("ENTITIES", entities).replace("DAOS", daos).replace("SUFFIX", suffix)
        text = text.replace("NAME", name).replace("WORD", name.lower())
        package = re.match(r"package com.example.shop.(.*);", text)[1].replace(".", "/")
        stem = re.search(r"public (?:class|interface) (\w+)", text)[1]
        shop.write(f"{JAVA}/{package}/{stem}.java", text)


def add_guarded(shop, *names):
    shop.write(f"{JAVA}/common/Reply.java", _REPLY)
    for name in names:
        _add(shop, name, _GUARDED, "admin.domain", "admin.mapper", "Mapper")


def add_plain(shop, *names):
    for name in names:
        _add(shop, name, _PLAIN, "open.entity", "open.dao", "Dao")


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
