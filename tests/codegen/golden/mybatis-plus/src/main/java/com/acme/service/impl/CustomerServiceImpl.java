package com.acme.service.impl;

import com.acme.converter.CustomerConverter;
import com.acme.dao.CustomerDao;
import com.acme.dto.CustomerFilter;
import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.entity.Customer;
import com.acme.service.CustomerService;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
        return change(id, request, entity -> converter.update(request, entity));
    }

    @Override
    @Transactional
    public CustomerResponse patch(Long id, JsonMergePatch<CustomerRequest> changes) {
        return change(id, changes.getValues(), entity -> converter.patch(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Long id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("customer");
        }
    }

    private CustomerResponse change(Long id, CustomerRequest request, Consumer<Customer> edit) {
        Customer entity = lock(id);
        edit.accept(entity);
        if (dao.updateById(entity) == 0) {
            throw new RowNotFoundException("customer");
        }
        return get(id);
    }

    private Customer find(Long id) {
        Customer entity = dao.selectById(id);
        if (entity == null) {
            throw new RowNotFoundException("customer");
        }
        return entity;
    }

    /** Other writes to the row wait until this transaction ends. */
    private Customer lock(Long id) {
        Customer entity = dao.selectOne(withKey(id).last("FOR UPDATE"));
        return Optional.ofNullable(entity).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    private static LambdaUpdateWrapper<Customer> withKey(Long id) {
        return new LambdaUpdateWrapper<Customer>()
                .eq(Customer::getId, id);
    }

    private static LambdaQueryWrapper<Customer> matching(CustomerFilter filter) {
        LambdaQueryWrapper<Customer> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Customer::getId, filter.id());
        WrapperFilters.anyOf(query, Customer::getEmail, filter.email());
        WrapperFilters.anyOf(query, "INSTR(LOWER(email), LOWER({0})) > 0", filter.emailContains());
        WrapperFilters.anyOf(query, "tier = {0,typeHandler=com.acme.support.SqlTextTypeHandler}", filter.tier());
        WrapperFilters.anyOf(query, Customer::getNickname, filter.nickname());
        WrapperFilters.anyOf(query, "INSTR(LOWER(nickname), LOWER({0})) > 0", filter.nicknameContains());
        WrapperFilters.isNull(query, "nickname", filter.nicknameIsNull());
        WrapperFilters.anyOf(query, Customer::getChangedAt, filter.changedAt());
        query.ge(filter.changedAtFrom() != null, Customer::getChangedAt, filter.changedAtFrom());
        query.le(filter.changedAtTo() != null, Customer::getChangedAt, filter.changedAtTo());
        WrapperFilters.search(query, filter.q(), "email", "nickname");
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
