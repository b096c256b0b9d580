package com.example.shop.admin.web;

import com.example.shop.admin.domain.Desk;
import com.example.shop.admin.mapper.DeskMapper;
import com.example.shop.common.Reply;
import java.util.List;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/admin/desk")
public class DeskResource {
    private final DeskMapper rows;

    public DeskResource(DeskMapper rows) {
        this.rows = rows;
    }

    @PreAuthorize("hasAuthority('desk:read')")
    @GetMapping("/list")
    public Reply<List<Desk>> list() {
        return Reply.ok(rows.all());
    }

    @PreAuthorize("hasAuthority('desk:read')")
    @GetMapping("/get")
    public Reply<Desk> get(@RequestParam("id") Long id) {
        return Reply.ok(rows.one(id));
    }

    @PreAuthorize("hasAuthority('desk:add')")
    @PostMapping("/create")
    public Reply<Desk> create(@RequestBody Desk row) {
        rows.insert(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('desk:edit')")
    @PutMapping("/update")
    public Reply<Desk> update(@RequestBody Desk row) {
        rows.update(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('desk:remove')")
    @DeleteMapping("/delete")
    public Reply<Desk> delete(@RequestParam("id") Long id) {
        rows.delete(id);
        return Reply.ok(null);
    }
}
