package com.example.shop.service.impl;

import com.example.shop.converter.VolumeConverter;
import com.example.shop.dao.VolumeMapper;
import com.example.shop.dto.VolumeFilter;
import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.entity.Volume;
import com.example.shop.service.VolumeService;
import com.example.shop.support.PageQuery;
import com.example.shop.support.PageResult;
import com.example.shop.support.RowNotFoundException;
import com.example.shop.support.SortOrder;
import java.util.List;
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
            "heading",
            "shelf",
            "addedAt");

    private final VolumeMapper dao;
    private final VolumeConverter converter;

    public VolumeServiceImpl(VolumeMapper dao, VolumeConverter converter) {
        this.dao = dao;
        this.converter = converter;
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
        dao.insert(entity);
        return get(entity.getId());
    }

    @Override
    @Transactional
    public VolumeResponse update(Long id, VolumeRequest request) {
        Volume entity = find(id);
        converter.update(request, entity);
        dao.update(entity);
        return get(id);
    }

    @Override
    @Transactional
    public void delete(Long id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("volume");
        }
    }

    private Volume find(Long id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("volume"));
    }
}
