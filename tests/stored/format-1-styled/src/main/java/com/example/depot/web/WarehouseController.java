package com.example.depot.web;

import com.example.depot.common.Reply;
import com.example.depot.domain.Warehouse;
import com.example.depot.service.WarehouseService;
import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/stock/warehouse")
public class WarehouseController {

    private final WarehouseService service;

    public WarehouseController(WarehouseService service) {
        this.service = service;
    }

    @GetMapping("/list")
    public Reply<List<Warehouse>> list() {
        return Reply.ok(service.list());
    }

    @GetMapping("/{id}")
    public Reply<Warehouse> detail(@PathVariable Long id) {
        return Reply.ok(service.get(id));
    }

    @PostMapping
    public Reply<Warehouse> add(@RequestBody Warehouse warehouse) {
        return Reply.ok(service.create(warehouse));
    }

    @PutMapping("/{id}")
    public Reply<Warehouse> edit(@PathVariable Long id, @RequestBody Warehouse warehouse) {
        return Reply.ok(service.update(id, warehouse));
    }

    @DeleteMapping("/{id}")
    public Reply<Void> remove(@PathVariable Long id) {
        service.delete(id);
        return Reply.ok(null);
    }
}
