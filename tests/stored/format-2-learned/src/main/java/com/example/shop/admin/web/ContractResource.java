package com.example.shop.admin.web;

import com.example.shop.admin.domain.Contract;
import com.example.shop.admin.mapper.ContractMapper;
import com.example.shop.common.Reply;
import java.util.List;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/admin/contract")
public class ContractResource {
    private final ContractMapper rows;

    public ContractResource(ContractMapper rows) {
        this.rows = rows;
    }

    @PreAuthorize("hasAuthority('contract:read')")
    @GetMapping("/list")
    public Reply<List<Contract>> list() {
        return Reply.ok(rows.all());
    }

    @PreAuthorize("hasAuthority('contract:read')")
    @GetMapping("/get")
    public Reply<Contract> get(@RequestParam("id") Long id) {
        return Reply.ok(rows.one(id));
    }

    @PreAuthorize("hasAuthority('contract:add')")
    @PostMapping("/create")
    public Reply<Contract> create(@RequestBody Contract row) {
        rows.insert(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('contract:edit')")
    @PutMapping("/update")
    public Reply<Contract> update(@RequestBody Contract row) {
        rows.update(row);
        return Reply.ok(row);
    }

    @PreAuthorize("hasAuthority('contract:remove')")
    @DeleteMapping("/delete")
    public Reply<Contract> delete(@RequestParam("id") Long id) {
        rows.delete(id);
        return Reply.ok(null);
    }
}
