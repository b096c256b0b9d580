package com.example.depot.service;

import com.example.depot.common.NotFoundException;
import com.example.depot.domain.Warehouse;
import com.example.depot.mapper.WarehouseMapper;
import java.util.List;
import org.springframework.stereotype.Service;

@Service
public class WarehouseService {

    private final WarehouseMapper mapper;

    public WarehouseService(WarehouseMapper mapper) {
        this.mapper = mapper;
    }

    public List<Warehouse> list() {
        return mapper.findAll();
    }

    public Warehouse get(Long id) {
        Warehouse warehouse = mapper.findById(id);
        if (warehouse == null) {
            throw new NotFoundException("No such warehouse");
        }
        return warehouse;
    }

    public Warehouse create(Warehouse warehouse) {
        mapper.insert(warehouse);
        return warehouse;
    }

    public Warehouse update(Long id, Warehouse warehouse) {
        warehouse.setId(id);
        mapper.update(warehouse);
        return get(id);
    }

    public void delete(Long id) {
        mapper.delete(id);
    }
}
