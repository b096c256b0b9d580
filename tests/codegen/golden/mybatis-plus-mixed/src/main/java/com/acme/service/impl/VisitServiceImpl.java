package com.acme.service.impl;

import com.acme.converter.VisitConverter;
import com.acme.dao.VisitDao;
import com.acme.dto.VisitFilter;
import com.acme.dto.VisitRequest;
import com.acme.dto.VisitResponse;
import com.acme.entity.Visit;
import com.acme.service.VisitService;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.SortOrder;
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes visits.
 */
@Service
@Transactional(readOnly = true)
@RequiredArgsConstructor
public class VisitServiceImpl implements VisitService {

    private static final List<String> SORTABLE = Arrays.asList(
            "page",
            "seconds");

    private final VisitDao dao;
    private final VisitConverter converter;

    @Override
    public PageResult<VisitResponse> list(VisitFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "page", "seconds");
        LambdaQueryWrapper<Visit> query = matching(filter);
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<Visit> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
        // MyBatis reads a row of nothing but NULLs as null.
        rows.replaceAll(row -> row == null ? new Visit() : row);
        return PageResult.of(rows, total, page, converter::toResponse);
    }

    @Override
    @Transactional
    public VisitResponse create(VisitRequest request) {
        return save(new Visit(), request);
    }

    /** Every request that creates or changes a row ends here. */
    private VisitResponse save(Visit entity, VisitRequest request) {
        converter.update(request, entity);
        // A business rule goes here: what it sets is stored.
        Visit inserted = Optional.ofNullable(dao.insertRow(entity)).orElseGet(Visit::new);
        return converter.toResponse(inserted);
    }

    private static LambdaQueryWrapper<Visit> matching(VisitFilter filter) {
        LambdaQueryWrapper<Visit> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Visit::getPage, filter.getPageEquals());
        WrapperFilters.anyOf(query, "instr(LOWER(page), LOWER({0})) > 0", null, filter.getPageContains());
        WrapperFilters.isNull(query, "page", filter.getPageIsNull());
        WrapperFilters.anyOf(query, Visit::getSeconds, filter.getSeconds());
        query.ge(filter.getSecondsFrom() != null, Visit::getSeconds, filter.getSecondsFrom());
        query.le(filter.getSecondsTo() != null, Visit::getSeconds, filter.getSecondsTo());
        WrapperFilters.isNull(query, "seconds", filter.getSecondsIsNull());
        WrapperFilters.search(query, filter.getQ(), "page");
        return query;
    }

    private static SFunction<Visit, ?> column(String property) {
        switch (property) {
            case "page":
                return Visit::getPage;
            case "seconds":
                return Visit::getSeconds;
            default:
                throw new IllegalArgumentException(property);
        }
    }
}
