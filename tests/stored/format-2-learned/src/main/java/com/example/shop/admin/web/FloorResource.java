package com.example.shop.admin.web;

import com.example.shop.admin.domain.Floor;
import com.example.shop.admin.mapper.FloorMapper;
import com.example.shop.common.Reply;
import java.util.List;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/admin/floor")
public class FloorResource {
    private final FloorMapper rows;

    public FloorResource(FloorMapper rows) {
        this.rows = rows;
    }

    @PreAuthorize("hasAuthority('floor:read')")
    @GetMapping("/list")
    public Reply<List<Floor>> list() {
        return Reply.ok(rows.all());
    }

    @PreAuthorize("hasAuthority('floor:read')")
    @GetMapping("/get")
    public Reply<Floor> get(@RequestParam("id") Long id) {
        return Reply.ok(rows.one(id));
    }

    @PreAuthorize("hasAuthority('floor:add')")
    @PostMapping("/create")
    public Reply<Floor> create(@RequestBody Floor row) {
        rows.insert(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('floor:edit')")
    @PutMapping("/update")
    public Reply<Floor> update(@RequestBody Floor row) {
        rows.update(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('floor:remove')")
    @DeleteMapping("/delete")
    public Reply<Floor> delete(@RequestParam("id") Long id) {
        rows.delete(id);
        return Reply.ok(null);
    }
}
