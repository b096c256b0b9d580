package com.acme.service.impl;

import com.acme.converter.CustomerConverter;
import com.acme.dao.CustomerDao;
import com.acme.dto.CustomerFilter;
import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.entity.Customer;
import com.acme.service.CustomerService;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind CustomerService.
 */
@Service
@Transactional(readOnly = true)
@RequiredArgsConstructor
public class CustomerServiceImpl implements CustomerService {

    private static final List<String> SORTABLE = List.of(
            "id",
            "email",
            "tier",
            "nickname",
            "changedAt");

    private final CustomerDao dao;
    private final CustomerConverter converter;

    @Override
    public PageResult<CustomerResponse> list(CustomerFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        LambdaQueryWrapper<Customer> query = matching(filter);
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<Customer> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
        return PageResult.of(rows, total, page, converter::toResponse);
    }

    @Override
    public CustomerResponse get(Long id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CustomerResponse create(CustomerRequest request) {
        Customer entity = converter.toEntity(request);
        dao.insert(entity);
        return get(entity.getId());
    }

    @Override
    @Transactional
    public CustomerResponse update(Long id, CustomerRequest request) {
        Customer entity = find(id);
        converter.update(request, entity);
        if (dao.updateById(entity) == 0) {
            throw new RowNotFoundException("customer");
        }
        return get(id);
    }

    @Override
    @Transactional
    public void delete(Long id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("customer");
        }
    }

    private Customer find(Long id) {
        Customer entity = dao.selectById(id);
        if (entity == null) {
            throw new RowNotFoundException("customer");
        }
        return entity;
    }

    private static LambdaQueryWrapper<Customer> matching(CustomerFilter filter) {
        LambdaQueryWrapper<Customer> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Customer::getId, filter.id());
        WrapperFilters.anyOf(query, Customer::getEmail, filter.email());
        WrapperFilters.anyOf(query, "INSTR(email, {0}) > 0", filter.emailContains());
        WrapperFilters.anyOf(query, "tier = {0,typeHandler=com.acme.support.SqlTextTypeHandler}", filter.tier());
        WrapperFilters.anyOf(query, Customer::getNickname, filter.nickname());
        WrapperFilters.anyOf(query, "INSTR(nickname, {0}) > 0", filter.nicknameContains());
        WrapperFilters.anyOf(query, Customer::getChangedAt, filter.changedAt());
        query.ge(filter.changedAtFrom() != null, Customer::getChangedAt, filter.changedAtFrom());
        query.le(filter.changedAtTo() != null, Customer::getChangedAt, filter.changedAtTo());
        return query;
    }

    private static SFunction<Customer, ?> column(String property) {
        return switch (property) {
            case "id" -> Customer::getId;
            case "email" -> Customer::getEmail;
            case "tier" -> Customer::getTier;
            case "nickname" -> Customer::getNickname;
            case "changedAt" -> Customer::getChangedAt;
            default -> throw new IllegalArgumentException(property);
        };
    }
}
