package com.example.shop.service.impl;

import com.example.shop.converter.VolumeConverter;
import com.example.shop.dao.VolumeDao;
import com.example.shop.dto.VolumeFilter;
import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.entity.Volume;
import com.example.shop.service.VolumeService;
import com.example.shop.support.JsonMergePatch;
import com.example.shop.support.PageQuery;
import com.example.shop.support.PageResult;
import com.example.shop.support.RowNotFoundException;
import com.example.shop.support.SortOrder;
import com.example.shop.support.StaleVersionException;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind VolumeService.
 */
@Service
@Transactional(readOnly = true)
public class VolumeServiceImpl implements VolumeService {

    private static final List<String> SORTABLE = List.of(
            "id",
            "title",
            "version");

    private final VolumeDao dao;
    private final VolumeConverter converter;
    private final JdbcTemplate jdbcTemplate;

    public VolumeServiceImpl(VolumeDao dao, VolumeConverter converter, JdbcTemplate jdbcTemplate) {
        this.dao = dao;
        this.converter = converter;
        this.jdbcTemplate = jdbcTemplate;
    }

    @Override
    public PageResult<VolumeResponse> list(VolumeFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        List<Volume> rows = dao.findPage(filter, orders, page.getSize(), page.offset());
        long total = dao.count(filter);
        return PageResult.of(rows, total, page, converter::toResponse);
    }

    @Override
    public VolumeResponse get(Long id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public VolumeResponse create(VolumeRequest request) {
        Volume entity = converter.toEntity(request);
        entity.setVersion(0L);
        dao.insert(entity);
        return get(entity.getId());
    }

    @Override
    @Transactional
    public VolumeResponse update(Long id, VolumeRequest request) {
        return change(id, request, entity -> converter.update(request, entity));
    }

    @Override
    @Transactional
    public VolumeResponse patch(Long id, JsonMergePatch<VolumeRequest> changes) {
        return change(id, changes.getValues(), entity -> converter.patch(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Long id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("volume");
        }
    }

    private VolumeResponse change(Long id, VolumeRequest request, Consumer<Volume> edit) {
        lockDatabase();
        Volume entity = find(id);
        if (request.version() != null && !request.version().equals(entity.getVersion())) {
            throw new StaleVersionException("volume");
        }
        edit.accept(entity);
        entity.setVersion(request.version());
        if (dao.update(entity) == 0) {
            throw request.version() == null
                    ? new RowNotFoundException("volume")
                    : new StaleVersionException("volume");
        }
        return get(id);
    }

    /** SQLite lets a transaction wait for another writer only as long as it has read nothing. */
    private void lockDatabase() {
        jdbcTemplate.update("UPDATE book SET id = id WHERE 0");
    }

    private Volume find(Long id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("volume"));
    }
}
